// Short summaries of a node, for the tree and the graph.
import { isObject, isOmitted } from "../core/json.js";
import { textOf } from "../editing/inputs.js";
import { h } from "../ui/dom.js";
import { typeNameOf } from "./branches.js";

/** @typedef {import("./node_types.js").NodeTypes} NodeTypes */

const SHOWN_APART = ["do", "name", "when", "children", "transitions", "any_state"];

/** @param {NodeTypes} types @param {Json} node */
export const typeLabel = (types, node) =>
  h("code.type-label.clip", { class: types.colourClass(node) }, typeNameOf({ node }));

/** @param {string} name @param {Json} value */
function shortText(name, value) {
  if (name === "claim" && isObject(value))
    return `${textOf(value.name)} ×${textOf(value.max) || 1}${isOmitted(value.on) ? "" : ` on ${textOf(value.on)}`}`;
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  if (!isObject(value)) return textOf(value);
  return Object.entries(value)
    .map(([key, part]) => `${key} ${textOf(part)}`)
    .join(", ");
}

/**
 * Lists the fields that a node sets, starting with its type's own fields. A field that is `true` has no text.
 * @param {NodeTypes} types @param {Json} node
 */
export function settingsOf(types, node) {
  if (!isObject(node)) return [];
  return [...new Set([...(types.of(node)?.ownFields ?? []), ...Object.keys(node)])]
    .filter((name) => !SHOWN_APART.includes(name) && !isOmitted(node[name]))
    .map((name) => ({ name, text: node[name] === true ? "" : shortText(name, node[name]) }));
}
