// The editor of patrol paths. A path names no map, so the user chooses the map to show it on.
import { pointAlong, segmentsOf } from "../canvas/geometry.js";
import { PALETTE, withAlpha } from "../canvas/palette.js";
import { DEFAULT_RADIUS, isLoop } from "../canvas/routing.js";
import { idsOf } from "../core/catalog.js";
import { asArray, childPointer, numberOr } from "../core/json.js";
import { form } from "../editing/form.js";
import { notice, pluralize, rounded, section, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { AsyncCache } from "./async_cache.js";
import { append } from "./edits.js";
import { itemRef, jumpLink, lengthInput, row } from "./fields.js";
import { facingOf } from "./model.js";
import { usesOf } from "./path_usage.js";
import { findPatrolRoute } from "./patrol_route.js";
import { snap, vectorAt } from "./snapping.js";
import { state, viewport } from "./state.js";

/** @typedef {import("./model.js").DraftScene} DraftScene */

const FIELDS = ["mode", "start", "wait", "arrive", "description"];

/** The map and body radius that the user chose for each path. @type {Map<string, {map?: string, radius?: number}>} */
const choices = new Map();
/** @type {AsyncCache<import("./patrol_route.js").PatrolRoute>} */
const routes = new AsyncCache();

/** @param {string} id @param {{map?: string, radius?: number}} choice */
const choose = (id, choice) => choices.set(id, { ...choices.get(id), ...choice });

/** @param {DraftScene} scene */
function radiusOf({ draft, mapId }) {
  return choices.get(draft.id)?.radius ?? usesOf(draft.id)?.find((use) => use.map === mapId)?.radius ?? DEFAULT_RADIUS;
}

/** @param {DraftScene} scene */
function routeOf(scene) {
  const { draft, saved } = scene;
  const { value: path, id } = draft;
  const [count, radius] = [asArray(path.points).length, radiusOf(scene)];
  if (!saved || count === 0) return {};
  const inputs = [saved.revision, path.points, path.arrive, radius];
  return routes.get(`${id} ${saved.id} ${count} ${isLoop(path)}`, inputs, () => findPatrolRoute(saved, path, radius));
}

/**
 * Returns each leg's route, or straight lines while the routes are loading or there is no map.
 * @param {DraftScene} scene
 */
function legsOf(scene) {
  const points = scene.objects.map((object) => object.points[0]);
  if (points.length < 2) return [];
  return routeOf(scene).value?.legs ?? segmentsOf(points, isLoop(scene.draft.value)).map(({ from, to }) => [from, to]);
}

/** @param {DraftScene} scene */
function paint(scene) {
  const route = routeOf(scene).value;
  for (const leg of legsOf(scene)) {
    viewport.path(leg);
    if (route) viewport.stroke(withAlpha(PALETTE.path, 0.13), Math.max(2 * radiusOf(scene) * viewport.zoom, 1));
    viewport.stroke(PALETTE.path, 1.75, route ? [] : [4, 5]);
  }
  for (const [i, nearest] of route?.unreachable ?? []) {
    viewport.path([nearest, scene.objects[i].points[0]]);
    viewport.stroke(PALETTE.accent, 1.5, [3, 5]);
  }
}

/** @param {DraftScene} scene */
function routePanel(scene) {
  const { draft, mapId, saved } = scene;
  const { value: route, failure } = routeOf(scene);
  const unreachable = [...(route?.unreachable.keys() ?? [])].map((i) => i + 1);

  const radiusInput = lengthInput("Body radius", radiusOf(scene), (radius) => choose(draft.id, { radius }));
  const length = route && `${rounded(route.length, 1)} units, ${pluralize(route.legs.length, "leg")}`;
  return section(
    "Walk",
    saved && jumpLink("Open the map", "map", "world", "maps", mapId),
    !saved && h("p.muted", "Choose a map, above the canvas, to see the way that agents walk."),
    saved && [row("body radius", radiusInput), length && row("length", h("span.route-length", length))],
    saved && draft.value.mode === "random" && h("p.muted", "It is drawn in order, but walked at random."),
    failure && notice("bad", failure),
    unreachable.length > 0 &&
      notice("warn", `Out of reach: ${unreachable.length > 1 ? "points" : "point"} ${unreachable.join(", ")}.`),
    usesOf(draft.id)?.map(({ encounter }) =>
      jumpLink(`Used in ${encounter}`, "group", "world", "encounters", encounter),
    ),
  );
}

/** @param {DraftScene} scene */
function mapChooser({ draft, mapId }) {
  const maps = [{ value: "", label: "no map" }, ...idsOf("maps")];
  const chooser = select("Map to show it on", maps, mapId, (map) => choose(draft.id, { map }));
  return h("label.row.muted.map-chooser", "Shown on", chooser);
}

/** @type {import("./model.js").Tool} */
const pointTool = {
  label: "Add points",
  icon: "path",
  key: "p",
  hint: ({ objects }) => [`Click to add point ${objects.length + 1}. `, h("kbd", "Esc"), " stops."],
  press(scene, point) {
    append(scene, "/points", vectorAt(scene.level, snap(point), asArray(scene.draft.value.points).at(-1)));
  },
  paint({ objects }) {
    if (!state.cursor || objects.length === 0) return;
    viewport.path([objects[objects.length - 1].points[0], snap(state.cursor)]);
    viewport.stroke(withAlpha(PALETTE.path, 0.7), 1, [4, 5]);
  },
};

/** @type {import("./model.js").DocumentEditor} */
export const paths = {
  noun: "path",
  icon: "path",
  objectsTitle: "Points",
  whenEmpty: "It has no points yet. Press P, and click the map.",
  fields: FIELDS,
  tools: [pointTool],
  blank: () => ({ points: [] }),
  onCreate: (id, shown) => choices.set(id, { map: shown?.saved?.id }),
  mapOf(id) {
    const uses = usesOf(id);
    return choices.get(id)?.map ?? (uses && (uses[0]?.map ?? ""));
  },
  objectsOf: (value, level) =>
    asArray(value.points).map((vector, i) => {
      const point = level.ground(vector);
      const wait = numberOr(vector?.wait) > 0 ? `wait ${vector.wait} s` : "";
      return {
        pointer: childPointer("/points", i),
        name: `Point ${i + 1}`,
        detail: [wait, `${rounded(point.x)}, ${rounded(point.y)}`].filter(Boolean).join(" · "),
        icon: "path",
        colour: PALETTE.path,
        points: [point],
        position: childPointer("/points", i),
        facing: facingOf(vector, childPointer("/points", i), level),
        pinText: String(i + 1),
        caption: wait,
      };
    }),
  insertionPoints: (scene) =>
    legsOf(scene).map((leg, i) => ({ list: "/points", index: i + 1, point: pointAlong(leg, 0.5) })),
  warnings: (scene) =>
    new Map(
      [...(routeOf(scene).value?.unreachable.keys() ?? [])].map((i) => [childPointer("/points", i), "Out of reach"]),
    ),
  paint,
  panel: (scene, ref) => [section("Path", null, form(ref, FIELDS)), routePanel(scene)],
  toolOptions: mapChooser,
  objectPanel: ({ level }, root, object) =>
    form(itemRef(root, object.pointer), ["x", level.secondAxis, level.up, "wait", "facing"]),
};
