// Looks up the floor of a level at a point: its height, and its area.
import { getOrCreate } from "../core/cache.js";
import { SpatialGrid } from "./spatial_grid.js";

/** @typedef {import("./level.js").Level} Level @typedef {import("./level.js").Triangle} Triangle */

/** @type {WeakMap<Level, SpatialGrid<Triangle>>} */
const grids = new WeakMap();
/** @type {WeakMap<Level, SpatialGrid<{triangle: Triangle, area: import("./level.js").Area}>>} */
const areaGrids = new WeakMap();

/** @param {Point} a @param {Point} b @param {Point} c */
const signedArea = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/**
 * Interpolates a triangle's height by barycentric weights. Returns NaN outside the triangle.
 * @param {Triangle} triangle @param {Point} point
 */
function heightIn({ corners: [a, b, c], heights }, point) {
  const weights = [signedArea(point, b, c), signedArea(a, point, c), signedArea(a, b, point)].map(
    (part) => part / signedArea(a, b, c),
  );
  return weights.every((weight) => weight >= -1e-9)
    ? weights.reduce((sum, weight, i) => sum + weight * heights[i], 0)
    : NaN;
}

/**
 * Returns the height of the floor at a point that is closest to `near`, or undefined if there is no floor.
 * @param {Level} level @param {Point} point @param {number} near
 */
export function floorHeight(level, point, near) {
  const grid = getOrCreate(grids, level, () => new SpatialGrid(level.floor, (triangle) => triangle.corners));
  const heights = grid.near(point, 0).map((triangle) => heightIn(triangle, point));
  return heights
    .filter(Number.isFinite)
    .sort((a, b) => Math.abs(a - near) - Math.abs(b - near))
    .at(0);
}

/** Returns the area of the floor at a point that is closest to `near`, if it has one. @param {Level} level @param {Point} point @param {number} near */
export function areaAt(level, point, near) {
  if (level.areas.length === 0) return undefined;
  const grid = getOrCreate(areaGrids, level, () => {
    const parts = level.areas.flatMap((area) => area.triangles.map((triangle) => ({ triangle, area })));
    return new SpatialGrid(parts, ({ triangle }) => triangle.corners);
  });
  const floor = floorHeight(level, point, near) ?? NaN;
  return grid.near(point, 0).findLast(({ triangle }) => Math.abs(heightIn(triangle, point) - floor) < 1e-6)?.area;
}
