// The tools that draw a map's shapes, and the choice of the type of shape.
import { distance } from "../canvas/geometry.js";
import { PALETTE, withAlpha } from "../canvas/palette.js";
import { segments } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { append } from "./edits.js";
import { freeId, isNonEmptyObject } from "./model.js";
import { outlineAt, snap, trimFloat } from "./snapping.js";
import { resetTool, setTool, state, viewport } from "./state.js";

/**
 * @typedef {import("./model.js").DraftScene} DraftScene
 * @typedef {{label: string, colour: string, add: (scene: DraftScene, points: Vector[]) => void}} ShapeType
 */

const CLOSING_PIXELS = 7;

/** @type {ShapeType[]} */
const SHAPE_TYPES = [
  { label: "Solid", colour: PALETTE.muted, add: (scene, points) => append(scene, "/obstacles", { points }) },
  {
    label: "See-through",
    colour: PALETTE.shore,
    add: (scene, points) => append(scene, "/obstacles", { points, see_through: true }),
  },
  {
    label: "Door",
    colour: PALETTE.door,
    add: (scene, points) => append(scene, "/doors", { id: freeId(scene.draft.value.doors, "door"), points }),
  },
  {
    label: "Outline",
    colour: PALETTE.text,
    add({ draft }, points) {
      draft.set("/bounds", points);
      state.selection = "/bounds";
    },
  },
];
let chosen = SHAPE_TYPES[0];

/** A map with a grid, a navmesh or a raw level cannot also have an outline. @param {import("./model.js").EditorScene} scene */
function shapeTypesFor({ draft }) {
  return ["grid", "navmesh", "level"].some((name) => isNonEmptyObject(draft?.value[name]))
    ? SHAPE_TYPES.slice(0, -1)
    : SHAPE_TYPES;
}

/** @param {import("./model.js").EditorScene} scene */
const shapeTypeOf = (scene) => (shapeTypesFor(scene).includes(chosen) ? chosen : SHAPE_TYPES[0]);

/** @param {DraftScene} scene @param {Point[]} corners */
function complete(scene, corners) {
  shapeTypeOf(scene).add(scene, outlineAt(scene.level, corners));
  resetTool();
}

/** @param {import("./model.js").EditorScene} scene @param {Point[]} corners */
function paintPendingShape(scene, corners) {
  const { colour } = shapeTypeOf(scene);
  viewport.path(corners, true);
  viewport.fill(withAlpha(colour, 0.2));
  viewport.stroke(colour, 1.5, [5, 4]);
  for (const corner of state.pendingCorners) {
    viewport.circle(corner, 3.5);
    viewport.fill(PALETTE.accent);
  }
}

/** @param {Point} a @param {Point} b */
const rectangle = (a, b) => [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];

/** @type {import("./model.js").Tool} */
export const rectangleTool = {
  label: "Draw a rectangle",
  icon: "rectangle",
  key: "b",
  hint: () =>
    state.pendingCorners.length === 0 ? "Drag a rectangle, or click one corner." : "Click the opposite corner.",
  press(scene, point) {
    let far = snap(point);
    const [first = far] = state.pendingCorners;
    const release = () => first.x !== far.x && first.y !== far.y && complete(scene, rectangle(first, far));
    state.pendingCorners = [first];
    if (first !== far) return void release();
    return { move: (to) => (far = snap(to)), release };
  },
  paint(scene) {
    const [first] = state.pendingCorners;
    if (!first || !state.cursor) return;
    const far = snap(state.cursor);
    paintPendingShape(scene, rectangle(first, far));
    const [width, depth] = [far.x - first.x, far.y - first.y].map((side) => trimFloat(Math.abs(side)));
    viewport.label(`${width} × ${depth}`, far, 24);
  },
};

/** @param {DraftScene} scene */
function finishPolygon(scene) {
  if (state.pendingCorners.length >= 3) complete(scene, state.pendingCorners);
}

/** @type {import("./model.js").Tool} */
export const polygonTool = {
  label: "Draw a polygon",
  icon: "polygon",
  key: "p",
  hint: () =>
    state.pendingCorners.length < 3 ? "Click each corner." : [h("kbd", "Enter"), " or the first corner finishes it."],
  press(scene, point) {
    const corner = snap(point);
    const ends = [...state.pendingCorners.slice(0, 1), ...state.pendingCorners.slice(-1)];
    if (ends.some((end) => distance(end, corner) * viewport.zoom < CLOSING_PIXELS)) finishPolygon(scene);
    else state.pendingCorners = [...state.pendingCorners, corner];
  },
  finish: finishPolygon,
  paint: (scene) =>
    paintPendingShape(scene, state.cursor ? [...state.pendingCorners, snap(state.cursor)] : state.pendingCorners),
};

/** @param {DraftScene} scene */
const isDrawing = ({ tool }) => tool === rectangleTool || tool === polygonTool;

/** @param {DraftScene} scene @param {ShapeType} shapeType */
function choose(scene, shapeType) {
  chosen = shapeType;
  if (!isDrawing(scene)) setTool(rectangleTool.key);
  viewport.canvas.focus();
}

/** The digit keys choose a type of shape, in the order shown. @param {DraftScene} scene @param {string} key */
export function onShapeTypeKey(scene, key) {
  const shapeType = shapeTypesFor(scene)[Number(key) - 1];
  if (shapeType) choose(scene, shapeType);
}

/** @param {DraftScene} scene */
export function shapeTypeChooser(scene) {
  const options = shapeTypesFor(scene).map((value) => ({ value, label: value.label }));
  const shown = isDrawing(scene) ? shapeTypeOf(scene) : undefined;
  return segments("What to draw", options, shown, (shapeType) => shapeType && choose(scene, shapeType));
}
