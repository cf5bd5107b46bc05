// The edits that the mouse and the keyboard make to scene objects, in any kind of document.
import { asArray, childPointer } from "../core/json.js";
import { toast } from "../ui/toasts.js";
import { cornerOf } from "./model.js";
import { movedTo, vectorAt } from "./snapping.js";
import { state } from "./state.js";

/** @typedef {import("./model.js").DraftScene} DraftScene @typedef {import("./model.js").SceneObject} SceneObject */

const MIN_CORNERS = 3;
const TURN_STEP = Math.PI / 12;

/**
 * Returns a function that moves an object, or one of its corners, to an offset from its position at this call.
 * @param {DraftScene} scene @param {SceneObject} object @param {number} corner -1 for the whole object
 * @param {unknown} undoGroup
 * @returns {(offset: Point) => void}
 */
export function createMover({ draft, level }, object, corner, undoGroup) {
  const pointer = object.position ?? childPointer(object.corners ?? "", ...(corner < 0 ? [] : [corner]));
  const start = draft.get(pointer);
  return (offset) => {
    /**
     * The height is taken from the latest position, not the start, so that a drag can follow a ramp.
     * @param {Json} from @param {Json} now
     */
    const moved = (from, now) => {
      const { x, y } = level.ground(from);
      return movedTo(level, now, { x: x + offset.x, y: y + offset.y });
    };
    const now = draft.get(pointer);
    const isWhole = object.corners === pointer;
    draft.set(pointer, isWhole ? asArray(start).map((from, i) => moved(from, now?.[i])) : moved(start, now), undoGroup);
  };
}

/** Turns an object to the nearest whole step. @param {DraftScene} scene @param {SceneObject} object @param {number} angle @param {unknown} undoGroup */
export function turnTo({ draft, level }, { facing }, angle, undoGroup) {
  if (facing) draft.set(facing.pointer, level.direction(Math.round(angle / TURN_STEP) * TURN_STEP), undoGroup);
}

/** @param {DraftScene} scene @param {number} steps clockwise, as it is drawn */
export function turnSelection(scene, steps) {
  const { selected } = scene;
  if (selected) turnTo(scene, selected, (selected.facing?.angle ?? 0) + steps * TURN_STEP, `turn ${selected.pointer}`);
}

/** Appends an item to a list, and selects it. @param {DraftScene} scene @param {string} list @param {Json} item */
export function append({ draft }, list, item) {
  const items = asArray(draft.get(list));
  draft.set(list, [...items, item]);
  state.selection = childPointer(list, items.length);
}

/** @param {DraftScene} scene @param {import("./model.js").InsertionPoint} insertion @param {unknown} [undoGroup] */
export function insertPoint({ draft, level }, { list, index, point }, undoGroup) {
  const vectors = asArray(draft.get(list));
  draft.set(list, vectors.toSpliced(index, 0, vectorAt(level, point, vectors[index - 1])), undoGroup);
  state.selection = childPointer(list, index);
}

/**
 * Removes an object, and its list too if that would be left empty.
 * @param {DraftScene} scene @param {SceneObject} object
 */
export function removeObject({ draft }, object) {
  const list = object.pointer.replace(/\/\d+$/, "");
  draft.set(asArray(draft.get(list)).length === 1 ? list : object.pointer, undefined);
  state.selection = "";
}

/** Removes the selected corner, or else the selected object. @param {DraftScene} scene */
export function removeSelection(scene) {
  const { draft, selected } = scene;
  if (!selected) return;
  const corner = cornerOf(selected, state.selection);
  if (corner < 0) return removeObject(scene, selected);
  if (selected.points.length <= MIN_CORNERS) return toast("An outline needs at least three corners.", "bad");
  draft.set(state.selection, undefined);
  state.selection = childPointer(selected.corners ?? "", Math.max(corner - 1, 0));
}
