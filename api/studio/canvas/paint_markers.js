// Paints a map's markers and a snapshot's objects, and the arrow that shows a facing.
import { boxContains, polarOffset } from "./geometry.js";
import { PALETTE, withAlpha } from "./palette.js";

/** @typedef {import("./viewport.js").Viewport} Viewport @typedef {import("./level.js").Marker} Marker */

const MARKER_PIXELS = 5;
// With more markers than this in view, their labels would hide the map.
const MAX_LABELS = 24;

/** @param {Viewport} viewport @param {Point} at @param {number} angle @param {number} pixels to its tip @param {string} colour */
export function paintArrowhead(viewport, at, angle, pixels, colour) {
  const tip = polarOffset(at, angle, pixels / viewport.zoom);
  const [left, right] = [-2.5, 2.5].map((turn) => polarOffset(tip, angle + turn, 6 / viewport.zoom));
  viewport.path([left, tip, right]);
  viewport.stroke(colour, 1.5);
}

/** @param {Viewport} viewport @param {Point} at @param {number} pixels from its centre to a corner */
export function traceDiamond(viewport, at, pixels) {
  const corners = [0, 1, 2, 3].map((i) => polarOffset(at, (i * Math.PI) / 2, pixels / viewport.zoom));
  viewport.path(corners, true);
}

/** @param {Viewport} viewport @param {Marker[]} markers @param {string} colour @param {boolean} isLabelled */
export function paintMarkers(viewport, markers, colour = PALETTE.marker, isLabelled = true) {
  const { box } = viewport;
  const shown = markers.filter(({ at }) => boxContains(box, at));
  for (const { id, at, facing, tags } of shown) {
    traceDiamond(viewport, at, MARKER_PIXELS);
    viewport.fill(withAlpha(colour, 0.35));
    viewport.stroke(colour, 1.25);
    if (facing !== undefined) paintArrowhead(viewport, at, facing, MARKER_PIXELS + 7, colour);
    if (isLabelled && shown.length <= MAX_LABELS) viewport.label(tags.join(" ") || id, at, 20, colour);
  }
}
