// A state machine as a graph.
import { isObject, isWithin } from "../core/json.js";
import { button, iconButton, placeholder, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { lineOf, titleOf } from "./branches.js";
import { applyEdit } from "./commands.js";
import { graphCommands, walkCommands } from "./graph_commands.js";
import { dragging } from "./graph_drag.js";
import { CARD_WIDTH, frameOf, HEAD_HEIGHT, layOut } from "./graph_layout.js";
import { arrowsOf } from "./graph_routes.js";
import { arrowView, cardView, CELL, startView } from "./graph_shapes.js";
import { hintsView, labelledTool, runKey, tool, toolsView } from "./tools.js";

/**
 * @typedef {import("./editor.js").Editor} Editor
 * @typedef {import("./graph_shapes.js").Scene} Scene
 */

const HINTS = { Arrows: "select", "Shift+arrows": "move", A: "add a state", T: "add a transition", Enter: "edit" };

/** @param {Editor} editor */
function noMachineView(editor) {
  const machine = { do: editor.types.roles.get("transitions") };
  const wrap = () => applyEdit(editor, "Wrap", (edit) => edit.wrap(edit.root, machine));
  return placeholder(
    "graph",
    "This brain has no state machine",
    h(
      "p",
      null,
      "The graph shows a states node, with its states and the transitions between them. Add one anywhere in the tree, or make this whole brain the first state of one.",
    ),
    h(
      "div.row",
      null,
      button("Back to the tree", () => (editor.view = "tree")),
      button("Make it a state machine", wrap, { look: "primary", disabled: !isObject(editor.root.node) }),
    ),
  );
}

/** @param {Editor} editor @param {string} chosen */
function machinePicker(editor, chosen) {
  const options = editor.machines.map((machine) => ({
    value: machine.pointer,
    label: lineOf(machine).reverse().map(titleOf).join(" › "),
  }));
  return options.length > 1 && select("State machine", options, chosen, (pointer) => editor.openMachine(pointer));
}

/** The selection's own come last, to lie on top. @param {Scene} scene */
function arrowViews({ editor, cards, selected }) {
  const arrows = arrowsOf(cards).map((arrow) => ({
    ...arrow,
    isLit: arrow.row.pointer === selected || arrow.from.pointer === selected,
  }));
  return arrows
    .sort((a, b) => Number(a.isLit) - Number(b.isLit))
    .map(({ points, row, isLit }) =>
      arrowView(points, { key: row.pointer, class: { lit: isLit }, onclick: () => editor.select(row.pointer) }),
    );
}

function wireView() {
  if (!dragging?.wire) return null;
  const { from, end } = dragging.wire;
  return arrowView([{ x: from.x + CARD_WIDTH - 1.35, y: from.y + HEAD_HEIGHT / 2 }, end], { class: "lit wire" });
}

/** @param {Scene} scene */
function pictureView(scene) {
  const { cards } = scene;
  const { x, y, width, height } = dragging?.frame ?? frameOf(cards);
  const props = {
    role: "group",
    "aria-label": "States",
    viewBox: [x, y, width, height].map((cells) => cells * CELL).join(" "),
    style: { "--width": `${width * CELL}px`, "--ratio": String(width / height) },
  };
  return h(
    "svg.state-graph",
    props,
    h(
      "g",
      null,
      cards.map((card) => cardView(scene, card)),
    ),
    h("g", { "aria-hidden": true }, arrowViews(scene)),
    h("g", { "aria-hidden": true }, cards[0].state && startView(cards[0]), wireView()),
  );
}

/** @param {Editor} editor */
export function graphView(editor) {
  const { machine } = editor;
  if (!machine) return noMachineView(editor);
  const { cells, selection } = editor.outlook;
  const cards = layOut(machine, cells);
  const card = cards.find(({ pointer }) => isWithin(selection, pointer));
  const scene = {
    editor,
    cards,
    selected: card && (card.rows.find((row) => row.pointer === editor.transition) ?? card).pointer,
  };
  const { adding, ofSelection, unseen } = graphCommands(editor, machine, card);
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    runKey(event, [...adding, ...ofSelection, ...unseen, ...walkCommands(editor, cards, card)]);
  const onpointerdown = (/** @type {Event} */ { target }) =>
    target instanceof Element && !target.closest(".card, .arrow") && editor.select(machine.pointer);
  const tidy = () => cards.forEach(({ pointer }) => cells.delete(pointer));
  const isTidy = !cards.some(({ pointer }) => cells.has(pointer));
  return [
    toolsView(
      adding.map((command) => labelledTool(command)),
      ofSelection.map(tool),
      iconButton("fit", "Tidy the layout", tidy, { disabled: isTidy }),
      machinePicker(editor, machine.pointer),
    ),
    h(
      "div.scroll.brain-view.graph-ground",
      { key: `graph/${editor.draft.id}`, tabindex: -1, onkeydown },
      h("div", { onpointerdown }, pictureView(scene)),
    ),
    hintsView(HINTS),
  ];
}
