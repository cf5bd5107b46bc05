// Finds the route that an agent takes along a patrol path, and the points that it cannot reach.
import { distance, segmentsOf } from "../canvas/geometry.js";
import { endOf, findRoutes, isLoop } from "../canvas/routing.js";
import { asArray, numberOr } from "../core/json.js";
import { isSloped } from "./snapping.js";

/**
 * @typedef {object} PatrolRoute
 * @property {Point[][]} legs the route from each point to the next
 * @property {number} length
 * @property {Map<number, Point>} unreachable for the index of each unreachable point, the nearest that an agent gets
 */

const DEFAULT_ARRIVAL = 0.5;

/** @param {Vector[]} points @param {boolean} isClosed */
const legsOf = (points, isClosed) => segmentsOf(points, isClosed || points.length === 1);

/**
 * @param {import("./model.js").Level} level a stored map
 * @param {Json} path a path with at least one point
 * @param {number} radius
 */
export async function findPatrolRoute(level, path, radius) {
  const points = asArray(path.points).map((point) => level.vector(level.ground(point), level.height(point)));
  const [isClosed, arrive] = [isLoop(path), numberOr(path.arrive, DEFAULT_ARRIVAL)];
  let routes = await findRoutes(level.id, legsOf(points, isClosed), { radius });
  /** @type {PatrolRoute["unreachable"]} */
  const unreachable = new Map();
  // A leg fails if either of its ends is cut off, so each point is tested from a point that is known to be reachable.
  if (!isClosed || routes.some((route) => route.status !== "complete")) {
    const reachable = routes.find((route) => route.status === "complete");
    const from = reachable ? endOf(reachable) : points[0];
    const queries = points.map((to) => ({ from, to }));
    const probes = await findRoutes(level.id, queries, { radius });
    probes.forEach((route, i) => {
      const end = endOf(route);
      const rise = isSloped(level) ? level.height(end) - level.height(points[i]) : 0;
      const shortfall = Math.hypot(distance(level.ground(end), level.ground(points[i])), rise);
      if (route.status !== "complete" && shortfall > arrive) unreachable.set(i, level.ground(end));
    });
    if (unreachable.size > 0) routes = await findRoutes(level.id, legsOf(probes.map(endOf), isClosed), { radius });
  }
  return {
    legs: routes.map((route) => route.points.map((point) => level.ground(point))),
    length: routes.reduce((sum, route) => sum + route.length, 0),
    unreachable,
  };
}
