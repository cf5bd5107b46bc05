// Paints the World tab's canvas. It repaints on request after each change, and has no animation loop.
import { angleTo, boundingBox, boxesOverlap, polarOffset } from "../canvas/geometry.js";
import { doorBox, paintLevel } from "../canvas/paint_level.js";
import { markerLabels, paintArrowhead, paintMarkers } from "../canvas/paint_markers.js";
import { PALETTE, withAlpha } from "../canvas/palette.js";
import { centreOf, fitIfNew } from "./camera.js";
import { diagnosticsOf } from "./diagnostics.js";
import { handlesOf, PIN_PIXELS } from "./handles.js";
import { paintPin } from "./pin.js";
import { showReadout } from "./readout.js";
import { closedDoors } from "./route_tool.js";
import { currentScene, hasDraft, isPlacing } from "./scene.js";
import { selectTool } from "./select_tool.js";
import { snap } from "./snapping.js";
import { state, viewport } from "./state.js";

/** @typedef {import("./model.js").EditorScene} EditorScene @typedef {import("./model.js").SceneObject} SceneObject */

/** With more captions than this in view, they would hide the objects. */
const MAX_CAPTIONS = 60;
const TONES = { bad: PALETTE.enemy, warn: PALETTE.accent };

let isRequested = false;

export function requestPaint() {
  if (!isRequested) requestAnimationFrame(paint);
  isRequested = true;
}

/**
 * @param {SceneObject} object @param {string | undefined} emphasis the colour of the highlight, if any
 * @param {boolean} isClosed
 */
function paintObject({ points, position, fill, colour, ring, facing, pinText = "" }, emphasis, isClosed) {
  if (!position) {
    viewport.path(points, true);
    if (fill) viewport.fill(isClosed ? colour : fill);
    return viewport.stroke(emphasis ?? colour, emphasis ? 2 : 1);
  }
  if (ring?.radius) {
    viewport.circle(points[0], ring.radius * viewport.zoom);
    viewport.fill(withAlpha(colour, emphasis ? 0.05 : 0.025));
    viewport.stroke(withAlpha(colour, emphasis ? 0.9 : 0.45), 1.25, [6, 5]);
  }
  paintPin(points[0], pinText, colour);
  if (facing?.angle !== undefined) paintArrowhead(viewport, points[0], facing.angle, PIN_PIXELS + 10, colour);
  if (!emphasis) return;
  viewport.circle(points[0], PIN_PIXELS + 3);
  viewport.stroke(emphasis, 2);
}

/**
 * Paints a caption below a pin or a small shape, or at the centre of a large shape.
 * @param {string} text @param {Point[]} points @param {string} [colour]
 */
function paintCaption(text, points, colour) {
  const { low, high } = boundingBox(points);
  const depth = (high.y - low.y) * viewport.zoom;
  viewport.label(text, centreOf(points), points.length === 1 ? 24 : depth < 120 ? depth / 2 + 14 : 0, colour);
}

/** @param {EditorScene} scene */
function paintObjects(scene) {
  const { objects, selected } = scene;
  const [diagnostics, closed, view] = [diagnosticsOf(scene), closedDoors(scene), viewport.box];
  const reach = (/** @type {SceneObject} */ { ring }) => (ring?.radius ?? 0) + PIN_PIXELS / viewport.zoom;
  const shown = objects.filter(
    (object) => object.points.length > 0 && boxesOverlap(view, boundingBox(object.points, reach(object))),
  );
  for (const object of shown) {
    const tone = diagnostics.get(object.pointer)?.tone;
    const isHovered = state.hover?.role === "body" && state.hover.pointer === object.pointer;
    const emphasis = object === selected ? PALETTE.text : isHovered ? withAlpha(PALETTE.text, 0.55) : undefined;
    const look = tone === "warn" ? { ...object, colour: TONES.warn } : object;
    const isClosed = object.pointer.startsWith("/doors/") && closed.includes(object.name);
    paintObject(look, tone === "bad" ? TONES.bad : emphasis, isClosed);
  }
  const named = shown.filter((object) => object.caption || diagnostics.has(object.pointer));
  for (const object of named) {
    const diagnostic = diagnostics.get(object.pointer);
    if (diagnostic) paintCaption(diagnostic.text, object.points, TONES[diagnostic.tone]);
    else if (named.length <= MAX_CAPTIONS || object === selected) paintCaption(object.caption ?? "", object.points);
  }
}

