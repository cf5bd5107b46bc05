/** @import { Vector } from "../types.js" */

/** @type {Vector} */
export const ZERO = Object.freeze({ x: 0, y: 0, z: 0 });

/** @type {(a: Vector, b: Vector) => Vector} */
export const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
/** @type {(a: Vector, b: Vector) => Vector} */
export const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
/** @type {(a: Vector, by: number) => Vector} */
export const times = (a, by) => ({ x: a.x * by, y: a.y * by, z: a.z * by });
/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => ({ x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x });
/** @type {(a: Vector) => number} */
export const length = (a) => Math.sqrt(a.x * a.x + a.y * a.y + a.z * a.z);

/** @param {Vector} from @param {Vector} to @param {number} fraction @returns {Vector} */
export function lerp(from, to, fraction) {
  if (fraction >= 1) return to;
  return {
    x: from.x + (to.x - from.x) * fraction,
    y: from.y + (to.y - from.y) * fraction,
    z: from.z + (to.z - from.z) * fraction,
  };
}

/**
 * Normalised lerp between unit vectors. Opposite vectors have no side to turn by, so the result flips halfway.
 * @param {Vector} from @param {Vector} to @param {number} fraction @returns {Vector}
 */
export function nlerp(from, to, fraction) {
  if (fraction >= 1) return to;
  const blend = lerp(from, to, fraction);
  const size = length(blend);
  return size < 1e-6 ? to : times(blend, 1 / size);
}
