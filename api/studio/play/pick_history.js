// Finds the selected agent's last pick of each name. Picks are rare, so it posts earlier ticks again with `explain`.
import { asArray } from "../core/json.js";
import { redraw } from "../ui/dom.js";
import { explain } from "./explainer.js";

/**
 * @typedef {import("./recording.js").RecordedTick} RecordedTick
 * @typedef {NonNullable<Api["TraceStep"]["candidates"]>[number]} Candidate
 * @typedef {{name: string, entry: RecordedTick, count: number, candidates: Candidate[]}} MadePick
 */

const MAX_TICKS_BACK = 600;
const TICKS_AT_ONCE = 4;
const RETRY_MILLISECONDS = 1000;

/** @param {Json} node @returns {string[]} */
const namesPickedIn = (node) => [
  ...(node?.do === "pick" ? [node.as] : []),
  ...asArray(node?.children).flatMap(namesPickedIn),
];

/** @param {MadePick} pick */
export const winnerOf = ({ candidates }) => candidates.find(({ passed_over }) => !passed_over);

export class PickHistory {
  /** The last pick of each name, in the order of the brain. @type {MadePick[]} */
  picks = [];
  /** The name of the pick that the person chose to see. @type {string | undefined} */
  chosen;
  /** @type {{id?: string, monster?: Json, names: string[]}} */
  #agent = { names: [] };
  /** The agent's picks on each tick that has been asked about, in the order of asking. @type {Map<RecordedTick, MadePick[]>} */
  #byTick = new Map();
  /** The tick for which `picks` is complete. @type {RecordedTick | undefined} */
  #settledAt;
  #isBusy = false;

  /** @param {import("./match.js").Match} match */
  constructor(match) {
    this.match = match;
  }

  /** The pick whose candidates are drawn. Unless the person chose, it is the latest, and places come before bodies. */
  get shown() {
    const rank = (/** @type {MadePick} */ { candidates: [best] }) => (!best ? 0 : best.id ? 1 : 2);
    const ranked = this.picks.toSorted((a, b) => rank(a) - rank(b) || a.entry.state.tick - b.entry.state.tick);
    return this.picks.find(({ name }) => name === this.chosen) ?? ranked.at(-1);
  }

  showNext() {
    const { picks, shown } = this;
    if (shown) this.chosen = picks[(picks.indexOf(shown) + 1) % picks.length].name;
  }

  /** Called on each animation frame. @param {string | undefined} selected */
  async update(selected) {
    const { match } = this;
    const monster = match.scene.agents.find(({ id }) => id === selected)?.monster;
    if (selected !== this.#agent.id || monster !== this.#agent.monster) {
      this.#agent = { id: selected, monster, names: [...new Set(namesPickedIn(monster?.brain))] };
      [this.picks, this.#byTick, this.#settledAt] = [[], new Map(), undefined];
    }
    if (this.#isBusy || this.#agent.names.length === 0 || this.#settledAt === match.frame.entry) return;
    const unknown = this.#collect();
    if (!match.isRunning) redraw();
    if (unknown.length === 0) this.#settledAt = match.frame.entry;
    // A crowd's traces are too slow to ask for on every tick.
    if (unknown.length === 0 || (match.isCrowd && match.isRunning)) return;
    this.#isBusy = true;
    const asked = await Promise.allSettled(
      unknown.slice(0, match.isCrowd ? 1 : Infinity).map((entry) => this.#ask(entry)),
    );
    // The match already shows why the service refuses.
    if (asked.some(({ status }) => status === "rejected"))
      await new Promise((done) => setTimeout(done, RETRY_MILLISECONDS));
    this.#isBusy = false;
  }

  /** Sets `picks` from the ticks that are known, and returns the latest ticks that could change it. */
  #collect() {
    const { recording, frame } = this.match;
    const { names } = this.#agent;
    /** @type {Map<string, MadePick>} */
    const found = new Map();
    const unknown = [];
    for (let back = 0; back <= MAX_TICKS_BACK && found.size < names.length; back++) {
      const entry = recording.at(frame.state.tick - back);
      if (!entry) break;
      const picks = this.#byTick.get(entry);
      if (!picks && unknown.length < TICKS_AT_ONCE) unknown.push(entry);
      for (const pick of picks?.toReversed() ?? []) if (!found.has(pick.name)) found.set(pick.name, pick);
    }
    for (const pick of this.picks) {
      const { tick } = pick.entry.state;
      if (!found.has(pick.name) && tick <= frame.state.tick && recording.at(tick) === pick.entry)
        found.set(pick.name, pick);
    }
    this.picks = names.flatMap((name) => found.get(name) ?? []);
    return unknown;
  }

  /** @param {RecordedTick} entry */
  async #ask(entry) {
    const [{ id }, byTick] = [this.#agent, this.#byTick];
    const { agents } = await explain(entry);
    const steps = agents.find((decision) => decision.id === id)?.trace?.steps ?? [];
    const picks = steps
      .filter(({ step }) => step === "pick")
      .map(({ detail: name = "", candidate_count: count = 0, candidates = [] }) => ({
        name,
        entry,
        count,
        candidates,
      }));
    byTick.set(entry, picks);
    if (byTick.size > 2 * MAX_TICKS_BACK) byTick.delete([...byTick.keys()][0]);
  }
}
