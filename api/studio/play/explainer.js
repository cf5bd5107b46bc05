// Gets traces and routes by posting the shown tick again with `explain`, so the match's own ticks never pay for traces.
import { requestJson } from "../core/api.js";
import { listingOf, tryRefresh } from "../core/catalog.js";
import { findRoutes } from "../canvas/routing.js";
import { redraw } from "../ui/dom.js";
import { isPlatformer } from "./assets.js";

/**
 * @typedef {import("./recording.js").RecordedTick} RecordedTick
 * @typedef {import("./scene.js").AgentActor} AgentActor
 * @typedef {{points: Point[], goal: Point, isCutOff: boolean}} ShownRoute
 * @typedef {object} Explanation
 * @property {string} id
 * @property {RecordedTick} entry the tick, which lags behind the shown one until the service has answered
 * @property {Json} [monster] the revision that made these traces, which point into it
 * @property {Trace} trace
 * @property {{trace: Trace, secondsAgo: number}} [think] the agent's latest think, which may be on an earlier tick
 * @property {boolean} isSinceEdited whether documents were edited after this tick was played
 */

const COOLDOWN_MILLISECONDS = { few: 100, crowd: 600, failed: 1000 };
const MAX_TICKS_BACK = 100;
const BACKGROUND = { isBackground: true, hasTimeout: true };

/** @param {RecordedTick} entry @returns {Promise<Reply>} */
export function explain({ snapshotText }) {
  return requestJson("POST", "v1/tick", { body: `{"explain":true,${snapshotText.slice(1)}`, ...BACKGROUND });
}

export class Explainer {
  /** By agent id. @type {Map<string, ShownRoute>} */
  routes = new Map();
  /** The claims of the watched agents, by agent id. @type {Map<string, Trace["claims"]>} */
  claims = new Map();
  /** @type {Explanation | undefined} */
  explanation;
  /** What the last refresh depended on, to tell when another is due. @type {unknown[]} */
  #dependencies = [];
  #isBusy = false;
  #coolsUntil = 0;
  /** The store's revision, as of the last trace. */
  #revision = NaN;
  /** A cache of the selected agent's traces, oldest first. @type {Map<RecordedTick, Trace | undefined>} */
  #traces = new Map();

  /** @param {import("./match.js").Match} match */
  constructor(match) {
    this.match = match;
  }

  /** The goals that the watched agents have no route to. */
  get cutOffGoals() {
    return [...this.routes.values()].filter((route) => route.isCutOff).map(({ goal }) => goal);
  }

