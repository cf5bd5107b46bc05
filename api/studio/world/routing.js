// Asks the service for routes.
import { pathOf, requestJson } from "../core/api.js";

/** @typedef {{status: "complete" | "partial", length: number, points: Vector[]}} Route */

/**
 * @param {string} mapId @param {{from: Vector, to: Vector}[]} queries @param {number} radius @param {string[]} closedDoors
 * @returns {Promise<Route[]>}
 */
export async function findRoutes(mapId, queries, radius, closedDoors = []) {
  const body = { queries, radius, closed_doors: closedDoors };
  return (await requestJson("POST", `${pathOf("maps", mapId)}/routes`, { body })).routes;
}

/** @param {Route} route */
export const endOf = ({ points }) => points[points.length - 1];
