// What the page says beside the drawing: problems, figures and passing notices.
import type { RenderError } from "sugi";
import { byId, create } from "./dom.js";

const MOST_PROBLEMS = 50;
const TOAST_MS = 6000;

let listed = "";
let toastTimer: number | undefined;

export function listProblems(problems: RenderError[], onPick: (problem: RenderError) => void): void {
  // A screen reader would read the list again on every change.
  const listing = JSON.stringify(problems);
  if (listing === listed) return;
  listed = listing;
  const items = problems.slice(0, MOST_PROBLEMS).map((problem) => {
    const place = problem.line ? `Line ${problem.line}` : problem.level === "error" ? "Error" : "Warning";
    const message = problem.message.replace(/^syntax error in line \d+/, "syntax error");
    const button = create("button", problem.level, create("b", "", place), " ", message);
    button.addEventListener("click", () => onPick(problem));
    return create("li", "", button);
  });
  byId("problems").replaceChildren(...items);
}

export interface Figures {
  nodes: number;
  edges: number;
  bytes: number;
  milliseconds: number;
}

export function showFigures({ nodes, edges, bytes, milliseconds }: Figures): void {
  const figure = (className: string, value: number, unit: string, decimals = 0): HTMLElement => {
    const number = value.toLocaleString("en", { maximumFractionDigits: value < 10 ? decimals : 0 });
    return create("span", className, create("b", "", number), ` ${unit} `);
  };
  byId("figures").replaceChildren(
    figure("", nodes, nodes === 1 ? "node" : "nodes"),
    figure("", edges, edges === 1 ? "edge" : "edges"),
    figure("size", bytes / 1000, "kB", 1),
    figure("time", milliseconds, "ms", 1),
  );
}

/** Takes the place of the figures. */
export function showState(text: string): void {
  byId("figures").textContent = text;
}

export function toast(text: string): void {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}
