// A simulation's inputs: the versions of the encounter, map, monsters and paths that it runs on.
import { documentPath } from "../core/api.js";
import { listingOf, loadDocument } from "../core/catalog.js";
import { asArray, textOr } from "../core/json.js";
import { summonsOf } from "../core/summons.js";
import { draftOf } from "../editing/drafts.js";

/**
 * @typedef {object} DocumentVersion the version of one document that a simulation uses
 * @property {Kind} kind
 * @property {string} id
 * @property {number} revision 0 if the document is not stored
 * @property {boolean} isDraft
 * @property {Json} value undefined for a map that is not open, since a map may be too large to fetch
 *
 * @typedef {{id: string, encounter: Json, documents: DocumentVersion[]}} Inputs
 */

/**
 * Returns the draft to simulate in place of the stored document, if any. A new document has only its draft.
 * @param {Kind} kind @param {string} id @param {boolean} usesDrafts
 */
function draftToUse(kind, id, usesDrafts) {
  const draft = draftOf(kind, id);
  return draft?.isChanged && (usesDrafts || draft.isNew) ? draft : undefined;
}

/** @param {Kind} kind @param {string} id @param {boolean} usesDrafts @returns {Promise<DocumentVersion>} */
export async function loadVersion(kind, id, usesDrafts) {
  const [draft, revision] = [draftToUse(kind, id, usesDrafts), listingOf(kind, id)?.revision ?? 0];
  const base = draftOf(kind, id)?.base;
  const known = draft ?? (base?.revision === revision ? base : undefined);
  const found = known ?? (revision && kind !== "maps" ? await loadDocument(kind, id) : undefined);
  return { kind, id, revision, isDraft: Boolean(draft), value: found?.value };
}

/**
 * Loads an encounter and the documents that it names. Returns undefined if there is no such encounter.
 * @param {string} id @param {boolean} usesDrafts @returns {Promise<Inputs | undefined>}
 */
export async function loadInputs(id, usesDrafts) {
  /** @param {Kind} kind @param {Json[]} users @param {string} field the field of each user that holds the id */
  const loadNamed = (kind, users, field) => {
    const ids = new Set(users.flatMap((user) => textOr(user?.[field]) || []));
    return Promise.all([...ids].map((each) => loadVersion(kind, each, usesDrafts)));
  };
  const own = await loadVersion("encounters", id, usesDrafts);
  if (!own.value) return;
  const groups = asArray(own.value.groups);
  const monsters = await loadNamed("monsters", groups, "monster");
  // The loop also visits the monsters that it adds.
  for (const { value } of monsters)
    for (const summoned of summonsOf(value))
      if (!monsters.some((each) => each.id === summoned))
        monsters.push(await loadVersion("monsters", summoned, usesDrafts));
  const paths = await loadNamed("paths", [...groups, ...monsters.map(({ value }) => value)], "path");
  const maps = await loadNamed("maps", [own.value], "map");
  return { id, encounter: own.value, documents: [own, ...maps, ...monsters, ...paths] };
}

/** @param {Inputs} inputs @param {Kind} kind @param {string} id @returns {Json} */
export const documentIn = (inputs, kind, id) =>
  inputs.documents.find((version) => version.kind === kind && version.id === id)?.value;

/**
 * Returns the ids of the documents that have changed since these versions were loaded.
 * @param {DocumentVersion[]} documents @param {boolean} usesDrafts
 */
export function changedSince(documents, usesDrafts) {
  /** @param {DocumentVersion} version */
  const hasChanged = ({ kind, id, revision, isDraft, value }) => {
    const [draft, stored] = [draftToUse(kind, id, usesDrafts), listingOf(kind, id)?.revision ?? 0];
    if (draft) return !isDraft || draft.value !== value;
    // A draft that was simulated and then saved has not changed.
    const base = draftOf(kind, id)?.base;
    return isDraft ? !(base?.revision === stored && base.value === value) : revision !== stored;
  };
  return documents.filter(hasChanged).map(({ id }) => id);
}

/**
 * Returns the ids of the documents that two simulations both used, but in different versions.
 * @param {DocumentVersion[]} before @param {DocumentVersion[]} after
 */
export function changedBetween(before, after) {
  const old = new Map(before.map((version) => [documentPath(version.kind, version.id), version]));
  const changed = after.filter(({ kind, id, revision, isDraft, value }) => {
    const other = old.get(documentPath(kind, id));
    return other && (isDraft || other.isDraft ? other.value !== value : other.revision !== revision);
  });
  return changed.map(({ id }) => id);
}
