// Requests routes from the service.
import { documentPath, requestJson } from "../core/api.js";

/** The service's default radius for a body. */
export const DEFAULT_RADIUS = 0.5;

/** @typedef {Api["Route"]} Route */

/**
 * @param {string} mapId @param {Api["Query"][]} queries
 * @param {{radius: number} & Record<string, unknown>} settings the request's other fields
 * @param {import("../core/api.js").RequestOptions} [options]
 * @returns {Promise<Route[]>}
 */
export async function findRoutes(mapId, queries, settings, options = {}) {
  const body = { queries, ...settings };
  return (await requestJson("POST", `${documentPath("maps", mapId)}/routes`, { ...options, body })).routes;
}

/** @param {Route} route */
export const endOf = ({ points }) => points[points.length - 1];

/** Whether a patrol path goes on from its last point to its first. @param {Json} path */
export const isLoop = (path) => path.mode !== "once" && path.mode !== "ping_pong";
