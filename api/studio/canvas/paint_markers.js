// Paints a map's markers and a snapshot's objects, and small marks: an arrowhead and a cross.
import { boxContains, polarOffset } from "./geometry.js";
import { PALETTE, withAlpha } from "./palette.js";

/** @typedef {import("./viewport.js").Viewport} Viewport @typedef {import("./level.js").Marker} Marker */

const MARKER_PIXELS = 5;
// With more markers than this in view, their labels would hide the map.
const MAX_LABELS = 24;
const MAX_PAINTED = 500;

/** @param {Viewport} viewport @param {Point} at @param {number} angle @param {number} pixels to its tip @param {string} colour */
export function paintArrowhead(viewport, at, angle, pixels, colour) {
  const tip = polarOffset(at, angle, pixels / viewport.zoom);
  const [left, right] = [-2.5, 2.5].map((turn) => polarOffset(tip, angle + turn, 6 / viewport.zoom));
  viewport.path([left, tip, right]);
  viewport.stroke(colour, 1.5);
}

/** @param {Viewport} viewport @param {Point} at @param {number} pixels of each arm @param {string} colour @param {number} width */
export function paintCross(viewport, at, pixels, colour, width) {
  const arm = (/** @type {number} */ i) => viewport.toPixel(polarOffset(at, (i * Math.PI) / 4, pixels / viewport.zoom));
  viewport.ctx.beginPath();
  [1, 5, 3, 7].map(arm).forEach(({ x, y }, i) => viewport.ctx[i % 2 ? "lineTo" : "moveTo"](x, y));
  viewport.stroke(colour, width);
}

/** @param {Viewport} viewport @param {Point} at @param {number} pixels from its centre to a corner */
function traceDiamond(viewport, at, pixels) {
  const corners = [0, 1, 2, 3].map((i) => polarOffset(at, (i * Math.PI) / 2, pixels / viewport.zoom));
  viewport.path(corners, true);
}

/** @param {Viewport} viewport @param {Marker[]} markers */
const inView = ({ box }, markers) => markers.filter(({ at }) => boxContains(box, at));

/** @param {Viewport} viewport @param {Marker[]} markers */
export function paintMarkers(viewport, markers, colour = PALETTE.marker) {
  for (const { at, facing } of inView(viewport, markers).slice(0, MAX_PAINTED)) {
    traceDiamond(viewport, at, MARKER_PIXELS);
    viewport.fill(withAlpha(colour, 0.35));
    viewport.stroke(colour, 1.25);
    if (facing !== undefined) paintArrowhead(viewport, at, facing, MARKER_PIXELS + 7, colour);
  }
}

/** @param {Viewport} viewport @param {Marker[]} markers */
export function markerLabels(viewport, markers) {
  const shown = inView(viewport, markers);
  return shown.length > MAX_LABELS ? [] : shown.map(({ id, at, tags }) => ({ at, text: tags.join(" ") || id }));
}
