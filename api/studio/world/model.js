// The types that the editors of encounters, paths and maps share: scene objects, tools and document editors.

/**
 * @typedef {import("../ui/icons.js").IconName} IconName
 * @typedef {import("../canvas/level.js").Level} Level
 * @typedef {import("../editing/draft.js").Draft} Draft
 * @typedef {import("../editing/form.js").FieldRef} FieldRef
 * @typedef {"encounters" | "paths" | "maps"} WorldKind
 *
 * @typedef {object} SceneObject a selectable part of a document: either a pin at one point, or a polygon
 * @property {string} pointer
 * @property {string} name
 * @property {string} detail
 * @property {IconName} icon
 * @property {string} colour
 * @property {Point[]} points
 * @property {string} [position] the pointer of a pin's vector
 * @property {string} [corners] the pointer of a polygon's list of vectors
 * @property {string} [fill] a polygon with no fill can be selected only by its edges
 * @property {string} [pinText] the text on a pin
 * @property {string} [caption] the text beside the object
 * @property {{pointer: string, radius: number}} [ring]
 * @property {{pointer: string, angle?: number}} [facing] for an object that can be turned
 *
 * @typedef {{list: string, index: number, point: Point}} InsertionPoint where a new vector can be inserted into a list
 *
 * @typedef {object} EditorScene the open document's state, for one event or frame
 * @property {DocumentEditor} editor
 * @property {Draft} [draft] undefined for an uploaded map
 * @property {string} mapId empty if there is no map
 * @property {Level} level the level that is drawn
 * @property {Level} [saved] the map as it is stored on the service
 * @property {SceneObject[]} objects
 * @property {SceneObject} [selected]
 * @property {Tool} tool
 *
 * @typedef {EditorScene & {draft: Draft}} DraftScene
 * @typedef {{move: (point: Point) => void, release?: () => void}} Drag Neither function is called for a plain click.
 *
 * @typedef {object} Tool
 * @property {string} label
 * @property {IconName} icon
 * @property {string} key
 * @property {(scene: EditorScene) => Content} hint
 * @property {(scene: DraftScene, point: Point) => Drag | void} press
 * @property {(scene: EditorScene, point: Point) => boolean} [grabs] whether a press there would start a drag, rather
 *   than place a point
 * @property {(scene: DraftScene) => void} [finish] completes a shape that could take more corners
 * @property {(scene: EditorScene) => void} [paint]
 * @property {(scene: EditorScene) => Content} [panel]
 *
 * @typedef {object} DocumentEditor the behaviour that is specific to one kind of document
 * @property {"encounter" | "path" | "map"} noun
 * @property {IconName} icon
 * @property {string} objectsTitle
 * @property {string} whenEmpty
 * @property {Tool[]} tools
 * @property {(shown?: EditorScene) => Json} blank returns the value of a new document
 * @property {(id: string, shown?: EditorScene) => void} [onCreate]
 * @property {(id: string, value: Json) => string | undefined} mapOf returns the map's id, or undefined while that is
 *   loading
 * @property {(value: Json, level: Level) => SceneObject[]} objectsOf
 * @property {string[]} fields the document's fields that `panel` shows
 * @property {(scene: DraftScene, ref: FieldRef) => Content} panel
 * @property {(scene: DraftScene, ref: FieldRef, object: SceneObject) => Content} objectPanel `ref` refers to the whole
 *   document
 * @property {(scene: DraftScene) => InsertionPoint[]} [insertionPoints]
 * @property {(scene: DraftScene) => Point[]} [extraFitPoints] the points that a fitted camera shows besides the objects
 * @property {(scene: DraftScene) => Map<string, string>} [warnings] keyed by each object's pointer
 * @property {(scene: DraftScene) => void} [paint] paints under the objects
 * @property {(scene: DraftScene) => Content} [toolOptions]
 * @property {(scene: DraftScene, key: string) => void} [onKey]
 * @property {(draft: Draft) => Content} [actions]
 */

import { asArray, childPointer, isObject, isOmitted, isWithin, keysOf, parentOf } from "../core/json.js";
import { uniqueName } from "../editing/documents.js";

/** @param {SceneObject[]} objects @param {string} pointer */
export const objectAt = (objects, pointer) => objects.find((object) => isWithin(pointer, object.pointer));

/** Returns the pointers of an object's vectors, one for each of its points. @param {SceneObject} object */
export function vectorsOf({ position, corners = "", points }) {
  return position ? [position] : points.map((_, i) => childPointer(corners, i));
}

/**
 * Returns the index of the object's corner that a pointer names, or -1.
 * @param {SceneObject | undefined} object @param {string} pointer
 */
export function cornerOf(object, pointer) {
  const index = object?.corners === parentOf(pointer) ? Number(keysOf(pointer).at(-1)) : -1;
  return object?.points[index] ? index : -1;
}

/**
 * Returns the position of the handle on an object's ring.
 * @param {SceneObject} object @param {number} min the smallest radius that is clear of the pin
 */
export function ringHandle({ points: [{ x, y }], ring }, min) {
  return { x: x + Math.max(ring?.radius ?? 0, min), y };
}

/** @param {Json} item that may have a `facing` @param {string} pointer of the item @param {Level} level */
export const facingOf = (item, pointer, level) => ({
  pointer: childPointer(pointer, "facing"),
  angle: level.angle(item?.facing),
});

/** The service treats an empty grid or navmesh object as omitted. @param {Json} value */
export const isNonEmptyObject = (value) => isObject(value) && !isOmitted(value);

/** Returns an id that no item of a list has yet. @param {Json} items @param {string} stem */
export function freeId(items, stem) {
  const taken = asArray(items).map((item) => item?.id);
  return uniqueName(stem, taken);
}
