import { byId, create } from "./dom.js";
import type { Draft, Drafts } from "./drafts.js";
import { nameOf } from "./work.js";

const PREVIEW_LENGTH = 120;

function describe(draft: Draft): HTMLElement {
  const when = new Date(draft.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const lines = draft.source.trim().split("\n").length;
  const body = draft.source.slice(draft.source.indexOf("{") + 1).trim();
  return create(
    "button",
    "draft",
    create("b", "", nameOf(draft)),
    create("span", "", ` ${when}, ${lines} ${lines === 1 ? "line" : "lines"} `),
    create("code", "", body.slice(0, PREVIEW_LENGTH)),
  );
}

/** Opens the dialog in which a draft can be chosen or deleted. */
export function showDrafts(drafts: Drafts, onChoose: (id: string) => void): void {
  const dialog = byId<HTMLDialogElement>("draft-dialog");
  const items = drafts.list().map((draft) => {
    const [choose, remove] = [describe(draft), create("button", "", "Delete")];
    const item = create("li", "", choose, remove);
    choose.addEventListener("click", () => {
      dialog.close();
      onChoose(draft.draft);
    });
    remove.addEventListener("click", () => {
      if (!confirm(`Delete the draft ${nameOf(draft)}?`)) return;
      drafts.remove(draft.draft);
      item.remove();
    });
    return item;
  });
  byId("draft-list").replaceChildren(...items);
  dialog.showModal();
}
