// Where the canvas looks.
import { listingOf } from "../core/library.js";
import { between, boxHolds, boxOf } from "../stage/geometry.js";
import { stage, state } from "./state.js";

/** @typedef {import("./model.js").Scene} Scene */

const MARGIN_PIXELS = 56;
const EDGE_PIXELS = 24;
/** How far round its things endless ground is shown, at least. */
const LEAST_SURROUND = 10;

/** @param {Scene} scene */
export function fit({ level, things }) {
  const { endless } = level.summary;
  const points = things.flatMap(({ points, ring }) =>
    endless && ring ? Object.values(boxOf(points, ring.radius)) : points,
  );
  if (level.walls.length > 0 || points.length === 0) points.push(level.box.low, level.box.high);
  Object.assign(stage, stage.framing(boxOf(points, endless ? LEAST_SURROUND : 0), MARGIN_PIXELS));
  state.isSteered = false;
}

/** It stays where it is between documents on one map. @param {Scene} scene */
export function fitIfNew(scene) {
  const { mapId, level } = scene;
  const subject = [mapId, listingOf("maps", mapId)?.format && level.revision, level.summary.endless && state.id].join();
  if (subject !== state.framed) fit(scene);
  state.framed = subject;
}

/** Brings a place into view, if it is not. @param {Point} point */
export function reveal(point) {
  if (boxHolds(stage.box, point, -EDGE_PIXELS / stage.zoom)) return;
  stage.centre = point;
  state.isSteered = true;
}

/** @param {Point[]} points at least one */
export function middleOf(points) {
  const { low, high } = boxOf(points);
  return between(low, high, 0.5);
}

/** @param {import("./model.js").Thing} thing */
export function selectAndReveal({ pointer, points }) {
  state.selection = pointer;
  if (points.length > 0) reveal(middleOf(points));
}
