// The canvas's keyboard shortcuts, and the dialog that lists them.
import { boxContains } from "../canvas/geometry.js";
import { gridStep } from "../canvas/paint_level.js";
import { childPointer } from "../core/json.js";
import { button } from "../ui/controls.js";
import { dialog } from "../ui/dialogs.js";
import { h, isTyping, runAction } from "../ui/dom.js";
import { centreOf, fit, reveal, selectAndReveal } from "./camera.js";
import { createMover, insertPoint, removeSelection, turnSelection } from "./edits.js";
import { cornerOf, vectorsOf } from "./model.js";
import { cancelDrag, isDragging } from "./mouse.js";
import { toolsOf } from "./scene.js";
import { selectTool } from "./select_tool.js";
import { snap, snapGrid } from "./snapping.js";
import { dropLastCorner, resetTool, setTool, state, viewport } from "./state.js";

/** @typedef {import("./model.js").DraftScene} DraftScene */

export const ZOOM_STEP = 1.4;
const PAN_PIXELS = 60;
const NUDGES_IN_A_STEP = 5;

/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
};

const HELP = [
  ["V", "Select and move"],
  ["R", "Measure a route"],
  ["G T O", "Place a group, a target or an object"],
  ["M", "Place a marker"],
  ["P", "Add patrol points, or draw a polygon"],
  ["B", "Draw a rectangle"],
  ["1 2 3 4", "Draw solid, see-through, a door, or the outline"],
  ["← ↑ → ↓", "Nudge the selection, move the crosshair, or pan. Shift goes further."],
  ["Q E", "Turn the selection"],
  ["Space", "Click at the crosshair"],
  ["Enter", "Finish a polygon"],
  ["[ ]", "Select the previous or next thing"],
  [", .", "Select the previous or next corner"],
  ["I", "Insert a point or corner after the selected one"],
  ["Del", "Remove the selection, or the last corner drawn"],
  ["Esc", "Cancel, put the tool down, or select nothing"],
  ["F + −", "Fit, zoom in, zoom out"],
  ["S", "Snap to the grid"],
];

export function showKeys() {
  const keyViews = (/** @type {string} */ keys) => keys.split(" ").map((key) => h("kbd", key));
  const rows = HELP.map(([keys, help]) => [h("dt.muted", keyViews(keys)), h("dd", help)]);
  return dialog("Keys", (close) => ({
    body: h("dl.world-facts.world-keys", rows),
    buttons: button("Close", close),
  }));
}

/** Returns the point at which Space would click. */
function crosshair() {
  return snap(state.cursor && boxContains(viewport.box, state.cursor) ? state.cursor : viewport.centre);
}

/** @param {string} key */
export function chooseTool(key) {
  setTool(key);
  if (key !== selectTool.key) state.cursor = crosshair();
  viewport.canvas.focus();
}

/** @param {DraftScene} scene @param {Point} direction @param {boolean} isFar */
function onArrow(scene, direction, isFar) {
  const { selected, tool } = scene;
  const nudge = state.isSnapping ? snapGrid().step : gridStep(viewport) / NUDGES_IN_A_STEP;
  const step = nudge * (isFar ? NUDGES_IN_A_STEP : 1);
  const shifted = (/** @type {Point} */ { x, y }) => ({ x: x + direction.x * step, y: y + direction.y * step });
  if (tool !== selectTool) return reveal((state.cursor = shifted(crosshair())));
  const pixels = -PAN_PIXELS * (isFar ? NUDGES_IN_A_STEP : 1);
  if (!selected?.points.length) return viewport.panBy(direction.x * pixels, direction.y * pixels);
  const corner = cornerOf(selected, state.selection);
  createMover(scene, selected, corner, `nudge ${state.selection}`)(shifted({ x: 0, y: 0 }));
  reveal(shifted(selected.points[corner] ?? centreOf(selected.points)));
}

/**
 * Steps an index, and wraps round at the ends. From -1 it steps to the first or the last index.
 * @param {number} index @param {number} direction @param {number} count
 */
