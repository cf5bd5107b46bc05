// Asks the service why, by posting the shown tick again with `explain`. The match itself never pays for traces.
import { pathOf, requestJson } from "../core/api.js";
import { redraw } from "../ui/dom.js";

/**
 * @typedef {import("./recording.js").Entry} Entry
 * @typedef {import("./scene.js").AgentActor} AgentActor
 * @typedef {object} Why
 * @property {string} id
 * @property {Trace} trace of the shown tick
 * @property {{trace: Trace, secondsAgo: number}} [think] its latest, which may be on an earlier tick
 * @property {boolean} isSinceEdited the documents are not those that decided this tick
 */

const REST_MILLISECONDS = { few: 100, crowd: 600, failed: 1000 };
const MOST_TICKS_BACK = 100;

/** @param {Entry} entry @returns {Promise<Reply>} */
function explain({ posted }) {
  return requestJson("POST", "v1/tick", { body: `{"explain":true,${posted.slice(1)}`, isUnasked: true });
}

export class Insight {
  /** By agent. @type {Map<string, Point[]>} */
  routes = new Map();
  /** @type {Why | undefined} */
  why;
  /** What the last look was of. @type {unknown[]} */
  #subject = [];
  #isBusy = false;
  #restsUntil = 0;
  /** The selected agent's. @type {WeakMap<Entry, Trace | undefined>} */
  #traces = new WeakMap();

  /** @param {import("./match.js").Match} match */
  constructor(match) {
    this.match = match;
  }

  /** Called for each picture. @param {string | undefined} selected @param {AgentActor[]} watched whose routes to find */
  async update(selected, watched) {
    const { match } = this;
    const subject = [selected, match.cast, match.frame.entry, match.isRunning || watched.map(({ id }) => id).join()];
    const differs = subject.findIndex((part, i) => part !== this.#subject[i]);
    if (this.#isBusy || differs < 0 || performance.now() < this.#restsUntil) return;
    if (differs < 2) this.#traces = new WeakMap();
    this.#subject = subject;
    this.#isBusy = true;
    let rest = !match.isRunning ? 0 : match.isCrowd ? REST_MILLISECONDS.crowd : REST_MILLISECONDS.few;
    try {
      if (selected || watched.length > 0) await this.#look(selected, watched);
    } catch {
      // The match and the bar already show why the service refuses.
      [this.#subject, rest] = [[], REST_MILLISECONDS.failed];
    }
    this.#isBusy = false;
    this.#restsUntil = performance.now() + rest;
    if (!match.isRunning) redraw();
  }

  /** @param {string | undefined} selected @param {AgentActor[]} watched */
  async #look(selected, watched) {
    const { frame, scene } = this.match;
    const reply = await explain(frame.entry);
    const traces = new Map(reply.agents.map(({ id, trace }) => [id, trace]));
    const actor = scene.agents.find(({ id }) => id === selected);
    const trace = actor && traces.get(actor.id);
    this.#traces.set(frame.entry, trace);
    this.routes = await this.#findRoutes(watched, traces, frame.snapshot);
    const think = trace && (await this.#lastThink(actor, frame.entry));
    this.why = trace && { id: actor.id, trace, think, isSinceEdited: reply.revision !== frame.reply.revision };
  }

  /** An agent with a `think_interval` tests no condition on most ticks. @param {AgentActor} actor @param {Entry} shown */
  async #lastThink({ id, monster }, shown) {
    const { match } = this;
    for (let back = 0; back <= MOST_TICKS_BACK; back++) {
      const entry = match.recording.at(shown.moment.tick - back);
      const secondsAgo = shown.moment.time - (entry?.moment.time ?? -Infinity);
      if (!entry || secondsAgo > (monster?.think_interval ?? 0) + 1) return;
      if (!this.#traces.has(entry)) {
        if (match.isCrowd && (match.isRunning || match.frame.entry !== shown)) return;
        this.#traces.set(entry, (await explain(entry)).agents.find((decision) => decision.id === id)?.trace);
      }
      const trace = this.#traces.get(entry);
      if (trace?.thought) return { trace, secondsAgo };
    }
  }

  /** @param {AgentActor[]} actors @param {Map<string, Trace | undefined>} traces @param {Snapshot} snapshot */
  async #findRoutes(actors, traces, { map, closed_doors }) {
    const { level } = this.match.cast;
    const doors = closed_doors.filter((id) => level.doors.some((door) => door.id === id));
    const walkers = actors.filter(({ id }) => traces.get(id)?.goal);
    /** @type {Map<string, Point[]>} */
    const found = new Map();
    for (const radius of new Set(walkers.map((actor) => actor.radius))) {
      const alike = walkers.filter((actor) => actor.radius === radius);
      const queries = alike.map(({ id, posted }) => ({ from: posted.position, to: traces.get(id)?.goal }));
      const body = { radius, closed_doors: doors, queries };
      const { routes } = await requestJson("POST", `${pathOf("maps", map)}/routes`, { body, isUnasked: true });
      alike.forEach(({ id }, i) =>
        found.set(
          id,
          routes[i].points.map((/** @type {Vector} */ point) => level.ground(point)),
        ),
      );
    }
    return found;
  }
}
