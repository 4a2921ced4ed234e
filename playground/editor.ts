import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  invertedEffects,
  isolateHistory,
} from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  type LRLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, type Text, Transaction } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { styleTags, tags } from "@lezer/highlight";
import { dot } from "@viz-js/lang-dot";
import type { RenderError } from "sugi";
import { completion } from "./completion.js";
import { clamp } from "./dom.js";
import type { Work } from "./work.js";
import type { Place } from "./worker.js";

// The grammar has a node for an attribute's name, but gives it no style.
const language = (dot().language as LRLanguage).configure({
  props: [styleTags({ "AttributeName/Name": tags.propertyName })],
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)", fontWeight: "600" },
  { tag: [tags.propertyName, tags.attributeName], color: "var(--attribute)" },
  { tag: [tags.literal, tags.tagName], color: "var(--value)" },
  { tag: [tags.string, tags.attributeValue], color: "var(--string)" },
  { tag: [tags.operator, tags.punctuation], color: "var(--muted)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const look = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    fontFamily: "ui-monospace, 'Cascadia Code', Menlo, 'DejaVu Sans Mono', monospace",
    fontVariantLigatures: "none",
    lineHeight: "1.65",
  },
  ".cm-content": { padding: "0.75rem 0" },
  ".cm-gutters": { background: "var(--surface)", border: "none", color: "var(--muted)" },
  ".cm-lint-marker": { width: "0.7em", height: "0.7em", margin: "0.47em 0 0 0.2em" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.6rem 0 0" },
  ".cm-activeLine": { background: "transparent" },
  "&.cm-focused .cm-activeLine": { background: "var(--active-line)" },
  ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
  ".cm-selectionBackground": { background: "var(--selection) !important" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--selection)" },
  ".cm-tooltip": { background: "var(--raised)", border: "1px solid var(--line)" },
  ".cm-tooltip-autocomplete > ul > li[aria-selected]": {
    background: "var(--accent)",
    color: "var(--on-accent)",
  },
  ".cm-completionInfo": { fontFamily: "system-ui, sans-serif", lineHeight: "1.4" },
});

/** Goes with a change that puts another work in the editor. Undo reverses it with the text. */
const exchange = StateEffect.define<{ from: Work; to: Work }>();
const undoableExchange = invertedEffects.of(({ effects }) =>
  effects.flatMap((effect) =>
    effect.is(exchange) ? exchange.of({ from: effect.value.to, to: effect.value.from }) : [],
  ),
);

/** Whether the user types or pastes over the whole text. */
function overwrites(step: Transaction): boolean {
  if (!step.isUserEvent("input") && !step.isUserEvent("delete")) return false;
  const { doc } = step.startState;
  let removed = 0;
  step.changes.iterChangedRanges((from, to) => (removed += to - from));
  return removed > 1 && removed === doc.length;
}

/** The DOT editor. */
export class Editor {
  readonly #view: EditorView;
  #work: Work = { source: "", settings: "" };
  #isUnused = true;

  /** `onChange` follows every change of the text, with the work that the text now belongs to. */
  constructor(parent: HTMLElement, onChange: (work: Work) => void) {
    this.#view = new EditorView({
      parent,
      extensions: [
        [language, syntaxHighlighting(colours), look],
        [lintGutter(), lineNumbers(), highlightActiveLine(), drawSelection()],
        [history(), undoableExchange, indentOnInput(), bracketMatching(), closeBrackets(), completion],
        keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
        EditorView.contentAttributes.of({ "aria-label": "DOT source", tabindex: "0" }),
        // What replaces a whole text is a new work, so that the old one's draft stays.
        EditorState.transactionExtender.of((step) => {
          const from = this.#work;
          const to = {
            source: "",
            settings: from.settings,
            layout: from.layout,
            origin: from.origin ?? from,
          };
          return overwrites(step) ? { effects: exchange.of({ from, to }) } : null;
        }),
        EditorView.updateListener.of(({ transactions, docChanged }) => {
          const exchanges = transactions
            .flatMap(({ effects }) => effects)
            .filter((effect) => effect.is(exchange));
          this.#work = exchanges.at(-1)?.value.to ?? this.#work;
          if (docChanged || exchanges.length > 0) onChange(this.#work);
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Undo brings the earlier work back, if there was one. */
  load(work: Work): void {
    const text = this.#view.state.toText(work.source);
    work.source = text.toString();
    const isFirst = this.#isUnused;
    this.#isUnused = false;
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      effects: exchange.of({ from: this.#work, to: work }),
      selection: { anchor: 0 },
      scrollIntoView: true,
      annotations: [isolateHistory.of("full"), Transaction.addToHistory.of(!isFirst)],
    });
  }

  /** Underlines the problems that have a position. */
  mark(problems: RenderError[]): void {
    const { state } = this.#view;
    const marks = problems
      .filter((problem) => problem.line)
      .map((problem): Diagnostic => {
        const from = offsetOf(state.doc, problem.line, problem.column);
        const to = state.wordAt(from)?.to ?? Math.min(from + 1, state.doc.lineAt(from).to);
        return { from, to, severity: problem.level, message: problem.message };
      });
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  goTo(problem: RenderError): void {
    if (problem.line) this.#select(offsetOf(this.#view.state.doc, problem.line, problem.column));
    this.#view.focus();
  }

  /** Selects a place in the text that was drawn, which may have been edited since. */
  reveal({ line, column, endLine, endColumn }: Place, drawn: string): void {
    const doc = this.#view.state.toText(drawn);
    const follow = followEdit(drawn, this.text);
    this.#select(follow(offsetOf(doc, line, column)), follow(offsetOf(doc, endLine, endColumn)));
  }

  #select(anchor: number, head = anchor): void {
    this.#view.dispatch({
      selection: { anchor, head },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
  }
}

/** sugi counts columns in characters, the editor in UTF-16 units. */
function offsetOf(doc: Text, line = 1, column = 1): number {
  const { from, text } = doc.line(clamp(line, 1, doc.lines));
  return from + [...text].slice(0, column - 1).join("").length;
}

/** Maps offsets in one text to those in a later one, which has the same start and end. */
function followEdit(before: string, after: string): (offset: number) => number {
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  return (offset) => (offset <= start ? offset : Math.max(offset + after.length - before.length, start));
}