const cycled = (index, direction, count) => (Math.max(index, direction < 0 ? 0 : -1) + direction + count) % count;

/** @param {DraftScene} scene @param {number} direction */
export function selectNextObject({ objects, selected }, direction) {
  if (objects.length === 0) return;
  resetTool();
  selectAndReveal(objects[cycled(selected ? objects.indexOf(selected) : -1, direction, objects.length)]);
}

/** @param {DraftScene} scene @param {number} direction */
function selectNextCorner({ selected }, direction) {
  if (!selected?.corners || selected.points.length === 0) return;
  const corner = cycled(cornerOf(selected, state.selection), direction, selected.points.length);
  state.selection = vectorsOf(selected)[corner];
  reveal(selected.points[corner]);
}

/** @param {DraftScene} scene */
function insertAfterSelection(scene) {
  const insertion =
    scene.selected &&
    scene.editor.insertionPoints?.(scene).find((g) => childPointer(g.list, g.index - 1) === state.selection);
  if (insertion) insertPoint(scene, { ...insertion, point: snap(insertion.point) });
}

/**
 * Each press cancels one level: the unfinished shape, the tool, the selected corner, or the selected object.
 * @param {DraftScene} scene
 */
function escape({ tool, selected }) {
  if (state.pendingCorners.length > 0) state.pendingCorners = [];
  else if (tool !== selectTool) resetTool();
  else state.selection = selected && selected.pointer !== state.selection ? selected.pointer : "";
}

/** @param {DraftScene} scene */
function remove(scene) {
  if (state.pendingCorners.length > 0) dropLastCorner();
  else removeSelection(scene);
}

/** @param {DraftScene} scene */
function click(scene) {
  if (scene.tool !== selectTool) scene.tool.press(scene, crosshair());
}

/** @type {Record<string, ((scene: DraftScene) => unknown) | undefined>} */
const ACTIONS = {
  " ": click,
  enter: (scene) => (scene.tool.finish ?? click)(scene),
  escape,
  delete: remove,
  backspace: remove,
  i: insertAfterSelection,
  insert: insertAfterSelection,
  "[": (scene) => selectNextObject(scene, -1),
  "]": (scene) => selectNextObject(scene, 1),
  ",": (scene) => selectNextCorner(scene, -1),
  ".": (scene) => selectNextCorner(scene, 1),
  q: (scene) => turnSelection(scene, -1),
  e: (scene) => turnSelection(scene, 1),
  f: fit,
  "+": () => viewport.zoomBy(ZOOM_STEP),
  "=": () => viewport.zoomBy(ZOOM_STEP),
  "-": () => viewport.zoomBy(1 / ZOOM_STEP),
  s: () => (state.isSnapping = !state.isSnapping),
  "?": showKeys,
};

/** @param {DraftScene} scene @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
function actionFor(scene, event) {
  const key = event.key.toLowerCase();
  const [direction, action] = [ARROWS[key], ACTIONS[key]];
  const isOnCanvas = event.target === viewport.canvas || event.target === document.body;
  if (isDragging()) return key === "escape" ? cancelDrag : undefined;
  if (isTyping(event)) return key === "escape" ? () => viewport.canvas.focus() : undefined;
  // AltGr, which some keyboards need for brackets, counts as both Ctrl and Alt.
  if (event.metaKey || event.ctrlKey !== event.altKey || (!isOnCanvas && [" ", "enter"].includes(key))) return;
  if (direction) return () => onArrow(scene, direction, event.shiftKey);
  if (action) return () => action(scene);
  if (toolsOf(scene).some((tool) => tool.key === key)) return () => chooseTool(key);
  if (scene.draft && /^\d$/.test(key)) return () => scene.editor.onKey?.(scene, key);
}

/** @param {import("./model.js").EditorScene} scene @param {KeyboardEvent} event */
export function onCanvasKey(scene, event) {
  // The cast is safe: a scene with no draft has no objects, and no tool that needs a draft.
  const action = actionFor(/** @type {DraftScene} */ (scene), event);
  if (!action) return;
  event.preventDefault();
  runAction(action);
}
