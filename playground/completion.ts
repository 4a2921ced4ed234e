// Completes the names and values of attributes.
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  selectedCompletion,
  selectedCompletionIndex,
  completionKeymap,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { situationAfter } from "./situation.js";
import { attributesOf } from "./vocabulary.js";

const WORD = /[\p{L}\p{N}_]*$/u;
/** A word that starts a statement is more often a node's name, so offers wait for this many letters. */
const LEAST_LETTERS = 3;

function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const word = WORD.exec(state.sliceDoc(Math.max(pos - 40, 0), pos))?.[0] ?? "";
  const from = pos - word.length;
  if (!explicit && !word && !/[[="]/.test(state.sliceDoc(pos - 1, pos))) return null;
  const situation = situationAfter(state.sliceDoc(0, from));
  if (!situation) return null;
  const { kind, attribute, inList } = situation;
  const attributes = attributesOf(kind);

  if (attribute !== undefined) {
    const { values = [], help } = attributes.find(({ name }) => name === attribute) ?? {};
    return { from, options: values.map((label) => ({ label, info: help })), validFor: /^\w*$/ };
  }
  if (!explicit && !word && state.sliceDoc(pos - 1, pos) !== "[") return null;
  const hasValue = /^\w*\s*=/.test(state.sliceDoc(pos, pos + 40));
  const options = attributes.map(({ name, help }): Completion => ({
    label: name,
    info: help,
    apply: hasValue ? name : `${name}=`,
    type: inList || explicit ? "attribute" : "guess",
  }));
  if (inList || explicit) return { from, options, validFor: /^\w*$/ };
  return word.length < LEAST_LETTERS
    ? null
    : { from, options: options.filter(({ label }) => label.startsWith(word)) };
}

/** Enter still starts a line after a value that is complete, after `[`, and after what may be a node's name. */
function acceptIfMeant(view: EditorView): boolean {
  const { state } = view;
  const offer = selectedCompletion(state);
  const { head } = state.selection.main;
  const word = WORD.exec(state.sliceDoc(Math.max(head - 40, 0), head))?.[0];
  const isInDoubt = !word || offer?.type === "guess" || (word === offer?.label && !offer.apply);
  return (!isInDoubt || selectedCompletionIndex(state) !== 0) && acceptCompletion(view);
}

export const completion: Extension = [
  autocompletion({
    override: [complete],
    defaultKeymap: false,
    icons: false,
    activateOnCompletion: ({ apply }) => typeof apply === "string" && apply.endsWith("="),
  }),
  Prec.highest(
    keymap.of([
      ...completionKeymap.filter(({ key }) => key !== "Enter"),
      { key: "Enter", run: acceptIfMeant },
      { key: "Tab", run: acceptCompletion },
    ]),
  ),
];
