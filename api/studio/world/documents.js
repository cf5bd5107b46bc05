// Making, copying and deleting encounters, paths and maps.
import { go } from "../app/router.js";
import { pathOf, Problem, request } from "../core/api.js";
import { listingOf } from "../core/library.js";
import { askNewId, deleteDocument, knownIds } from "../editing/documents.js";
import { draftOf, newDraft } from "../editing/drafts.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { EDITORS, lookAround } from "./scene.js";
import { state } from "./state.js";
import { askUpload } from "./upload.js";

/** @typedef {import("./model.js").WorldKind} WorldKind */

/** @param {WorldKind} kind @param {string} id @param {Json} value */
function begin(kind, id, value) {
  EDITORS[kind].onCreate?.(id, lookAround().scene);
  newDraft(kind, id, value);
  go("world", kind, id);
}

/** @param {WorldKind} kind */
export async function createDocument(kind) {
  const editor = EDITORS[kind];
  const id = await askNewId(kind, `New ${editor.noun}`);
  if (id) begin(kind, id, editor.blank(lookAround().scene));
}

/** An uploaded map is copied by sending its file again. @param {string} id */
async function duplicateUpload(id) {
  const { text } = await request("GET", pathOf("maps", id));
  await askUpload(new File([text], id), { id: `${id}-copy`, like: listingOf("maps", id) });
}

export async function duplicateOpen() {
  const { kind, id } = state;
  const draft = draftOf(kind, id);
  if (!draft) return duplicateUpload(id);
  const copyId = await askNewId(kind, `Duplicate ${id}`, `${id}-copy`);
  if (!copyId) return;
  begin(kind, copyId, draft.value);
}

/** @param {string} id @param {Fault[]} users */
function showUsers(id, users) {
  const items = users.map((user) => h("li", null, user.detail));
  return dialog(`${id} is in use`, (close) => ({
    body: [h("p", null, "It was not deleted. Change or delete these first:"), h("ul.world-users", null, items)],
    buttons: button("Close", close),
  }));
}

export async function deleteOpen() {
  const { kind, id } = state;
  try {
    if (!(await deleteDocument(kind, id))) return;
  } catch (error) {
    if (!(error instanceof Problem && error.status === 409)) throw error;
    return showUsers(id, error.errors);
  }
  const others = knownIds(kind);
  const next = others.find((other) => other > id) ?? others.at(-1);
  if (next) go("world", kind, next);
}
