// Turns a place that the person pointed at into a vector fit to store.
import { isObject } from "../core/json.js";
import { floorHeight } from "../stage/floors.js";
import { gridStep } from "../stage/scenery.js";
import { stage, state } from "./state.js";

/** @typedef {import("./model.js").Level} Level */

const COARSEST_PIXELS = 3;

/** @type {WeakMap<Level, boolean>} */
const hasHeights = new WeakMap();

/** Takes away the noise of binary arithmetic. @param {number} value */
export const tidy = (value) => Number(value.toFixed(8));

/** To the grid if snapping is on, and else to no more decimals than the zoom can show. @param {number} value */
export function settleLength(value) {
  const step = state.isSnapping ? gridStep(stage) : 10 ** Math.floor(Math.log10(COARSEST_PIXELS / stage.zoom));
  return tidy(Math.round(value / step) * step);
}

/** @param {Point} point @returns {Point} */
export const settle = ({ x, y }) => ({ x: settleLength(x), y: settleLength(y) });

/** Whether its floor has heights of its own. On other maps, a height is the designer's to give. @param {Level} level */
export function isSloped(level) {
  const answer = hasHeights.get(level) ?? level.floor.some(({ heights }) => heights.some(Boolean));
  hasHeights.set(level, answer);
  return answer;
}

/**
 * On a navmesh it stands on the floor nearest in height to `near`, and elsewhere at that height.
 * @param {Level} level @param {Point} point @param {Json} [near] a vector
 */
export function vectorAt(level, point, near) {
  const height = level.height(near);
  const floor = isSloped(level) ? floorHeight(level, point, height) : undefined;
  return level.vector({ x: tidy(point.x), y: tidy(point.y) }, floor === undefined ? height : Number(floor.toFixed(3)));
}

/** It keeps its other fields, such as `wait`. @param {Level} level @param {Json} vector @param {Point} point */
export function movedTo(level, vector, point) {
  const atGround = level.height(vector) !== 0 && { [level.up]: 0 };
  return { ...(isObject(vector) && vector), ...atGround, ...vectorAt(level, point, vector) };
}

/** Corners that overhang a floor take the height of one that does not. @param {Level} level @param {Point[]} points */
export function outlineAt(level, points) {
  const near = points.map((point) => vectorAt(level, point)).find((vector) => level.height(vector) !== 0);
  return points.map((point) => vectorAt(level, point, near));
}
