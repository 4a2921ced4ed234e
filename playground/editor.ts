import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  type LRLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { styleTags, tags } from "@lezer/highlight";
import { dot } from "@viz-js/lang-dot";
import type { RenderError } from "sugi";
import { clamp } from "./dom.js";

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
});

/** The DOT editor. */
export class Editor {
  readonly #view: EditorView;

  /** `onEdit` follows the user's changes, not those of `replace`. */
  constructor(parent: HTMLElement, onEdit: () => void) {
    this.#view = new EditorView({
      parent,
      extensions: [
        [language, syntaxHighlighting(colours), look],
        [lintGutter(), lineNumbers(), highlightActiveLine(), drawSelection()],
        [history(), indentOnInput(), bracketMatching(), closeBrackets()],
        keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
        EditorView.contentAttributes.of({ "aria-label": "DOT source", tabindex: "0" }),
        EditorView.updateListener.of(({ transactions }) => {
          if (transactions.some((step) => step.docChanged && !step.isUserEvent("load"))) onEdit();
        }),
      ],
    });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Loads other text. Undo brings the earlier text back. */
  replace(text: string): void {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      selection: { anchor: 0 },
      scrollIntoView: true,
      userEvent: "load",
      annotations: isolateHistory.of("full"),
    });
  }

  /** Underlines the problems that have a position. */
  mark(problems: RenderError[]): void {
    const { state } = this.#view;
    const marks = problems
      .filter((problem) => problem.line)
      .map((problem): Diagnostic => {
        const from = this.#offsetOf(problem);
        const to = state.wordAt(from)?.to ?? Math.min(from + 1, state.doc.lineAt(from).to);
        return { from, to, severity: problem.level, message: problem.message };
      });
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  goTo(problem: RenderError): void {
    if (problem.line) this.#select(this.#offsetOf(problem));
    this.#view.focus();
  }

  /** Selects the first mention of a node, outside comments where there is one. */
  reveal(name: string): void {
    const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const mention = new RegExp(`(?<!//.*|[\\p{L}\\p{N}_])${literal}(?![\\p{L}\\p{N}_])`, "u").exec(this.text);
    if (mention) this.#select(mention.index, mention.index + name.length);
  }

  #select(anchor: number, head = anchor): void {
    this.#view.dispatch({
      selection: { anchor, head },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
  }

  /** sugi counts columns in characters, the editor in UTF-16 units. */
  #offsetOf({ line = 1, column = 1 }: RenderError): number {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(clamp(line, 1, doc.lines));
    return from + [...text].slice(0, column - 1).join("").length;
  }
}
