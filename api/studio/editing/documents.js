// A list of one kind's documents, and making and deleting them.
import { onlyAt, pathOf, request } from "../core/api.js";
import { checkNewId, idsOf, listingOf, refresh } from "../core/library.js";
import { askText, confirmLoss } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toasts.js";
import { closeDraft, draftOf, unsavedDrafts } from "./drafts.js";

/** The stored ones, and those that are only drafts. @param {Kind} kind */
export function knownIds(kind) {
  return [...new Set([...idsOf(kind), ...unsavedDrafts(kind).map((draft) => draft.id)])].sort();
}

/** @param {Kind} kind @param {string | undefined} chosen @param {(id: string) => string} linkOf */
export function documentList(kind, chosen, linkOf) {
  const links = knownIds(kind).map((id) =>
    h(
      "a.item",
      { key: id, href: linkOf(id), title: id, "aria-current": id === chosen },
      h("span.clip", null, id),
      draftOf(kind, id)?.isChanged && h("span.dot", { role: "img", "aria-label": "unsaved" }),
    ),
  );
  return h("nav.items", { "aria-label": kind }, links);
}

/** @param {Kind} kind @param {string} title */
export function askNewId(kind, title, initial = "") {
  const check = (/** @type {string} */ id) => checkNewId(kind, id) ?? (draftOf(kind, id) && "A draft has that id.");
  return askText({ title, label: "Id", verb: "Create", initial, check });
}

/** Asks first, and says whether it went. @param {Kind} kind @param {string} id */
export async function deleteDocument(kind, id) {
  const revision = listingOf(kind, id)?.revision;
  const text = [
    revision && "Games lose it from their next tick. Its history is kept. ",
    draftOf(kind, id)?.isChanged && "Your unsaved changes to it will be lost.",
  ];
  if (!(await confirmLoss(`Delete ${id}?`, text, "Delete"))) return false;
  if (revision) await request("DELETE", pathOf(kind, id), { headers: onlyAt(revision) });
  closeDraft(kind, id);
  await refresh();
  toast(`Deleted ${id}.`);
  return true;
}
