// Every mistake that the dry run found. Each leads to its place.
import { isWithin, keysOf } from "../core/json.js";
import { focusField } from "../editing/focus.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { branchAt, lineOf, ROOT, titleOf } from "./branches.js";
import { reveal } from "./focus.js";

/** @typedef {import("./editor.js").Editor} Editor */

const MOST_STEPS = 4;

/** By names, with lists counted from 1 as the forms count them. @param {Editor} editor @param {string} pointer */
function placeInWords({ root }, pointer) {
  const branch = isWithin(pointer, ROOT) ? branchAt(root, pointer) : undefined;
  const nodes = branch ? lineOf(branch).reverse().map(titleOf) : [];
  const keys = keysOf(pointer.slice(branch?.pointer.length)).map((key) => (/^\d+$/.test(key) ? Number(key) + 1 : key));
  return [...nodes.slice(nodes.length > 1 ? 1 : 0), ...keys].slice(-MOST_STEPS).join(" › ") || "monster";
}

/** @param {Editor} editor */
export function mistakesView(editor) {
  const items = editor.draft.faults.map(({ pointer, column, detail }) => {
    const onclick = async () => {
      await reveal(editor, pointer);
      await focusField(pointer, { column });
    };
    const place = h("span.clip.muted", { title: pointer }, placeInWords(editor, pointer));
    return h("button.item", { type: "button", onclick }, icon("warning"), h("span.grow", null, detail), place);
  });
  return items.length > 0 && h("nav.mistakes", { key: "mistakes", "aria-label": "Mistakes" }, items);
}
