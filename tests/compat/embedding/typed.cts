import { Graphviz } from "sugi/hpcc";

export const svg: Promise<string> = Graphviz.load().then((graphviz) => graphviz.dot("graph { a }"));
