// Places one frame's labels greedily, so that none covers a body or an earlier label.
import { boxContains } from "../canvas/geometry.js";

const LETTER_PIXELS = 6.5;
const LABEL_HEIGHT = 16;
const MAX_LETTERS = 40;

export class LabelLayout {
  /** In pixels, by their centres. @type {{x: number, y: number, width: number, height: number}[]} */
  #taken = [];

  /** @param {import("../canvas/viewport.js").Viewport} viewport */
  constructor(viewport) {
    this.viewport = viewport;
    this.box = viewport.box;
  }

  /** @param {Point} centre in pixels @param {number} width @param {number} height */
  reserve(centre, width, height) {
    this.#taken.push({ ...centre, width, height });
  }

  /** Reserves the room if it is free, and returns whether it was. @param {Point} centre in pixels @param {number} width @param {number} height */
  tryReserve({ x, y }, width, height) {
    const isFree = this.#taken.every(
      (other) => 2 * Math.abs(other.x - x) >= other.width + width || 2 * Math.abs(other.y - y) >= other.height + height,
    );
    if (isFree) this.reserve({ x, y }, width, height);
    return isFree;
  }

  /**
   * Paints a label below a point, or else beside it, or else farther below. With no room there, it is left out.
   * @param {string} text @param {Point} at @param {number} gap in pixels, from the point to the label's edge @param {string} colour
   */
  add(text, at, gap, colour) {
    const { viewport } = this;
    if (!boxContains(this.box, at)) return;
    const { x, y } = viewport.toPixel(at);
    const width = LETTER_PIXELS * Math.min(text.length, MAX_LETTERS) + 6;
    const below = (/** @type {number} */ row) => ({ x, y: y + gap + (row + 0.5) * LABEL_HEIGHT });
    const places = [below(0), { x: x + gap + width / 2, y }, { x: x - gap - width / 2, y }, below(1), below(2)];
    const place = places.find((each) => this.tryReserve(each, width, LABEL_HEIGHT));
    if (place) viewport.label(text, viewport.toGround(place), 0, colour);
  }
}
