// An agent's visibility polygon, by casting rays along its arc and past each wall's ends.
import { polarOffset, angleTo, angleDelta } from "../canvas/geometry.js";
import { distanceToLine } from "./walls.js";

const ARC_STEP = Math.PI / 36;
// A ray passes on each side of a wall's end.
const EPSILON = 1e-5;

/** Binary search for the first item that is not less than the value. @param {Float64Array} sorted @param {number} value */
function lowerBound(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The polygon's outline. Angles are in radians.
 * @param {Point} eye @param {number} facing @param {number} width @param {number} range
 * @param {import("../canvas/level.js").Wall[]} walls
 * @returns {Point[]}
 */
export function sightCone(eye, facing, width, range, walls) {
  const half = width / 2;
  const spans = walls.map((wall) =>
    [wall.from, wall.to].map((end) => angleDelta(facing, angleTo(eye, end))).sort((a, b) => a - b),
  );
  const count = Math.max(Math.ceil(width / ARC_STEP), 1);
  const arc = Array.from({ length: count + 1 }, (_, i) => -half + (width * i) / count);
  const corners = [...new Set(spans.flat())].flatMap((turn) => [turn - EPSILON, turn + EPSILON]);
  const angles = Float64Array.from([...arc, ...corners.filter((turn) => Math.abs(turn) < half)]).sort();
  const distances = angles.map(() => range);
  /** @param {(typeof walls)[number]} wall @param {number} from @param {number} to */
  const block = (wall, from, to) => {
    for (let i = lowerBound(angles, from); i < angles.length && angles[i] <= to; i++) {
      const reach = distanceToLine(eye, facing + angles[i], wall);
      // A wall that is in line with the eye gives 0, though it hides nothing.
      if (reach > EPSILON * range && reach < distances[i]) distances[i] = reach;
    }
  };
  spans.forEach(([from, to], i) => {
    if (to - from <= Math.PI) return block(walls[i], from, to);
    // The wall passes behind the agent, so its span of angles wraps round.
    block(walls[i], -Infinity, from);
    block(walls[i], to, Infinity);
  });
  const outline = Array.from(angles, (turn, i) => polarOffset(eye, facing + turn, distances[i]));
  return half < Math.PI ? [eye, ...outline] : outline;
}