  /** Called on each animation frame. @param {string | undefined} selected @param {AgentActor[]} watched whose claims to find @param {boolean} withRoutes */
  async update(selected, watched, withRoutes) {
    const { match } = this;
    const dependencies = [
      selected,
      match.assets,
      match.frame.entry,
      withRoutes,
      match.isRunning || watched.map(({ id }) => id).join(),
    ];
    const differs = dependencies.findIndex((part, i) => part !== this.#dependencies[i]);
    if (this.#isBusy || differs < 0 || (differs > 1 && performance.now() < this.#coolsUntil)) return;
    if (differs < 2) this.#traces.clear();
    this.#dependencies = dependencies;
    this.#isBusy = true;
    let cooldown = !match.isRunning ? 0 : match.isCrowd ? COOLDOWN_MILLISECONDS.crowd : COOLDOWN_MILLISECONDS.few;
    try {
      if (selected || watched.length > 0) await this.#refresh(selected, watched, withRoutes);
      else [this.routes, this.claims] = [new Map(), new Map()];
    } catch {
      // The match and the bar already show why the service refuses. After an edit, new assets are already loading.
      [this.#dependencies, cooldown] = [dependencies.slice(0, 2), COOLDOWN_MILLISECONDS.failed];
    }
    this.#isBusy = false;
    this.#coolsUntil = performance.now() + cooldown;
    if (!match.isRunning) redraw();
  }

  /** @param {string | undefined} selected @param {AgentActor[]} watched @param {boolean} withRoutes */
  async #refresh(selected, watched, withRoutes) {
    const { frame, scene, assets } = this.match;
    const reply = await explain(frame.entry);
    const traces = new Map(reply.agents.map(({ id, trace }) => [id, trace]));
    const actor = scene.agents.find(({ id }) => id === selected);
    if (!actor) this.explanation = undefined;
    this.claims = new Map(watched.map(({ id }) => [id, traces.get(id)?.claims]));
    const finding = this.#findRoutes(withRoutes ? watched : [], traces, frame.snapshot).then(
      (routes) => (this.routes = routes),
    );
    const asking = actor && this.#explainAgent(actor, frame, reply, assets.revisions.get(actor.posted.monster));
    const failure = (await Promise.allSettled([finding, asking])).find(({ status }) => status === "rejected");
    if (failure) throw failure;
  }

  /**
   * @param {AgentActor} actor @param {import("./recording.js").Frame} frame @param {Reply} reply with traces
   * @param {number | undefined} revision of the actor's monster
   */
  async #explainAgent(actor, { entry, reply: played }, reply, revision) {
    const { id, monster } = actor;
    const trace = await this.#cacheTrace(actor, revision, entry, reply);
    const think = trace && (await this.#lastThink(actor, revision, entry));
    this.explanation = trace && { id, entry, monster, trace, think, isSinceEdited: reply.revision !== played.revision };
  }

  /**
   * Throws if the trace is of another brain than the actor's, as after an edit or from a replica that lags.
   * @param {AgentActor} actor @param {number | undefined} revision @param {RecordedTick} entry @param {Reply} reply
   */
  async #cacheTrace({ id, posted }, revision, entry, reply) {
    // A tick may see an edit before the catalog has heard of it.
    if (reply.revision !== this.#revision) await tryRefresh();
    this.#revision = reply.revision;
    if (listingOf("monsters", posted.monster)?.revision !== revision || reply.revision < (revision ?? 0))
      throw new Error("The monster was edited.");
    const trace = reply.agents.find((decision) => decision.id === id)?.trace;
    this.#traces.set(entry, trace);
    if (this.#traces.size > 2 * MAX_TICKS_BACK) this.#traces.delete([...this.#traces.keys()][0]);
    return trace;
  }

  /**
   * Searches back for the agent's last think, since with a `think_interval` it tests no condition on most ticks.
   * @param {AgentActor} actor @param {number | undefined} revision @param {RecordedTick} shown
   */
  async #lastThink(actor, revision, shown) {
    const { match } = this;
    for (let back = 0; back <= MAX_TICKS_BACK; back++) {
      const entry = match.recording.at(shown.state.tick - back);
      const secondsAgo = shown.state.time - (entry?.state.time ?? -Infinity);
      if (!entry || secondsAgo > (actor.monster?.think_interval ?? 0) + 1) return;
      if (!this.#traces.has(entry)) {
        if (match.isCrowd && (match.isRunning || match.frame.entry !== shown)) return;
        await this.#cacheTrace(actor, revision, entry, await explain(entry));
      }
      const trace = this.#traces.get(entry);
      if (trace?.thought) return { trace, secondsAgo };
    }
  }

  /** @param {AgentActor[]} actors @param {Map<string, Trace | undefined>} traces @param {Snapshot} snapshot */
  async #findRoutes(actors, traces, { map, closed_doors, locked_doors = [], obstacles }) {
    const { level } = this.match.assets;
    // A tick ignores an unknown door, but a query for routes is refused for one.
    const known = new Set([...level.doors, ...level.links].map(({ id }) => id));
    const [closed, locked] = [closed_doors, locked_doors].map((ids) => ids.filter((id) => known.has(id)));
    /** @type {Map<string, ShownRoute>} */
    const found = new Map();
    for (const { id } of actors) {
      const { goal, goal_cut_off: isCutOff = false } = traces.get(id) ?? {};
      if (goal) found.set(id, { points: [], goal: level.ground(goal), isCutOff });
    }
    // The service gives no routes for a platformer, nor from the middle of a link.
    const routed = actors.filter(
      ({ id, monster, decision }) => found.has(id) && !isPlatformer(monster) && !decision.link,
    );
    for (const monster of new Set(routed.map((actor) => actor.monster))) {
      const group = routed.filter((actor) => actor.monster === monster);
      const queries = group.map(({ id, posted }) => ({
        from: posted.position,
        to: /** @type {Vector} */ (traces.get(id)?.goal),
      }));
      const { costs, forbid, opens_doors, mode } = monster?.movement ?? {};
      const body = { radius: group[0].radius, costs, forbid, opens_doors, mode };
      const settings = { ...body, closed_doors: closed, locked_doors: locked, obstacles };
      const routes = await findRoutes(map, queries, settings, BACKGROUND);
      group.forEach(({ id }, i) => found.get(id)?.points.push(...routes[i].points.map((point) => level.ground(point))));
    }
    return found;
  }
}