/** @param {EditorScene} scene @param {import("./handles.js").Handle} handle */
function paintHandle({ selected }, { role, pointer, point }) {
  const { ctx } = viewport;
  const { x, y } = viewport.toPixel(point);
  const isHovered = state.hover?.role === role && state.hover.pointer === pointer;
  if (role === "insertion") {
    viewport.circle(point, isHovered ? 7 : 5.5);
    viewport.fill(isHovered ? PALETTE.accent : PALETTE.ink);
    viewport.stroke(isHovered ? PALETTE.accent : PALETTE.muted);
    ctx.fillStyle = isHovered ? PALETTE.ink : PALETTE.text;
    ctx.fillRect(x - 3, y - 0.6, 6, 1.2);
    return ctx.fillRect(x - 0.6, y - 3, 1.2, 6);
  }
  if (role === "facing" && selected) {
    const [centre] = selected.points;
    viewport.path([polarOffset(centre, angleTo(centre, point), (PIN_PIXELS + 4) / viewport.zoom), point]);
    viewport.stroke(PALETTE.muted, 1, [2, 3]);
    viewport.circle(point, isHovered ? 5.5 : 4);
    viewport.fill(PALETTE.text);
    return viewport.stroke(PALETTE.ink, 1.5);
  }
  const half = isHovered ? 5.5 : 4;
  ctx.beginPath();
  ctx.roundRect(x - half, y - half, 2 * half, 2 * half, role === "ring" ? half : 1);
  viewport.fill(role === "ring" || pointer === state.selection ? PALETTE.accent : PALETTE.text);
  viewport.stroke(PALETTE.ink, 1.5);
}

/** @param {Point} point */
function paintCrosshair(point) {
  const { ctx } = viewport;
  const { x, y } = viewport.toPixel(point);
  ctx.fillStyle = PALETTE.accent;
  for (const offset of [-13, 5]) {
    ctx.fillRect(x + offset, y - 0.75, 8, 1.5);
    ctx.fillRect(x - 0.75, y + offset, 1.5, 8);
  }
}

/** @param {import("./model.js").Level} level */
function paintDoorNames({ doors }) {
  const view = viewport.box;
  const boxes = doors.map((door) => ({ id: door.id, box: doorBox(door) }));
  const shown = boxes.flatMap(({ id, box }) => (box && boxesOverlap(view, box) ? [{ id, box }] : []));
  if (shown.length <= MAX_CAPTIONS) for (const { id, box } of shown) paintCaption(id, [box.low, box.high]);
}

function paint() {
  isRequested = false;
  const { scene } = currentScene();
  if (!scene || !viewport.canvas.isConnected || viewport.width === 0) return;
  fitIfNew(scene);
  viewport.begin();
  paintLevel(viewport, scene.level, closedDoors(scene));
  paintDoorNames(scene.level);
  paintMarkers(viewport, scene.level.markers);
  for (const { text, at } of markerLabels(viewport, scene.level.markers)) viewport.label(text, at, 20, PALETTE.marker);
  if (hasDraft(scene)) scene.editor.paint?.(scene);
  paintObjects(scene);
  scene.tool.paint?.(scene);
  if (scene.tool === selectTool && hasDraft(scene))
    for (const handle of handlesOf(scene).reverse()) paintHandle(scene, handle);
  if (isPlacing(scene) && state.cursor) paintCrosshair(snap(state.cursor));
  showReadout(scene);
}
