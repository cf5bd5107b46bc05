// Passes the canvas's pointer events to the active tool.
import { redraw, runAction } from "../ui/dom.js";
import { handleAt } from "./handles.js";
import { requestPaint } from "./painting.js";
import { showReadout } from "./readout.js";
import { currentScene, isPlacing } from "./scene.js";
import { selectTool } from "./select_tool.js";
import { state, viewport } from "./state.js";

/** @typedef {import("./model.js").DraftScene} DraftScene */

/** A press that moves less than this is a click. */
const DRAG_PIXELS = 3;
const CURSORS = { body: "move", corner: "move", insertion: "copy", ring: "ew-resize", facing: "grab" };

/**
 * @type {{drag: import("./model.js").Drag, start: PointerEvent, hasMoved: boolean, draft?: import("./model.js").Draft, before: Json} | undefined}
 */
let activeDrag;

/** The cast is safe, since the tools that an uploaded map offers never use a draft. */
const sceneNow = () => /** @type {DraftScene | undefined} */ (currentScene().scene);

export const isDragging = () => activeDrag !== undefined;

/** Ends the drag, and undoes its changes. */
export function cancelDrag() {
  if (activeDrag?.draft && activeDrag.draft.value !== activeDrag.before) activeDrag.draft.undo();
  activeDrag = undefined;
  state.pendingCorners = [];
}

/** @param {import("./model.js").EditorScene} scene */
export function showCursor(scene) {
  const forTool = isPlacing(scene) ? "crosshair" : "move";
  viewport.canvas.style.cursor = scene.tool !== selectTool ? forTool : state.hover ? CURSORS[state.hover.role] : "";
}

/** @param {PointerEvent} event */
function onPress(event) {
  const scene = sceneNow();
  if (event.button !== 0 || !scene) return;
  const { draft } = scene;
  const before = draft?.value;
  const drag = scene.tool.press(scene, (state.cursor = viewport.pointAt(event)));
  activeDrag = drag ? { drag, start: event, hasMoved: false, draft, before } : undefined;
  state.hover = undefined;
}

/** @param {PointerEvent} event */
function onMove(event) {
  const scene = sceneNow();
  if (!scene) return;
  state.cursor = viewport.pointAt(event);
  if (activeDrag) {
    activeDrag.hasMoved ||= Math.hypot(event.x - activeDrag.start.x, event.y - activeDrag.start.y) >= DRAG_PIXELS;
    if (activeDrag.hasMoved) activeDrag.drag.move(state.cursor);
    return redraw();
  }
  const hover = scene.tool === selectTool && scene.draft ? handleAt(scene, state.cursor) : undefined;
  const isSame = hover?.role === state.hover?.role && hover?.pointer === state.hover?.pointer;
  state.hover = hover;
  if (!isSame || scene.tool !== selectTool) requestPaint();
  showCursor(scene);
  showReadout(scene);
}

function onRelease() {
  if (activeDrag?.hasMoved) activeDrag.drag.release?.();
  activeDrag = undefined;
}

function onLeave() {
  Object.assign(state, { cursor: undefined, hover: undefined });
  requestPaint();
}

export function watchMouse() {
  const { canvas } = viewport;
  canvas.addEventListener("pointerdown", (event) => runAction(() => onPress(event)));
  canvas.addEventListener("pointermove", onMove);
  canvas.addEventListener("pointerup", () => runAction(onRelease));
  canvas.addEventListener("lostpointercapture", () => (activeDrag = undefined));
  canvas.addEventListener("pointerleave", onLeave);
}
