// The Route tool, which shows the route between two points of the stored map.
import { distance } from "../canvas/geometry.js";
import { paintLink } from "../canvas/paint_terrain.js";
import { PALETTE, withAlpha } from "../canvas/palette.js";
import { DEFAULT_RADIUS, endOf, findRoutes } from "../canvas/routing.js";
import { draftOf } from "../editing/drafts.js";
import { badge, button, checkbox, notice, rounded, section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { AsyncCache } from "./async_cache.js";
import { factList, lengthInput, row } from "./fields.js";
import { PIN_PIXELS } from "./handles.js";
import { paintPin } from "./pin.js";
import { snap, vectorAt } from "./snapping.js";
import { state, viewport } from "./state.js";

/** @typedef {import("./model.js").EditorScene} EditorScene */

const MAX_CLOSABLE_LINKS = 50;

/** @type {AsyncCache<import("../canvas/routing.js").Route[]>} */
const routes = new AsyncCache();
let radius = DEFAULT_RADIUS;
/** @type {{mapId: string, ends: Vector[], closed: Set<string>}} */
let query = { mapId: "", ends: [], closed: new Set() };
/** This is part of the cache key, so that the previous query's route is never shown for a new query. */
let queryCount = 0;

/** Returns the current query, which is reset when the map changes. @param {EditorScene} scene */
function queryFor({ mapId }) {
  if (query.mapId !== mapId) query = { mapId, ends: [], closed: new Set() };
  return query;
}

/** A link is closed as a door is. @param {EditorScene} scene */
function closableIds({ saved }) {
  return saved ? [...saved.doors, ...saved.links.slice(0, MAX_CLOSABLE_LINKS)].map(({ id }) => id) : [];
}

/** @param {EditorScene} scene */
export function closedDoors(scene) {
  if (scene.tool !== routeTool) return [];
  return closableIds(scene).filter((id) => queryFor(scene).closed.has(id));
}

/** @param {EditorScene} scene */
function resultFor(scene) {
  const { mapId, saved } = scene;
  const [from, to] = queryFor(scene).ends;
  if (!saved || !to) return {};
  const closed = closedDoors(scene);
  const inputs = [saved.revision, from, to, radius, closed];
  const ask = () => findRoutes(mapId, [{ from, to }], { radius, closed_doors: closed });
  const { value, failure } = routes.get(`${mapId} ${queryCount}`, inputs, ask);
  return { route: value?.[0], failure };
}

/** @param {EditorScene} scene */
function resultView(scene) {
  const { route, failure } = resultFor(scene);
  if (failure) return notice("bad", failure);
  if (!route) return h("p.muted", "Click where it starts, and then where it ends.");
  const isComplete = route.status === "complete";
  return [
    h(
      "div.row.route-result",
      { role: "status" },
      h("strong", rounded(route.length)),
      h("span.muted.grow", "units long"),
      badge(route.status, isComplete ? "good" : "warn"),
    ),
    factList([
      ["cost", route.cost !== undefined && rounded(route.cost)],
      ["links", route.links?.join(", ")],
    ]),
    !isComplete && h("p.muted", "The goal cannot be reached. The route ends as near as this body can get."),
  ];
}

/** @param {EditorScene} scene */
function panel(scene) {
  const { mapId, saved } = scene;
  if (!saved) return section("Route", null, notice("info", "Routes need a saved map."));
  const { ends, closed } = queryFor(scene);
  const radiusInput = lengthInput("Route radius", radius, (value) => (radius = value));
  const doors = closableIds(scene).map((id) =>
    checkbox(id, closed.has(id), (isOn) => (isOn ? closed.add(id) : closed.delete(id))),
  );
  return section(
    "Route",
    ends.length > 0 && button("Clear", () => (query.ends = []), { look: "quiet" }),
    draftOf("maps", mapId)?.isChanged &&
      notice("warn", `This is the route on the saved map. Your changes to ${mapId} count once you save them.`),
    resultView(scene),
    row("radius", radiusInput),
    doors.length > 0 && row("closed doors", h("div.door-list", doors)),
  );
}

/** @param {EditorScene} scene */
function paint(scene) {
  const { level } = scene;
  const ends = queryFor(scene).ends.map((end) => level.ground(end));
  const { route } = resultFor(scene);
  if (ends.length === 1 && state.cursor) {
    viewport.path([ends[0], snap(state.cursor)]);
    viewport.stroke(withAlpha(PALETTE.route, 0.6), 1, [4, 5]);
  }
  if (route) {
    viewport.path(route.points.map((point) => level.ground(point)));
    viewport.stroke(withAlpha(PALETTE.route, 0.16), Math.max(2 * radius * viewport.zoom, 1));
    viewport.stroke(PALETTE.route, 2);
    for (const link of scene.saved?.links ?? [])
      if (route.links?.includes(link.id)) paintLink(viewport, link, PALETTE.link, 3);
  }
  const isShort = route?.status === "partial";
  if (route && isShort) {
    const stop = level.ground(endOf(route));
    viewport.path([stop, ends[1]]);
    viewport.stroke(PALETTE.enemy, 1.5, [4, 5]);
    viewport.circle(stop, 3.5);
    viewport.fill(PALETTE.enemy);
  }
  ends.forEach((end, i) => paintPin(end, "AB"[i], i === 1 && isShort ? PALETTE.enemy : PALETTE.route));
  if (route) viewport.label(`${rounded(route.length)} · ${route.status}`, ends[1], 23);
}

/** Returns the index of the route's end at a point, or -1. @param {EditorScene} scene @param {Point} point */
function endNear(scene, point) {
  const { ends } = queryFor(scene);
  return ends.findLastIndex((end) => distance(scene.level.ground(end), point) * viewport.zoom <= PIN_PIXELS + 2);
}

/** @type {import("./model.js").Tool} */
export const routeTool = {
  label: "Route",
  icon: "route",
  key: "r",
  hint: (scene) =>
    ["Click where the route starts.", "Click where it ends.", "Drag either end, or click to start another."][
      queryFor(scene).ends.length
    ],
  press(scene, point) {
    const { saved } = scene;
    if (!saved) return;
    const { ends } = queryFor(scene);
    /** @param {Point} to @param {Vector | undefined} near */
    const endAt = (to, near) => vectorAt(saved, snap(to), near);
    let index = endNear(scene, point);
    if (index < 0) {
      if (ends.length === 2) ends.length = 0;
      if (ends.length === 0) queryCount++;
      index = ends.push(endAt(point, ends[0])) - 1;
    }
    return { move: (to) => (ends[index] = endAt(to, ends[index])) };
  },
  grabs: (scene, point) => endNear(scene, point) >= 0,
  paint,
  panel,
};
