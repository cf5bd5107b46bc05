// Takes the keyboard to a place, once the page shows it.
import { isWithin, parentOf } from "../core/json.js";
import { drawn } from "../ui/dom.js";
import { ROOT } from "./branches.js";

/** @returns {Promise<HTMLElement | null>} */
export async function showSelection() {
  await drawn();
  /** @type {HTMLElement | null} */
  const selected = document.querySelector(".brain-view [tabindex='0']");
  (selected?.querySelector(":scope > .node-row") ?? selected)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  return selected;
}

export async function focusSelection() {
  (await showSelection())?.focus({ preventScroll: true });
}

/** Or the nearest field above it that the inspector has. @param {string} pointer @param {number} [column] */
export async function focusField(pointer, column) {
  await drawn();
  for (let at = pointer; at !== ""; at = parentOf(at)) {
    const field = document.querySelector(`.inspector [data-pointer="${CSS.escape(at)}"]`);
    if (!field) continue;
    const control = field.querySelector("input, textarea, select") ?? field.querySelector("button");
    field.scrollIntoView({ block: "nearest" });
    if (control instanceof HTMLElement) control.focus();
    if (column && (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement))
      control.setSelectionRange(column - 1, column - 1);
    return;
  }
}

/** Shows any place of a monster, in the workspace and the inspector. @param {import("./editor.js").Editor} editor @param {string} pointer */
export async function reveal(editor, pointer) {
  if (isWithin(pointer, ROOT)) editor.select(pointer);
  else editor.panel = "monster";
  await showSelection();
}
