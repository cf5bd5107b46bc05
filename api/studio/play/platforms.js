// The ladders and one-way platforms of an upright level.
import { areaAt } from "../canvas/floors.js";
import { lerp, segmentsOf } from "../canvas/geometry.js";
import { LADDER } from "../canvas/level.js";
import { SpatialGrid } from "../canvas/spatial_grid.js";
import { getOrCreate } from "../core/cache.js";

/** @typedef {import("../canvas/level.js").Level} Level */

/** @type {WeakMap<Level, Record<"platforms" | "ladders", SpatialGrid<Point[]>>>} */
const grids = new WeakMap();

/** @param {Level} level @param {Point} point */
export const isLadder = (level, point) => areaAt(level, point, 0)?.kind === LADDER;

/** The least y of a polygon at that x, or Infinity. @param {Point[]} points @param {number} x */
function topAt(points, x) {
  const crossed = segmentsOf(points).filter(({ from, to }) => from.x <= x !== to.x <= x);
  return Math.min(...crossed.map(({ from, to }) => lerp(from, to, (x - from.x) / (to.x - from.x)).y));
}

/**
 * The y of each nearby surface, straight above or below a point, that holds a body only from above. The top of a ladder
 * is one.
 * @param {Level} level @param {Point} at @param {number} reach @param {import("./obstacles.js").Shape[]} obstacles
 */
export function oneWayTops(level, at, reach, obstacles) {
  const { platforms, ladders } = getOrCreate(grids, level, () => {
    const triangles = level.areas.filter(({ kind }) => kind === LADDER).flatMap((area) => area.triangles);
    const gridOf = (/** @type {Point[][]} */ polygons) => new SpatialGrid(polygons, (points) => points);
    return { platforms: gridOf(level.oneWay), ladders: gridOf(triangles.map(({ corners }) => corners)) };
  });
  const topsOf = (/** @type {Point[][]} */ polygons) =>
    polygons.map((points) => topAt(points, at.x)).filter(Number.isFinite);
  const posted = obstacles.filter(({ isOneWay }) => isOneWay).map(({ points }) => points);
  return [
    ...topsOf([...platforms.near(at, reach), ...posted]),
    ...topsOf(ladders.near(at, reach)).filter((y) => !isLadder(level, { x: at.x, y: y - reach / 1000 })),
  ];
}
