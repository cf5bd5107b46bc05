// Dragging in the graph. A card moves, but a drag that ends on another state makes a transition to it.
import { nameOf } from "./branches.js";
import { followDrag } from "./drag.js";
import { addTransition } from "./graph_commands.js";
import { covers, frameOf } from "./graph_layout.js";

/** @typedef {import("./graph_layout.js").Card} Card */

/** The frame stands still meanwhile, or the ground would slide under the pointer.
 * @type {{frame: ReturnType<typeof frameOf>, wire?: {from: Card, end: Point, target?: Card}} | undefined} */
export let dragging;

/**
 * @param {import("./editor.js").Editor} editor @param {Card[]} cards @param {Card} card
 * @param {PointerEvent} press @param {boolean} isWire it began on the card's handle, so the card stays
 */
export function dragCard(editor, cards, card, press, isWire) {
  const svg = /** @type {Element} */ (press.target).closest(".state-graph");
  if (!svg) return;
  const frame = frameOf(cards);
  const { root } = editor;
  const { cells } = editor.outlook;
  const before = cells.get(card.pointer);
  const putBack = () => (before ? cells.set(card.pointer, before) : cells.delete(card.pointer));
  const cellAt = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { left, top, width } = svg.getBoundingClientRect();
    return {
      x: frame.x + ((clientX - left) * frame.width) / width,
      y: frame.y + ((clientY - top) * frame.width) / width,
    };
  };
  const start = cellAt(press);
  const move = (/** @type {PointerEvent} */ event) => {
    const end = cellAt(event);
    const target = cards.findLast(
      (other) => other !== card && other.state && nameOf(other.state) && covers(other, end),
    );
    dragging = { frame, wire: isWire || target ? { from: card, end, target } : undefined };
    if (dragging.wire) putBack();
    else cells.set(card.pointer, { x: Math.round(card.x + end.x - start.x), y: Math.round(card.y + end.y - start.y) });
  };
  followDrag(press, move, (isDropped) => {
    const state = dragging?.wire?.target?.state;
    dragging = undefined;
    if (!isDropped) return putBack();
    return state && editor.root === root && addTransition(editor, card, nameOf(state));
  });
}
