// Finds each arrow a way along the grid's lines: round the cards, with few bends, and not on top of another.
import { CARD_WIDTH, frameOf, HEAD_HEIGHT, targetOf } from "./graph_layout.js";

/**
 * @typedef {import("./graph_layout.js").Card} Card
 * @typedef {import("./graph_layout.js").Row} Row
 * @typedef {{row: Row, from: Card, to: Card}} Link
 */

const COST = { bend: 8, crossing: 12, byCard: 2, overlap: 40, inCard: 200 };
// Points of the grid, times arrows. Past this a search would be felt, and the arrows go straight.
const MOST_WORK = 600_000;
const [RIGHT, DOWN, LEFT, UP] = [0, 1, 2, 3];
// Where the start marker comes down, from the first card's left edge.
const MARKER_WIDTH = 5;

// How far down its row an arrow leaves. They differ, so that two cards side by side can be joined straight, both ways.
const PORT = { right: 1, left: 2 };

/** A move is a point and the heading with which it is reached, as one number. */
class Grid {
  /** @param {Card[]} cards */
  constructor(cards) {
    this.frame = frameOf(cards);
    this.columns = this.frame.width + 1;
    this.steps = [1, this.columns, -1, -this.columns];
    /** What each move costs, over its one step. */
    this.tolls = new Uint16Array(4 * this.columns * (this.frame.height + 1));
    for (const { x, y, height } of cards) {
      this.#charge(x - 1, y - 1, CARD_WIDTH + 2, height + 2, COST.byCard);
      this.#charge(x, y, CARD_WIDTH, height, COST.inCard);
    }
    this.#charge(cards[0].x, cards[0].y - 2, MARKER_WIDTH, 2, COST.inCard);
  }

  /** @param {number} x @param {number} y @param {number} heading */
  #moveAt(x, y, heading) {
    return 4 * ((y - this.frame.y) * this.columns + x - this.frame.x) + heading;
  }

  /** @param {number} move @returns {Point} */
  #pointOf(move) {
    return { x: this.frame.x + ((move >> 2) % this.columns), y: this.frame.y + Math.floor((move >> 2) / this.columns) };
  }

  /** @param {number} move @param {number} heading */
  #after(move, heading) {
    return 4 * ((move >> 2) + this.steps[heading]) + heading;
  }

  /** @param {number} left @param {number} top @param {number} width @param {number} height @param {number} toll */
  #charge(left, top, width, height, toll) {
    for (let y = top; y <= top + height; y++)
      for (let move = this.#moveAt(left, y, 0); move < this.#moveAt(left + width + 1, y, 0); move++)
        this.tolls[move] += toll;
  }

  /** The moves that end one step short of a card, heading into it where no arrow may leave. @param {Card} card */
  #waysInto({ x, y, height, rows }) {
    const ways = new Set();
    for (let i = 2; i < CARD_WIDTH - 1; i++)
      ways.add(this.#moveAt(x + i, y - 1, DOWN)).add(this.#moveAt(x + i, y + height + 1, UP));
    for (let i = 1; i < HEAD_HEIGHT; i++)
      ways.add(this.#moveAt(x - 1, y + i, RIGHT)).add(this.#moveAt(x + CARD_WIDTH + 1, y + i, LEFT));
    for (const { top } of rows) {
      ways.add(this.#moveAt(x - 1, y + top + PORT.right, RIGHT));
      ways.add(this.#moveAt(x + CARD_WIDTH + 1, y + top + PORT.left, LEFT));
    }
    return ways;
  }

  /** A*, with a bucket for each cost. @param {number[]} starts @param {Card} card @returns {number[]} */
  #search(starts, card) {
    const ends = this.#waysInto(card);
    const { frame } = this;
    /** @type {Map<number, number>} */
    const cameFrom = new Map();
    /** @type {{move: number, from: number, cost: number}[][]} */
    const buckets = [];
    /** @param {number} move @param {number} from @param {number} before */
    const offer = (move, from, before) => {
      const { x, y } = this.#pointOf(move);
      const isOutside = x <= frame.x || y <= frame.y || x >= frame.x + frame.width || y >= frame.y + frame.height;
      if (isOutside || cameFrom.has(move)) return;
      const cost = before + 1 + this.tolls[move];
      const across = Math.max(0, card.x - 1 - x, x - card.x - CARD_WIDTH - 1);
      const down = Math.max(0, card.y - 1 - y, y - card.y - card.height - 1);
      (buckets[cost + across + down] ??= []).push({ move, from, cost });
    };
    for (const move of starts) offer(move, -1, 0);
    for (let least = 0; least < buckets.length; least++) {
      for (const { move, from, cost } of buckets[least] ?? []) {
        if (cameFrom.has(move)) continue;
        cameFrom.set(move, from);
        if (ends.has(move)) {
          const moves = [];
          for (let at = move; at >= 0; at = cameFrom.get(at) ?? -1) moves.unshift(at);
          return moves;
        }
        for (const turn of [0, 1, 3]) offer(this.#after(move, (move + turn) % 4), move, cost + (turn && COST.bend));
      }
    }
    return starts;
  }

  /** @param {Link} link @returns {Point[]} its ends and corners */
  route({ row, from, to }) {
    const y = from.y + row.top;
    const found = this.#search(
      [this.#moveAt(from.x + CARD_WIDTH + 1, y + PORT.right, RIGHT), this.#moveAt(from.x - 1, y + PORT.left, LEFT)],
      to,
    );
    const [first, last] = [found[0], found[found.length - 1]];
    const moves = [...found, this.#after(last, last % 4)];
    found.forEach((move, i) => {
      for (const heading of [RIGHT, DOWN, LEFT, UP]) {
        const isAlong = [move, moves[i + 1]].some((own) => own % 2 === heading % 2);
        this.tolls[move - (move % 4) + heading] += isAlong ? COST.overlap : COST.crossing;
      }
    });
    const corners = moves.filter((move, i) => moves[i + 1] % 4 !== move % 4);
    return [this.#after(first, (first + 2) % 4), ...corners].map((move) => this.#pointOf(move));
  }
}

/** @param {Link} link */
function straightRoute({ row, from, to }) {
  const start = { x: from.x + (to.x < from.x ? 0 : CARD_WIDTH), y: from.y + row.top + 1 };
  return [start, { x: to.x + (to.x > from.x ? 0 : CARD_WIDTH), y: to.y + 1 }];
}

/** @param {Link} link */
const spanOf = ({ row, from, to }) => Math.abs(from.x - to.x) + Math.abs(from.y + row.top - to.y);

let last = { shape: "", routes: /** @type {Point[][]} */ ([]) };

/** One for each transition that leads somewhere. @param {Card[]} cards */
export function arrowsOf(cards) {
  const links = cards
    .flatMap((from) => from.rows.map((row) => ({ row, from, to: targetOf(cards, row) })))
    .flatMap(({ row, from, to }) => (to ? { row, from, to } : []))
    .sort((a, b) => spanOf(a) - spanOf(b));
  const shape = JSON.stringify([
    cards.map(({ x, y, height }) => [x, y, height]),
    links.map(({ row, from, to }) => [row.top, from.pointer, to.pointer]),
  ]);
  if (shape !== last.shape) {
    const { width, height } = frameOf(cards);
    const grid = links.length > 0 && width * height * links.length <= MOST_WORK ? new Grid(cards) : undefined;
    last = { shape, routes: links.map((link) => grid?.route(link) ?? straightRoute(link)) };
  }
  return links.map((link, i) => ({ ...link, points: last.routes[i] }));
}
