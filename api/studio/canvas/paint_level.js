// Paints a level: its floor, walls, doors and terrain, and a patrol path on it.
import { getOrCreate } from "../core/cache.js";
import { asArray } from "../core/json.js";
import { boundingBox } from "./geometry.js";
import { paintTerrain } from "./paint_terrain.js";
import { PALETTE, withAlpha } from "./palette.js";
import { isLoop } from "./routing.js";

/** @typedef {import("./level.js").Level} Level @typedef {import("./viewport.js").Viewport} Viewport */

const MIN_GRID_PIXELS = 24;
const BORDER_PIXELS = 6;

/** @type {WeakMap<Level, ReturnType<typeof buildPaths>>} */
const pathCache = new WeakMap();

/**
 * Joins walls end to end into loops. Every wall has open ground on the same side, so the loops fill correctly.
 * @param {Level["walls"]} walls
 */
function loopsOf(walls) {
  const keyOf = (/** @type {Point} */ { x, y }) => `${x},${y}`;
  /** @type {Map<string, Point[]>} */
  const ends = new Map();
  for (const { from, to } of walls) getOrCreate(ends, keyOf(from), () => []).push(to);
  /** @type {Point[][]} */
  const loops = [];
  for (const { from } of walls) {
    const loop = [from];
    for (let next; (next = ends.get(keyOf(loop[loop.length - 1]))?.pop());) loop.push(next);
    if (loop.length > 1) loops.push(loop);
  }
  return loops;
}

/** Builds a level's paths relative to its corner, since a canvas computes in single precision. @param {Level} level */
function buildPaths(level) {
  const { low } = level.box;
  /** @param {Point[][]} lines */
  const toPath2D = (lines) => {
    const path = new Path2D();
    for (const line of lines) line.forEach(({ x, y }, i) => path[i === 0 ? "moveTo" : "lineTo"](x - low.x, y - low.y));
    return path;
  };
  return {
    walls: toPath2D(loopsOf(level.walls.filter((wall) => !wall.isSeeThrough))),
    seeThroughEdges: toPath2D(level.walls.filter((wall) => wall.isSeeThrough).map(({ from, to }) => [from, to])),
    seeThrough: toPath2D(level.seeThrough.map((triangle) => triangle.corners)),
    doors: level.doors.map((door) => toPath2D(door.triangles.map((triangle) => triangle.corners))),
  };
}

/** Returns the grid's spacing at this zoom, in game units: 1, 5, 10, 50 and so on. @param {Viewport} viewport */
export function gridStep(viewport) {
  const power = 10 ** Math.ceil(Math.log10(MIN_GRID_PIXELS / viewport.zoom));
  return (power / 2) * viewport.zoom >= MIN_GRID_PIXELS ? power / 2 : power;
}

/** @param {Viewport} viewport */
function paintGrid(viewport) {
  const { ctx, width, height } = viewport;
  const step = gridStep(viewport);
  const { low } = viewport.box;
  const first = viewport.toPixel({ x: Math.ceil(low.x / step) * step, y: Math.ceil(low.y / step) * step });
  ctx.fillStyle = PALETTE.grid;
  for (let x = first.x; x < width; x += step * viewport.zoom) ctx.fillRect(Math.round(x), 0, 1, height);
  for (let y = first.y; y < height; y += step * viewport.zoom) ctx.fillRect(0, Math.round(y), width, 1);
}

/**
 * Paints over the whole canvas, so a frame needs no clearing first.
 * @param {Viewport} viewport @param {Level} level @param {string[]} closedDoors
 */
export function paintLevel(viewport, level, closedDoors) {
  const { ctx, zoom } = viewport;
  const paths = getOrCreate(pathCache, level, () => buildPaths(level));
  const [outside, inside] = level.summary.endless ? [PALETTE.floor, PALETTE.rock] : [PALETTE.rock, PALETTE.floor];
  const [corner, far] = [viewport.toPixel(level.box.low), viewport.toPixel(level.box.high)];
  ctx.fillStyle = level.summary.endless ? outside : PALETTE.ink;
  ctx.fillRect(0, 0, viewport.width, viewport.height);
  ctx.fillStyle = outside;
  const { low, high } = boundingBox([corner, far], BORDER_PIXELS);
  ctx.fillRect(low.x, low.y, high.x - low.x, high.y - low.y);
  /** @param {Path2D} path @param {string} colour */
  const fill = (path, colour) => Object.assign(ctx, { fillStyle: colour }).fill(path);
  /** @param {Path2D} path @param {string} colour @param {number} pixels */
  const stroke = (path, colour, pixels) =>
    Object.assign(ctx, { strokeStyle: colour, lineWidth: pixels / zoom }).stroke(path);
  ctx.save();
  ctx.transform(zoom, 0, 0, zoom, corner.x, corner.y);
  ctx.setLineDash([]);
  fill(paths.walls, inside);
  fill(paths.seeThrough, PALETTE.water);
  level.doors.forEach(({ id }, i) => fill(paths.doors[i], withAlpha(PALETTE.door, closedDoors.includes(id) ? 1 : 0.3)));
  stroke(paths.seeThroughEdges, PALETTE.shore, 1);
  stroke(paths.walls, PALETTE.wall, 1);
  ctx.restore();
  paintGrid(viewport);
  paintTerrain(viewport, level, closedDoors);
}

/** Returns a door's bounding box, or undefined if the door has no floor. @param {Level["doors"][number]} door */
export function doorBox({ triangles }) {
  return triangles.length > 0 ? boundingBox(triangles.flatMap((triangle) => triangle.corners)) : undefined;
}

/** @param {Viewport} viewport @param {Level} level @param {Json} path a patrol path document */
export function paintPatrol(viewport, level, path) {
  const points = asArray(path.points).map((point) => level.ground(point));
  viewport.path(path.mode === "random" ? [] : points, isLoop(path));
  viewport.stroke(withAlpha(PALETTE.path, 0.35), 1, [3, 5]);
  for (const point of points) {
    viewport.circle(point, 3);
    viewport.fill(withAlpha(PALETTE.path, 0.7));
  }
}
