// A match's past. Ticks are kept as the text that went over the wire, which is compact and no work for the collector.

/**
 * @typedef {object} Moment what the game knows at the start of a tick, besides its snapshot
 * @property {number} tick
 * @property {number} time
 * @property {import("./player.js").Pose} pose
 * @property {import("./effects.js").Effect[]} effects
 * @property {[string, number][]} tasks
 * @property {"won" | "lost"} [outcome]
 *
 * @typedef {{moment: Moment, posted: string, answered: string}} Entry
 * @typedef {{entry: Entry, moment: Moment, snapshot: Snapshot, reply: Reply}} Frame
 * @typedef {TickEvent & {tick: number, time: number, serial: number}} Logged
 */

const MOST_CHARACTERS = 128 << 20;
const MOST_TICKS = 36000;
const MOST_LOGGED = 2000;

/** @param {Entry} entry */
const sizeOf = ({ posted, answered }) => posted.length + answered.length;

/** @param {Entry} entry @param {Snapshot} snapshot @returns {Frame} */
export function frameOf(entry, snapshot = JSON.parse(entry.posted)) {
  return { entry, moment: entry.moment, snapshot, reply: JSON.parse(entry.answered) };
}

export class Recording {
  /** @type {Entry[]} */
  #entries = [];
  #size = 0;
  #eventsSeen = 0;
  /** The latest events, oldest first. @type {Logged[]} */
  log = [];

  get first() {
    return this.#entries[0].moment;
  }

  get last() {
    return this.#entries[this.#entries.length - 1].moment;
  }

  /** @param {number} tick @returns {Entry | undefined} */
  at(tick) {
    return this.#entries[tick - this.first.tick];
  }

  /** It takes the place of that tick and all later ones. The oldest make room. @param {Frame} frame */
  add({ entry, moment: { tick, time }, reply }) {
    if (this.#entries.length > 0) this.#forget(this.#entries.splice(tick - this.first.tick));
    this.#entries.push(entry);
    this.#size += sizeOf(entry);
    while (this.#entries.length > MOST_TICKS || (this.#size > MOST_CHARACTERS && this.#entries.length > 2))
      this.#forget(this.#entries.splice(0, 1));
    const kept = this.log.filter((event) => event.tick < tick && event.tick >= this.first.tick);
    this.log = [...kept, ...reply.events.map((event) => ({ ...event, tick, time, serial: this.#eventsSeen++ }))].slice(
      -MOST_LOGGED,
    );
  }

  /** @param {Entry[]} entries */
  #forget(entries) {
    for (const entry of entries) this.#size -= sizeOf(entry);
  }
}
