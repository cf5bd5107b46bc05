// The editor of JSON maps: their outline, obstacles, doors, areas, links and markers.
import { lerp, segmentsOf } from "../canvas/geometry.js";
import { kindColour, PALETTE, withAlpha } from "../canvas/palette.js";
import { asArray, childPointer, isObject, textOr } from "../core/json.js";
import { field, form } from "../editing/form.js";
import { faultsView } from "../editing/inputs.js";
import { section, segments } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { onShapeTypeKey, polygonTool, rectangleTool, shapeTypeChooser } from "./drawing.js";
import { itemRef, row } from "./fields.js";
import { markerObjects, markerTool } from "./markers.js";
import { cornerOf, isNonEmptyObject } from "./model.js";
import { obstacleObjects, polygon } from "./shapes.js";
import { state } from "./state.js";
import { summaryPanel } from "./summary.js";

/**
 * @typedef {import("./model.js").SceneObject} SceneObject @typedef {import("./model.js").FieldRef} FieldRef
 * @typedef {import("./model.js").DraftScene} DraftScene
 */

const MAX_LINK_FORMS = 50;
const LEVEL_SETTINGS = ["height", "radius", "climb", "slope", "cell", "drop_height", "jump_distance"];
const NEW_SIZE = { x: 40, y: 30 };
const STYLES = /** @type {const} */ ({
  outline: { icon: "map", colour: PALETTE.wall },
  area: { icon: "rectangle" },
  door: { icon: "door", colour: PALETTE.door, fill: withAlpha(PALETTE.door, 0.3) },
});

/** @param {Json} map @param {import("./model.js").Level} level @returns {SceneObject[]} */
function objectsOf(map, level) {
  const outline = { ...polygon(level, "/bounds", map.bounds, "Outline", "/bounds"), ...STYLES.outline };
  const areas = asArray(map.areas).map((area, i) => {
    const [kind, name] = [textOr(area?.kind), `Area ${i + 1}`];
    const shape = polygon(level, childPointer("/areas", i), area?.points, name);
    const colour = kindColour(kind);
    return {
      ...shape,
      ...STYLES.area,
      colour,
      fill: withAlpha(colour, 0.22),
      caption: kind,
      detail: kind || shape.detail,
    };
  });
  const doors = asArray(map.doors).map((door, i) => {
    const name = textOr(door?.id, "No id");
    return { ...polygon(level, childPointer("/doors", i), door?.points, name), ...STYLES.door, caption: name };
  });
  return [
    ...(outline.points.length > 0 ? [outline] : []),
    ...areas,
    ...obstacleObjects(map, level),
    ...doors,
    ...markerObjects(map, "marker", level),
  ];
}

/** Returns a copy with y and z swapped in every vector, and in `up`. @param {Json} value @returns {Json} */
function swapYZ(value) {
  if (Array.isArray(value)) return value.map(swapYZ);
  if (!isObject(value)) return value;
  const other = (/** @type {string} */ key) => (key === "y" ? "z" : key === "z" ? "y" : key);
  /** A legend's keys are a grid's characters, and "+y" and "-y" are right on both planes. @param {string} key @param {Json} item */
  const swapped = (key, item) =>
    key === "legend" ? item : key === "up" ? textOr(item).replace("z", "y") : swapYZ(item);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [other(key), swapped(key, item)]));
}

/** Changing the plane also swaps the shapes' axes, or the shapes would end up vertical. @param {DraftScene} scene */
function planeChooser({ draft, level }) {
  const options = ["xy", "xz"].map((value) => ({ value, label: value }));
  /** @param {string} plane */
  const choose = (plane) =>
    plane !== draft.value.plane &&
    draft.set("", { ...(plane === level.summary.plane ? draft.value : swapYZ(draft.value)), plane });
  return row("plane", segments("Plane", options, draft.value.plane, choose));
}

/**
 * Shows the settings of a grid, a navmesh or a raw level, but not its rows or triangles.
 * @param {FieldRef} root @param {string} name @param {string[]} names
 */
function floorPanel(root, name, names) {
  if (!isNonEmptyObject(root.draft.value[name])) return null;
  const schema = root.schema.field(name);
  const fields = names.map((key) =>
    field({ ...root, pointer: childPointer("", name, key), schema: schema.field(key) }),
  );
  return section(name, null, fields);
}

/** @param {FieldRef} root */
function linksPanel(root) {
  const { draft, schema } = root;
  const { length } = asArray(draft.value.links);
  if (length <= MAX_LINK_FORMS)
    return h("div.section", field({ ...root, pointer: "/links", schema: schema.field("links") }));
  return section(
    "Links",
    null,
    h("p.muted", `Edit these ${length} in the JSON view.`),
    faultsView(draft.faultsWithin("/links")),
  );
}

/** @param {DraftScene} scene @param {FieldRef} root @param {SceneObject} object */
function objectPanel({ draft }, root, object) {
  const { pointer, corners = "" } = object;
  if (object.facing) return form(itemRef(root, pointer));
  const ref = pointer === corners ? undefined : itemRef(root, pointer);
  const names = ref?.schema.fieldNames.filter((name) => name !== "points");
  const corner = cornerOf(object, state.selection);
  const cornerRef = { ...itemRef(root, "/bounds"), pointer: state.selection };
  const inCorner = corner < 0 ? [] : draft.faultsWithin(state.selection);
  return [
    faultsView(draft.faultsWithin(corners).filter((fault) => !inCorner.includes(fault))),
    ref && form(ref, names),
    corner >= 0 && field(cornerRef, `corner ${corner + 1}`),
  ];
}

/** @type {import("./model.js").DocumentEditor} */
export const maps = {
  noun: "map",
  icon: "map",
  objectsTitle: "Shapes and markers",
  whenEmpty: "It has no obstacles or doors yet. Press B to draw a rectangle, or P to draw a polygon.",
  fields: [
    "description",
    "up",
    "links",
    "grid/cell",
    "grid/origin",
    "grid/legend",
    "navmesh/max_step",
    ...LEVEL_SETTINGS.map((name) => `level/${name}`),
  ],
  tools: [rectangleTool, polygonTool, markerTool("marker", "Place a marker")],
  blank(shown) {
    const [plane, secondAxis] = shown?.level.secondAxis === "y" ? ["xy", "y"] : ["xz", "z"];
    const { x, y } = NEW_SIZE;
    return { plane, bounds: [0, x, x, 0].map((x, i) => ({ x, [secondAxis]: i < 2 ? 0 : y })) };
  },
  mapOf: (id) => id,
  objectsOf,
  insertionPoints({ selected }) {
    const { corners = "", points = [] } = selected?.corners ? selected : {};
    return segmentsOf(points).map(({ from, to }, i) => ({ list: corners, index: i + 1, point: lerp(from, to, 0.5) }));
  },
  toolOptions: shapeTypeChooser,
  onKey: onShapeTypeKey,
  objectPanel,
  panel: (scene, ref) => [
    summaryPanel(scene),
    section("Map", null, planeChooser(scene), form(ref, ["description", "up"])),
    floorPanel(ref, "grid", ["cell", "origin", "legend"]),
    floorPanel(ref, "navmesh", ["max_step"]),
    floorPanel(ref, "level", LEVEL_SETTINGS),
    linksPanel(ref),
  ],
};
