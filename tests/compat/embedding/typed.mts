import { instance } from "sugi";

const sugi = await instance();
export const place: string | undefined = sugi.renderJSON("graph { a }").objects?.[0]?.pos;
export const path: string | undefined = sugi.layOut({ nodes: [] }).edges[0]?.path;
// @ts-expect-error: the direction is "right"
sugi.layOut({ nodes: [], direction: "LR" });
