// Makes the tools that add one item to a document's list with a click.
import { asArray } from "../core/json.js";
import { append } from "./edits.js";
import { snap, vectorAt } from "./snapping.js";
import { resetTool } from "./state.js";

/**
 * @param {Pick<import("./model.js").Tool, "label" | "icon" | "key">} look @param {string} noun the list's name, less its s
 * @param {(others: Json[], position: Vector) => Json} itemAt @returns {import("./model.js").Tool}
 */
export function placingTool(look, noun, itemAt) {
  return {
    ...look,
    hint: () => `Click where the ${noun} goes.`,
    press(scene, point) {
      const list = `/${noun}s`;
      append(scene, list, itemAt(asArray(scene.draft.get(list)), vectorAt(scene.level, snap(point))));
      resetTool();
    },
  };
}
