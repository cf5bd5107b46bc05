// Builds the scene for the open document from its draft, its map and its objects, and starts loading what is missing.
import { loadLevel } from "../canvas/level.js";
import { listingOf } from "../core/catalog.js";
import { asArray } from "../core/json.js";
import { loadSchema } from "../core/schema.js";
import { draftOf, openDraft } from "../editing/drafts.js";
import { AsyncCache } from "./async_cache.js";
import { encounters } from "./encounters.js";
import { floorLevel } from "./floor_level.js";
import { maps } from "./maps.js";
import { objectAt } from "./model.js";
import { paths } from "./paths.js";
import { routeTool } from "./route_tool.js";
import { selectTool } from "./select_tool.js";
import { state } from "./state.js";

/**
 * @typedef {import("./model.js").EditorScene} EditorScene @typedef {import("./model.js").Level} Level
 * @typedef {import("./model.js").Draft} Draft @typedef {import("./model.js").DocumentEditor} DocumentEditor
 */

export const EDITORS = { encounters, paths, maps };

/** @type {AsyncCache<Draft>} */
const drafts = new AsyncCache();
/** @type {AsyncCache<Level>} */
const levels = new AsyncCache();
/** @type {AsyncCache<import("../core/schema.js").Schema>} */
const schemas = new AsyncCache();
/** @type {{draft?: Draft, value?: Json, level?: Level, objects: EditorScene["objects"]}} */
let objectCache = { objects: [] };

/** @param {Pick<EditorScene, "editor" | "draft">} scene */
export const toolsOf = ({ editor, draft }) => [selectTool, ...(draft ? editor.tools : []), routeTool];

/** @param {EditorScene} scene @returns {scene is import("./model.js").DraftScene} */
export const hasDraft = (scene) => scene.draft !== undefined;

/**
 * Infers the plane of a path or an encounter from its points. Returns undefined if they use both y and z, or neither.
 * @param {Json} value
 */
export function planeOfPoints(value) {
  const items = [value.points, value.groups, value.targets, value.objects].flatMap(asArray);
  const [hasY, hasZ] = ["y", "z"].map((axis) => items.some((item) => (item?.position ?? item)?.[axis]));
  return hasY === hasZ ? undefined : hasZ ? "xz" : "xy";
}

/** @param {DocumentEditor} editor @param {Draft} draft @param {Level} level */
function objectsOf(editor, draft, level) {
  const { value } = draft;
  if (objectCache.draft !== draft || objectCache.value !== value || objectCache.level !== level)
    objectCache = { draft, value, level, objects: editor.objectsOf(value, level) };
  return objectCache.objects;
}

/** @param {string} mapId */
function savedLevel(mapId) {
  const revision = listingOf("maps", mapId)?.revision;
  return revision ? levels.get(mapId, revision, () => loadLevel(mapId)) : undefined;
}

/**
 * Returns neither a scene nor a failure while the scene is loading.
 * @returns {{scene?: EditorScene, failure?: string}}
 */
export function currentScene() {
  const { kind, id } = state;
  const editor = EDITORS[kind];
  const [draft, listing] = [draftOf(kind, id), listingOf(kind, id)];
  if (!draft && !listing) return {};
  if (!draft && !listing?.format)
    return { failure: drafts.get(`${kind}/${id}`, listing?.revision, () => openDraft(kind, id)).failure };
  const mapId = editor.mapOf(id, draft?.value);
  if (mapId === undefined) return {};
  const loading = savedLevel(mapId);
  const saved = loading?.value;
  const floorSource = kind === "maps" ? draft?.value : draft && !loading && { plane: planeOfPoints(draft.value) };
  // The previous map stays while a newly chosen map loads, so that the form's map field keeps the focus.
  const previousLevel = draft && draft === objectCache.draft && !loading?.failure ? objectCache.level : undefined;
  const level = floorSource ? floorLevel(floorSource) : (saved ?? previousLevel);
  if (!level) return { failure: loading?.failure };
  const objects = draft ? objectsOf(editor, draft, level) : [];
  const tool = toolsOf({ editor, draft }).find((tool) => tool.key === state.toolKey) ?? selectTool;
  return { scene: { editor, draft, mapId, level, saved, objects, tool, selected: objectAt(objects, state.selection) } };
}

/** Whether a click at the cursor would place a point. @param {EditorScene} scene */
export function isPlacing(scene) {
  return scene.tool !== selectTool && !(state.cursor && scene.tool.grabs?.(scene, state.cursor));
}

export function schemaOfOpen() {
  const { noun } = EDITORS[state.kind];
  return schemas.get(noun, "", () => loadSchema(noun)).value;
}

export function tryAgain() {
  for (const cache of [drafts, levels, schemas]) cache.clear();
}

export const isJsonShown = () => {
  const draft = draftOf(state.kind, state.id);
  return draft !== undefined && (state.showsJson || draft.isBroken);
};
