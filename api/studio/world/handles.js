// The drag handles on the canvas: hit testing, and the edit that dragging each handle makes.
import {
  angleTo,
  boundingBox,
  clamp,
  distance,
  nearestOnSegment,
  polarOffset,
  polygonContains,
  segmentsOf,
} from "../canvas/geometry.js";
import { childPointer } from "../core/json.js";
import { createMover, insertPoint, turnTo } from "./edits.js";
import { ringHandle } from "./model.js";
import { movedTo, snap, snapLength } from "./snapping.js";
import { viewport } from "./state.js";

/**
 * @typedef {import("./model.js").DraftScene} DraftScene @typedef {import("./model.js").SceneObject} SceneObject
 * @typedef {object} Handle
 * @property {"body" | "corner" | "insertion" | "ring" | "facing"} role
 * @property {string} pointer the pointer that a press on the handle selects
 * @property {Point} point
 * @property {(from: Point) => import("./model.js").Drag} grab
 */

export const PIN_PIXELS = 10;
const HANDLE_PIXELS = 8;
const SIDE_PIXELS = 5;
const MIN_RING_PIXELS = 24;
const FACING_PIXELS = 40;

/**
 * @param {DraftScene} scene @param {SceneObject} object @param {number} corner -1 for the whole object
 * @returns {Handle}
 */
function moveHandle(scene, object, corner) {
  const point = object.points[Math.max(corner, 0)];
  return {
    role: corner < 0 ? "body" : "corner",
    pointer: corner < 0 ? object.pointer : childPointer(object.corners ?? "", corner),
    point,
    grab(from) {
      const moveBy = createMover(scene, object, corner, {});
      return {
        move(to) {
          const { x, y } = snap({ x: point.x + to.x - from.x, y: point.y + to.y - from.y });
          moveBy({ x: x - point.x, y: y - point.y });
        },
      };
    },
  };
}

/** @param {DraftScene} scene @param {import("./model.js").InsertionPoint} insertion @returns {Handle} */
function insertHandle(scene, insertion) {
  const { draft, level } = scene;
  const pointer = childPointer(insertion.list, insertion.index);
  return {
    role: "insertion",
    pointer,
    point: insertion.point,
    grab() {
      const undoGroup = {};
      insertPoint(scene, { ...insertion, point: snap(insertion.point) }, undoGroup);
      return { move: (to) => draft.set(pointer, movedTo(level, draft.get(pointer), snap(to)), undoGroup) };
    },
  };
}

/** @param {DraftScene} scene @param {SceneObject} object @param {string} pointer @returns {Handle} */
function radiusHandle({ draft }, object, pointer) {
  return {
    role: "ring",
    pointer: object.pointer,
    point: ringHandle(object, MIN_RING_PIXELS / viewport.zoom),
    grab() {
      const undoGroup = {};
      return {
        move(to) {
          const radius = distance(object.points[0], to);
          draft.set(pointer, (radius * viewport.zoom > PIN_PIXELS && snapLength(radius)) || undefined, undoGroup);
        },
      };
    },
  };
}

/** With no facing yet, the handle is above the pin, clear of a ring's handle. @param {DraftScene} scene @param {SceneObject} object @returns {Handle} */
function facingHandle(scene, object) {
  const [centre] = object.points;
  return {
    role: "facing",
    pointer: object.pointer,
    point: polarOffset(centre, object.facing?.angle ?? -Math.PI / 2, FACING_PIXELS / viewport.zoom),
    grab() {
      const undoGroup = {};
      return { move: (to) => turnTo(scene, object, angleTo(centre, to), undoGroup) };
    },
  };
}

/** Returns the handles that are drawn. Where handles overlap, the first in the list wins. @param {DraftScene} scene */
export function handlesOf(scene) {
  const { selected, editor, objects } = scene;
  const taken = selected?.corners ? selected.points : objects.map((object) => object.points[0]);
  /**
   * An insertion handle is shown only where it is far enough from the neighbouring points.
   * @param {import("./model.js").InsertionPoint} insertion
   */
  const hasRoom = ({ index, point }) =>
    [index - 1, index % taken.length].every((i) => distance(taken[i], point) * viewport.zoom > 2.5 * HANDLE_PIXELS);
  return [
    ...(selected?.corners ? selected.points.map((_, i) => moveHandle(scene, selected, i)) : []),
    ...(selected?.ring ? [radiusHandle(scene, selected, selected.ring.pointer)] : []),
    ...(selected?.facing ? [facingHandle(scene, selected)] : []),
    ...(editor.insertionPoints?.(scene) ?? []).filter(hasRoom).map((insertion) => insertHandle(scene, insertion)),
  ];
}

/** @param {SceneObject} object @param {Point} point */
function touches({ points, position }, point) {
  const hitRadius = (position ? PIN_PIXELS + 2 : SIDE_PIXELS) / viewport.zoom;
  return segmentsOf(points).some(({ from, to }) => distance(point, nearestOnSegment(point, from, to)) <= hitRadius);
}

/**
 * The hit radius in pixels. It shrinks for a small shape, so that the corners do not hide the body from a drag.
 * @param {SceneObject | undefined} selected
 */
function handleHitRadius(selected) {
  if (!selected?.corners) return HANDLE_PIXELS;
  const { low, high } = boundingBox(selected.points);
  return clamp((distance(low, high) * viewport.zoom) / 4, HANDLE_PIXELS / 2, HANDLE_PIXELS);
}

/**
 * Hit-tests a point. An edge wins over an interior, so that a shape under another shape can be selected.
 * @param {DraftScene} scene @param {Point} point
 */
export function handleAt(scene, point) {
  const { objects, selected } = scene;
  const touched =
    selected && touches(selected, point) ? selected : objects.findLast((object) => touches(object, point));
  if (touched?.position) return moveHandle(scene, touched, -1);
  const hitRadius = handleHitRadius(selected);
  const handle = handlesOf(scene).find((handle) => distance(handle.point, point) * viewport.zoom <= hitRadius);
  const object = touched ?? objects.findLast((object) => object.fill && polygonContains(object.points, point));
  return handle ?? (object && moveHandle(scene, object, -1));
}
