// The first thing that is wrong with each thing.
import { thingAt } from "./model.js";
import { hasDraft } from "./scene.js";

/** By the thing's pointer. @param {import("./model.js").Scene} scene */
export function troublesOf(scene) {
  /** @type {Map<string, {tone: "bad" | "warn", text: string}>} */
  const troubles = new Map();
  if (!hasDraft(scene)) return troubles;
  for (const [pointer, text] of scene.editor.warnings?.(scene) ?? []) troubles.set(pointer, { tone: "warn", text });
  for (const fault of scene.draft.faults.toReversed()) {
    const thing = thingAt(scene.things, fault.pointer);
    if (thing) troubles.set(thing.pointer, { tone: "bad", text: fault.detail });
  }
  return troubles;
}
