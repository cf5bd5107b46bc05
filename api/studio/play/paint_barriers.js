// Paints what changes in a level during a match: obstacles, the state of doors, and the cell under the builder's pointer.
import { boundingBox, boxesOverlap, lerp } from "../canvas/geometry.js";
import { doorBox } from "../canvas/paint_level.js";
import { paintOneWay } from "../canvas/paint_terrain.js";
import { PALETTE, withAlpha } from "../canvas/palette.js";
import { cellAt, isBuiltOn } from "./building.js";
import { shapeOf } from "./obstacles.js";

/** @typedef {import("../canvas/viewport.js").Viewport} Viewport @typedef {import("./match.js").Match} Match */

const MAX_LOCK_LABELS = 24;

/** @param {Viewport} viewport @param {Match} match */
export function paintBarriers(viewport, { assets: { level }, frame: { snapshot } }) {
  const { box } = viewport;
  for (const obstacle of snapshot.obstacles ?? []) {
    const { points, isSeeThrough, isOneWay } = shapeOf(level, obstacle);
    if (!boxesOverlap(box, boundingBox(points))) continue;
    if (isOneWay) {
      paintOneWay(viewport, points);
      continue;
    }
    viewport.path(points, true);
    viewport.fill(withAlpha(PALETTE.obstacle, isSeeThrough ? 0.35 : 0.75));
    viewport.stroke(PALETTE.obstacle);
  }
  const locked = new Set(snapshot.locked_doors);
  for (const door of level.doors.filter(({ id }) => locked.has(id)).slice(0, MAX_LOCK_LABELS)) {
    const place = doorBox(door);
    if (place) viewport.label("locked", lerp(place.low, place.high, 0.5), 0, PALETTE.door);
  }
}

/** Outlines the cell that a click would build on or clear. @param {Viewport} viewport @param {Match} match @param {Point} pointer */
export function paintBuildCursor(viewport, { assets, frame }, pointer) {
  const colour = isBuiltOn(assets, frame.snapshot.obstacles ?? [], pointer) ? PALETTE.enemy : PALETTE.player;
  viewport.path(cellAt(assets, pointer), true);
  viewport.fill(withAlpha(colour, 0.15));
  viewport.stroke(colour, 1.5);
}
