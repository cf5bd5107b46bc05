// The scene objects for a map's markers and an encounter's objects, which have the same fields.
import { PALETTE } from "../canvas/palette.js";
import { asArray, childPointer, textOr } from "../core/json.js";
import { placingTool } from "./placing_tool.js";
import { facingOf, freeId } from "./model.js";

/** @typedef {"marker" | "object"} Noun */

/** @param {Json} document @param {Noun} noun @param {import("./model.js").Level} level @returns {import("./model.js").SceneObject[]} */
export function markerObjects(document, noun, level) {
  return asArray(document[`${noun}s`]).map((marker, i) => {
    const [pointer, name] = [childPointer(`/${noun}s`, i), textOr(marker?.id, "No id")];
    return {
      pointer,
      name,
      detail: asArray(marker?.tags).join(", ") || noun,
      icon: "marker",
      colour: PALETTE.marker,
      points: [level.ground(marker?.position)],
      position: childPointer(pointer, "position"),
      facing: facingOf(marker, pointer, level),
      pinText: noun[0].toUpperCase(),
      caption: name,
    };
  });
}

/** A new marker has the tags of the last, since they are often placed in runs. @param {Noun} noun @param {string} label */
export function markerTool(noun, label) {
  return placingTool({ label, icon: "marker", key: noun[0] }, noun, (others, position) => ({
    id: freeId(others, noun),
    position,
    ...(others.at(-1)?.tags && { tags: others.at(-1).tags }),
  }));
}
