// Which groups walk which paths. A group with no path of its own walks its monster's.
import { listOf } from "../core/json.js";
import { idsOf, listingOf, loadDocument } from "../core/library.js";
import { Lookup } from "./lookup.js";
import { numberOr, textOr } from "./model.js";

/** @typedef {{encounter: string, map: string, radius: number}} Use */

export const USUAL_RADIUS = 0.5;

/** @type {Lookup<Use[]>} */
const uses = new Lookup();
/** @type {Lookup<{id: string, path: Json}[]>} */
const patrols = new Lookup();

/** @param {Kind[]} kinds */
const revisionsOf = (...kinds) => kinds.map((kind) => idsOf(kind).map((id) => listingOf(kind, id)?.revision));

/** @param {Kind} kind @param {string} id @returns {Promise<Json>} */
const storedValue = async (kind, id) => listingOf(kind, id) && (await loadDocument(kind, id)).value;

/** @param {Json} group */
async function walkerOf(group) {
  const monster = await storedValue("monsters", textOr(group?.monster));
  return { pathId: textOr(group?.path, textOr(monster?.path)), radius: numberOr(monster?.radius, USUAL_RADIUS) };
}

/** @param {string} pathId @param {string} encounter @returns {Promise<Use[]>} */
async function usesIn(pathId, encounter) {
  const value = await storedValue("encounters", encounter);
  const walkers = await Promise.all(listOf(value?.groups).map(walkerOf));
  const walker = walkers.find((walker) => walker.pathId === pathId);
  return walker ? [{ encounter, map: value.map, radius: walker.radius }] : [];
}

/** The saved encounters that use a path, once they are known. @param {string} pathId */
export function usesOf(pathId) {
  const load = async () => (await Promise.all(idsOf("encounters").map((id) => usesIn(pathId, id)))).flat();
  const { value, failure } = uses.get(pathId, revisionsOf("encounters", "monsters"), load);
  return failure ? [] : value;
}

/** For each of an encounter's groups, the saved path that it walks, if any. @param {import("./model.js").Draft} draft */
export function patrolsOf(draft) {
  const groups = listOf(draft.value.groups);
  const inputs = [groups.map((group) => [group?.monster, group?.path]), revisionsOf("monsters", "paths")];
  /** @param {Json} group */
  const patrolOf = async (group) => {
    const { pathId } = await walkerOf(group);
    return { id: pathId, path: await storedValue("paths", pathId) };
  };
  return patrols.get(draft.id, inputs, () => Promise.all(groups.map(patrolOf))).value ?? [];
}
