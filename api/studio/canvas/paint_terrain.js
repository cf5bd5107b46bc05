// Paints what a level has besides its floor and walls: areas, ladders, one-way platforms and links.
import { getOrCreate } from "../core/cache.js";
import { angleTo, boundingBox, boxContains, distance, lerp, polarOffset, segmentsOf } from "./geometry.js";
import { LADDER } from "./level.js";
import { kindColour, PALETTE, withAlpha } from "./palette.js";

/**
 * @typedef {import("./level.js").Level} Level @typedef {import("./level.js").Area} Area
 * @typedef {import("./level.js").Link} Link @typedef {import("./viewport.js").Viewport} Viewport
 */

// With more than this many in view, labels would hide the level.
const MAX_LABELS = 24;
const LABEL_SPACING_PIXELS = 130;
const MIN_LABELLED_PIXELS = 14;
const RUNG_PIXELS = 9;

/** @type {WeakMap<Area, {path: Path2D, box: Box, labels: {at: Point, size: number}[]}>} */
const shapes = new WeakMap();

/** A right triangle is usually half of a rectangle, whose centre is the best place. @param {Point[]} corners */
function labelPlace(corners) {
  const sides = segmentsOf(corners).map((side) => ({ ...side, length: distance(side.from, side.to) }));
  const [longest, middle, shortest] = sides.sort((a, b) => b.length - a.length);
  const isRight = Math.abs(Math.hypot(middle.length, shortest.length) - longest.length) < 1e-6 * longest.length;
  const centroid = lerp(lerp(corners[0], corners[1], 1 / 2), corners[2], 1 / 3);
  return { at: isRight ? lerp(longest.from, longest.to, 0.5) : centroid, size: shortest.length };
}

/** The path is relative to its box's corner, since a canvas computes in single precision. @param {Area} area */
function shapeOf(area) {
  return getOrCreate(shapes, area, () => {
    const triangles = area.triangles.map(({ corners }) => corners);
    const [path, box] = [new Path2D(), boundingBox(triangles.flat())];
    for (const corners of triangles)
      corners.forEach(({ x, y }, i) => path[i === 0 ? "moveTo" : "lineTo"](x - box.low.x, y - box.low.y));
    const labels = triangles.map(labelPlace).sort((a, b) => b.size - a.size);
    return { path, box, labels: labels.slice(0, MAX_LABELS) };
  });
}

/** @param {Viewport} viewport @param {Area} area */
function paintArea(viewport, area) {
  const { ctx, zoom } = viewport;
  const { path, box } = shapeOf(area);
  const [low, high] = [viewport.toPixel(box.low), viewport.toPixel(box.high)];
  const inPixels = ctx.getTransform();
  ctx.save();
  ctx.transform(zoom, 0, 0, zoom, low.x, low.y);
  ctx.fillStyle = withAlpha(kindColour(area.kind), area.kind === LADDER ? 0.12 : 0.22);
  ctx.fill(path);
  if (area.kind === LADDER) {
    ctx.clip(path);
    ctx.setTransform(inPixels);
    ctx.fillStyle = withAlpha(kindColour(LADDER), 0.7);
    const first = low.y < 0 ? low.y % RUNG_PIXELS : low.y;
    for (let y = first + RUNG_PIXELS / 2; y < Math.min(high.y, viewport.height); y += RUNG_PIXELS)
      ctx.fillRect(0, y, viewport.width, 2);
  }
  ctx.restore();
}

/** @param {Viewport} viewport @param {Area[]} areas */
function paintAreaLabels(viewport, areas) {
  const { box, zoom } = viewport;
  /** @type {{at: Point, kind: string}[]} */
  const placed = [];
  for (const area of areas.filter(({ kind }) => kind && kind !== LADDER))
    for (const { at, size } of shapeOf(area).labels) {
      if (size * zoom < MIN_LABELLED_PIXELS || !boxContains(box, at) || placed.length > MAX_LABELS) continue;
      if (placed.every((other) => other.kind !== area.kind || distance(other.at, at) * zoom > LABEL_SPACING_PIXELS))
        placed.push({ at, kind: area.kind });
    }
  if (placed.length <= MAX_LABELS) for (const { at, kind } of placed) viewport.label(kind, at, 0, kindColour(kind));
}

/** @param {Viewport} viewport @param {Point[]} points */
export function paintOneWay(viewport, points) {
  viewport.path(points, true);
  viewport.fill(withAlpha(PALETTE.oneWay, 0.2));
  viewport.stroke(withAlpha(PALETTE.oneWay, 0.9), 1.25, [5, 3]);
}

/** An arrowhead marks each end at which a body can arrive. @param {Viewport} viewport @param {Link} link @param {string} colour */
export function paintLink(viewport, { from, to, isOneWay }, colour, width = 1.25) {
  viewport.path([from, to]);
  viewport.stroke(withAlpha(colour, 0.3 * width), width, [2, 6]);
  for (const [tail, head] of [
    [from, to],
    [to, from],
  ]) {
    viewport.circle(tail, 5);
    viewport.stroke(colour, width);
    if (isOneWay && head === from) continue;
    const back = angleTo(head, tail);
    const tip = polarOffset(head, back, 7 / viewport.zoom);
    viewport.path([tip, ...[-0.45, 0.45].map((turn) => polarOffset(tip, back + turn, 10 / viewport.zoom))], true);
    viewport.fill(colour);
  }
}

/** @param {Viewport} viewport @param {Link[]} links @param {string[]} closed */
function paintLinks(viewport, links, closed) {
  const { box } = viewport;
  const shown = links.filter(({ from, to }) => boxContains(box, from) || boxContains(box, to));
  for (const link of shown) {
    const isClosed = closed.includes(link.id);
    const colour = isClosed ? PALETTE.muted : PALETTE.link;
    paintLink(viewport, link, colour);
    const name = link.kind || link.id;
    if (shown.length <= MAX_LABELS) viewport.label(isClosed ? `${name} · closed` : name, link.from, -16, colour);
  }
}

/** @param {Viewport} viewport @param {Level} level @param {string[]} closedDoors which may name links */
export function paintTerrain(viewport, { areas, oneWay, links }, closedDoors) {
  for (const area of areas) paintArea(viewport, area);
  for (const points of oneWay) paintOneWay(viewport, points);
  paintAreaLabels(viewport, areas);
  paintLinks(viewport, links, closedDoors);
}
