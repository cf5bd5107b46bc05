// A snapshot's obstacles as polygons on the ground.
import { polarOffset, polygonContains } from "../canvas/geometry.js";
import { getOrCreate } from "../core/cache.js";

/**
 * @typedef {import("../canvas/level.js").Level} Level
 * @typedef {{points: Point[], height: number, isSeeThrough: boolean, isOneWay: boolean}} Shape
 */

const CIRCLE_SIDES = 20;

/** @type {WeakMap<Level, WeakMap<Obstacle, Shape>>} */
const shapes = new WeakMap();

/** @param {Level} level @param {Obstacle} obstacle @returns {Shape} */
export function shapeOf(level, obstacle) {
  const known = getOrCreate(shapes, level, () => new WeakMap());
  return getOrCreate(known, obstacle, () => {
    const { points = [], position, radius = 0 } = obstacle;
    const onCircle = (/** @type {number} */ i) =>
      polarOffset(level.ground(position), (2 * Math.PI * i) / CIRCLE_SIDES, radius);
    return {
      points:
        points.length > 0
          ? points.map((point) => level.ground(point))
          : Array.from({ length: CIRCLE_SIDES }, (_, i) => onCircle(i)),
      height: level.height(points[0] ?? position),
      isSeeThrough: Boolean(obstacle.see_through),
      isOneWay: Boolean(obstacle.one_way),
    };
  });
}

/** @param {Level} level @param {Obstacle} obstacle @param {Point} point */
export const covers = (level, obstacle, point) => polygonContains(shapeOf(level, obstacle).points, point);
