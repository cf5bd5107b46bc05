// The recorded ticks of a match, for rewinding. They are kept as the text that went over the wire, which is compact and
// no work for the garbage collector.

/**
 * @typedef {object} PlayState what the game knows at the start of a tick, besides its snapshot
 * @property {number} tick
 * @property {number} time
 * @property {number} kills how many times an enemy of the player has died
 * @property {import("./player.js").Pose} pose
 * @property {import("./vfx.js").Vfx[]} vfx
 * @property {import("./game.js").RunningTask[]} tasks
 * @property {import("./orders.js").Fuse[]} fuses
 * @property {"won" | "lost"} [outcome]
 *
 * @typedef {{state: PlayState, snapshotText: string, replyText: string}} RecordedTick
 * @typedef {{entry: RecordedTick, state: PlayState, snapshot: Snapshot, reply: Reply}} Frame
 * @typedef {TickEvent & {tick: number, time: number, serial: number}} LoggedEvent
 */

const MAX_CHARACTERS = 128 << 20;
const MAX_TICKS = 36000;
const MAX_LOGGED = 2000;

/** @param {RecordedTick} entry */
const sizeOf = ({ snapshotText, replyText }) => snapshotText.length + replyText.length;

/** @param {RecordedTick} entry @param {Snapshot} snapshot @returns {Frame} */
export function frameOf(entry, snapshot = JSON.parse(entry.snapshotText)) {
  return { entry, state: entry.state, snapshot, reply: JSON.parse(entry.replyText) };
}

export class Recording {
  /** @type {RecordedTick[]} */
  #entries = [];
  #size = 0;
  #eventsSeen = 0;
  /** The latest events, oldest first. @type {LoggedEvent[]} */
  log = [];

  get first() {
    return this.#entries[0].state;
  }

  get last() {
    return this.#entries[this.#entries.length - 1].state;
  }

  /** @param {number} tick @returns {RecordedTick | undefined} */
  at(tick) {
    return this.#entries[tick - this.first.tick];
  }

  /** Replaces that tick and all later ticks. The oldest ticks are dropped to stay within the limits. @param {Frame} frame */
  add({ entry, state: { tick, time }, reply }) {
    if (this.#entries.length > 0) this.#release(this.#entries.splice(tick - this.first.tick));
    this.#entries.push(entry);
    this.#size += sizeOf(entry);
    while (this.#entries.length > MAX_TICKS || (this.#size > MAX_CHARACTERS && this.#entries.length > 2))
      this.#release(this.#entries.splice(0, 1));
    const kept = this.log.filter((event) => event.tick < tick && event.tick >= this.first.tick);
    this.log = [...kept, ...reply.events.map((event) => ({ ...event, tick, time, serial: this.#eventsSeen++ }))].slice(
      -MAX_LOGGED,
    );
  }

  /** @param {RecordedTick[]} entries */
  #release(entries) {
    for (const entry of entries) this.#size -= sizeOf(entry);
  }
}
