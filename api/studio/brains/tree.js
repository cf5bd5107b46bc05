// The tree view, which shows a brain as an outline.
import { asArray, isOmitted } from "../core/json.js";
import { textOf } from "../editing/inputs.js";
import { badge } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { indexOf, nameOf, subtree, titleOf } from "./branches.js";
import { moveCommands, nodeCommands } from "./commands.js";
import { focusSelection } from "./focus.js";
import { settingsOf, typeLabel } from "./summary.js";
import { commandButton, hintsView, labelledButton, runKey, toolbarView } from "./toolbar.js";
import { dragClasses, dragRow } from "./tree_drag.js";

/**
 * @typedef {import("./branches.js").Branch} Branch
 * @typedef {import("./editor.js").BrainEditor} BrainEditor
 * @typedef {{editor: BrainEditor, selected: Branch, faults: Map<Branch, Fault[]>}} TreeContext
 */

const HINTS = { "↑ ↓": "select", "← →": "fold", "Alt+arrows": "move", A: "add", D: "duplicate", Enter: "edit" };

/** @param {BrainEditor} editor @param {Branch} branch */
const isOpen = (editor, branch) => branch.children.length > 0 && !editor.viewState.folded.has(branch.pointer);

/** @param {BrainEditor} editor @param {Branch} branch */
function toggle({ viewState }, { pointer }) {
  if (!viewState.folded.delete(pointer)) viewState.folded.add(pointer);
}

/** @param {BrainEditor} editor */
function navigationCommands(editor) {
  const { branch } = editor;
  /** @param {Branch} top @returns {Branch[]} */
  const shownFrom = (top) => [top, ...(isOpen(editor, top) ? top.children.flatMap(shownFrom) : [])];
  const shown = shownFrom(editor.root);
  /** @param {Branch | undefined} to */
  const goTo = (to) => to && (() => (editor.select(to.pointer), focusSelection()));
  const fold = branch.children.length > 0 && (() => toggle(editor, branch));
  return [
    { keys: ["↑"], run: goTo(shown[shown.indexOf(branch) - 1]) },
    { keys: ["↓"], run: goTo(shown[shown.indexOf(branch) + 1]) },
    { keys: ["Home"], run: goTo(shown[0]) },
    { keys: ["End"], run: goTo(shown.at(-1)) },
    { keys: ["←"], run: isOpen(editor, branch) ? fold : goTo(branch.parent) },
    { keys: ["→"], run: isOpen(editor, branch) ? goTo(branch.children[0]) : fold },
  ];
}

/** @param {Json} condition */
function conditionView(condition) {
  if (isOmitted(condition)) return null;
  return h("span.when.muted", { title: textOf(condition) }, "when ", h("code", textOf(condition)));
}

/** @param {Json} transitions @param {string} lead */
function transitionLines(transitions, lead) {
  return asArray(transitions).map((transition) =>
    h(
      "div.row.muted.node-line",
      icon("right"),
      h("span.clip", lead, h("b", textOf(transition?.to))),
      conditionView(transition?.when),
    ),
  );
}

/** @param {TreeContext} context @param {Branch} branch */
function rowView({ editor, faults }, branch) {
  const { node, parent, pointer } = branch;
  const hidden = isOpen(editor, branch) ? [] : subtree(branch).slice(1);
  const hasFault = [branch, ...hidden].some((part) => faults.has(part));
  const settings = settingsOf(editor.types, node).map(({ name, text }) =>
    h("span.setting.muted.clip", { title: text }, name, text && [" ", h("code", text)]),
  );
  const onpointerdown = (/** @type {PointerEvent} */ event) => {
    editor.select(pointer);
    if (parent) dragRow(editor, branch, event);
  };
  const head = h(
    "div.row.node-head",
    typeLabel(editor.types, node),
    nameOf(branch) && h("b.clip", nameOf(branch)),
    editor.types.isMachine(parent?.node) && indexOf(branch) === 0 && badge("start", "good"),
    conditionView(node?.when),
    settings,
    hidden.length > 0 && badge(`+${hidden.length}`),
  );
  return h(
    "div.node-row",
    { "data-node": pointer, class: [{ faulty: hasFault }, dragClasses(branch)], onpointerdown },
    branch.children.length > 0
      ? h("span.disclosure", { onclick: () => toggle(editor, branch) }, icon("chevron"))
      : h("span.leaf"),
    h(
      "div.grow",
      { id: `about${pointer}` },
      head,
      transitionLines(node?.any_state, "from any state to "),
      transitionLines(node?.transitions, "to "),
      faults.get(branch)?.map((fault) => h("p.fault", fault.detail)),
    ),
    hasFault && h("span.fault-mark", { role: "img", "aria-label": "has a mistake" }, icon("warning")),
  );
}

/** @param {TreeContext} context @param {Branch} branch @returns {View} */
function itemView(context, branch) {
  const { editor, selected } = context;
  const props = {
    key: branch.pointer,
    role: "treeitem",
    tabindex: branch === selected ? 0 : -1,
    "aria-label": titleOf(branch),
    "aria-describedby": `about${branch.pointer}`,
    "aria-selected": branch === selected,
    "aria-expanded": branch.children.length > 0 ? isOpen(editor, branch) : undefined,
  };
  const children = isOpen(editor, branch) && branch.children.map((child) => itemView(context, child));
  return h("li", props, rowView(context, branch), children && h("ul", { role: "group" }, children));
}

/** @param {BrainEditor} editor */
export function treeView(editor) {
  const { add, retype, wrap, unwrap, duplicate, remove } = nodeCommands(editor);
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    runKey(event, [...navigationCommands(editor), ...moveCommands(editor), ...Object.values(nodeCommands(editor))]);
  const context = { editor, selected: editor.branch, faults: editor.faultsByBranch };
  return [
    toolbarView(
      labelledButton(add),
      moveCommands(editor).map(commandButton),
      [retype, wrap, unwrap].map(commandButton),
      [duplicate, remove].map(commandButton),
    ),
    h(
      "div.scroll.brain-view",
      { key: `tree/${editor.draft.id}` },
      h("ul.brain-tree", { role: "tree", "aria-label": "Brain", onkeydown }, itemView(context, editor.root)),
    ),
    hintsView(HINTS),
  ];
}
