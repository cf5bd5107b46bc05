// The editor of encounters: groups, targets and obstacles on a map.
import { navigate } from "../app/router.js";
import { PALETTE, withAlpha } from "../canvas/palette.js";
import { idsOf, listingOf } from "../core/catalog.js";
import { asArray, childPointer, isWithin, numberOr, textOr } from "../core/json.js";
import { form } from "../editing/form.js";
import { faultsView } from "../editing/inputs.js";
import { saveDraft } from "../editing/toolbar.js";
import { button, section } from "../ui/controls.js";
import { itemRef, jumpLink, withChoices } from "./fields.js";
import { markerObjects, markerTool } from "./markers.js";
import { facingOf, freeId } from "./model.js";
import { patrolsOf } from "./path_usage.js";
import { placingTool } from "./placing_tool.js";
import { obstacleObjects } from "./shapes.js";
import { viewport } from "./state.js";

/**
 * @typedef {import("./model.js").SceneObject} SceneObject @typedef {import("./model.js").Level} Level
 * @typedef {import("./model.js").Draft} Draft @typedef {import("./model.js").DraftScene} DraftScene
 */

const FIELDS = ["map", "description", "closed_doors", "locked_doors", "relations"];

/** @param {Json} group @param {string} pointer @param {Level} level @returns {SceneObject} */
function groupObject(group, pointer, level) {
  const [name, count] = [textOr(group?.monster, "No monster"), numberOr(group?.count, 1)];
  return {
    pointer,
    name,
    detail: [`× ${count}`, textOr(group?.team), textOr(group?.path)].filter(Boolean).join(" · "),
    icon: "group",
    colour: PALETTE.enemy,
    points: [level.ground(group?.position)],
    position: childPointer(pointer, "position"),
    facing: facingOf(group, pointer, level),
    pinText: String(count),
    caption: name,
    ring: { pointer: childPointer(pointer, "spread"), radius: Math.max(numberOr(group?.spread), 0) },
  };
}

/** @param {Json} target @param {string} pointer @param {Level} level @returns {SceneObject} */
function targetObject(target, pointer, level) {
  const name = textOr(target?.id, "No id");
  return {
    pointer,
    name,
    detail: "target",
    icon: "target",
    colour: PALETTE.player,
    points: [level.ground(target?.position)],
    position: childPointer(pointer, "position"),
    facing: facingOf(target, pointer, level),
    pinText: "T",
    caption: name,
  };
}

/** The completions for the id of a door, or for a team in a relation. @param {DraftScene} scene @param {string} pointer */
function suggestions({ saved, draft }, pointer) {
  if (pointer.includes("_doors/")) return saved && [...saved.doors, ...saved.links].map(({ id }) => id);
  if (!/\/team(s\/\d+)?$/.test(pointer)) return;
  const teamsOf = (/** @type {Json} */ list, /** @type {string} */ usual) =>
    asArray(list).map((item) => textOr(item?.team, usual));
  return [...new Set([...teamsOf(draft.value.targets, "players"), ...teamsOf(draft.value.groups, "monsters")])];
}

/** Saves the draft first, since the Play tab uses only stored documents. @param {Draft} draft */
async function play(draft) {
  await saveDraft(draft);
  if (!draft.isChanged) navigate("play", draft.id);
}

/** @param {DraftScene} scene */
const selectedPatrol = (scene) =>
  patrolsOf(scene).find((_, i) => childPointer("/groups", i) === scene.selected?.pointer);

/** @param {DraftScene} scene */
function paintPatrols(scene) {
  const chosen = selectedPatrol(scene);
  for (const patrol of new Set(patrolsOf(scene))) {
    const colour = withAlpha(PALETTE.path, patrol === chosen ? 1 : 0.5);
    viewport.path(patrol?.legs.flat() ?? []);
    viewport.stroke(colour, patrol === chosen ? 1.75 : 1.25);
    for (const point of asArray(patrol?.path.points)) {
      viewport.circle(scene.level.ground(point), 3.5);
      viewport.fill(colour);
    }
  }
}

/** @type {import("./model.js").DocumentEditor} */
export const encounters = {
  noun: "encounter",
  icon: "group",
  objectsTitle: "Groups and targets",
  whenEmpty: "No one is here yet. Press G to place a group, or T to place a target.",
  fields: FIELDS,
  tools: [
    placingTool({ label: "Place a group", icon: "group", key: "g" }, "group", (others, position) => ({
      monster: textOr(others.at(-1)?.monster, idsOf("monsters")[0]),
      position,
    })),
    placingTool({ label: "Place a target", icon: "target", key: "t" }, "target", (others, position) => ({
      id: freeId(others, "player"),
      position,
      hp: 100,
    })),
    markerTool("object", "Place an object"),
  ],
  blank: (shown) => ({ map: shown?.saved?.id ?? idsOf("maps")[0] ?? "" }),
  mapOf: (_, value) => textOr(value.map),
  objectsOf: (value, level) => [
    ...asArray(value.groups).map((group, i) => groupObject(group, childPointer("/groups", i), level)),
    ...asArray(value.targets).map((target, i) => targetObject(target, childPointer("/targets", i), level)),
    ...markerObjects(value, "object", level),
    ...obstacleObjects(value, level),
  ],
  paint: paintPatrols,
  extraFitPoints: (scene) => patrolsOf(scene).flatMap((patrol) => patrol?.legs.flat() ?? []),
  panel: (scene, ref) =>
    section(
      "Encounter",
      listingOf("maps", scene.mapId) && jumpLink("Open the map", "map", "world", "maps", scene.mapId),
      form({ ...withChoices(ref, { map: idsOf("maps") }), suggest: (pointer) => suggestions(scene, pointer) }, FIELDS),
    ),
  objectPanel(scene, root, object) {
    const ref = itemRef({ ...root, suggest: (pointer) => suggestions(scene, pointer) }, object.pointer);
    if (isWithin(object.pointer, "/objects")) return form(ref);
    if (isWithin(object.pointer, "/obstacles")) {
      const hidden = object.corners ? ["points", "position", "radius"] : ["points"];
      const names = ref.schema.fieldNames.filter((name) => !hidden.includes(name));
      return [faultsView(scene.draft.faultsWithin(childPointer(object.pointer, "points"))), form(ref, names)];
    }
    if (!object.ring) return form(ref, [...new Set(["id", "position", "hp", "radius", ...ref.schema.fieldNames])]);
    const patrol = selectedPatrol(scene);
    return [
      form(withChoices(ref, { monster: idsOf("monsters"), path: idsOf("paths") })),
      patrol && jumpLink(`Open the path ${patrol.id}`, "path", "world", "paths", patrol.id),
      listingOf("monsters", object.name) &&
        jumpLink(`Open the brain of ${object.name}`, "brain", "brains", object.name),
    ];
  },
  actions: (draft) =>
    button(draft.isChanged ? "Save and play" : "Play", () => play(draft), { icon: "play", disabled: draft.isSaving }),
};
