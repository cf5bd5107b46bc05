// Accumulates the statistics of a simulation from the responses to its batches.
import { getOrCreate } from "../core/cache.js";

/** The number of equal buckets into which the charts divide a run's time. */
export const TIME_BUCKETS = 120;
const BAND_QUANTILES = [0.1, 0.9];

/**
 * @typedef {object} RunFigures the monsters' figures for one run; a time is undefined if its event never happened
 * @property {number} seed
 * @property {number} [playerDeath]
 * @property {number} [sighting]
 * @property {number} [kill]
 * @property {number} dealt
 * @property {number} taken
 * @property {number} healed the HP that the monsters gave back, to anyone
 * @property {number} summoned
 * @property {number} deaths how many times a monster died
 *
 * @typedef {object} MonsterStats the statistics of the agents of one monster and team
 * @property {string} monster
 * @property {string} team
 * @property {number} count how many such agents all the runs had, with those that were summoned
 * @property {Map<string, number>} seconds the time in each state, summed over those agents
 * @property {Map<string, Int32Array>} stateDeltas for each state and bucket, the agents that entered it less those that
 *   left
 *
 * @typedef {{code: string, detail: string, agent?: string, seed: number, time: number, runs: number}} ProblemStats a
 *   problem's first occurrence, and how many runs had it
 * @typedef {"dealt" | "taken" | "healed"} CurveKey
 * @typedef {{mean: number[], low: number[], high: number[]}} Curve the cumulative damage at the start and after each
 *   bucket
 */

/** @param {{monster: string, team: string}} group */
const keyOf = ({ monster, team }) => JSON.stringify([monster, team]);

/** @param {number[]} numbers */
export const meanOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** @param {Float64Array[]} totals the cumulative damage of each run @returns {Curve} */
export function curveOf(totals) {
  const columns = Array.from({ length: TIME_BUCKETS + 1 }, (_, bucket) =>
    totals.map((total) => total[bucket]).sort((a, b) => a - b),
  );
  const [low, high] = BAND_QUANTILES.map((fraction) =>
    columns.map((column) => column[Math.round(fraction * (column.length - 1))]),
  );
  return { mean: columns.map(meanOf), low, high };
}

/** Healing and summons are shown only if some run has them. @param {RunFigures[]} runs @param {keyof RunFigures} [key] */
export const isWorthShowing = (runs, key) =>
  (key !== "healed" && key !== "summoned") || runs.some((run) => run[key] > 0);

export class Statistics {
  duration = 0;
  hasPlayer = false;
  /** @type {RunFigures[]} */
  runs = [];
  /** @type {Map<string, MonsterStats>} */
  groups = new Map();
  /** @type {Map<string, ProblemStats>} */
  problemStats = new Map();
  /** @type {Record<CurveKey, Float64Array[]>} */
  totals = { dealt: [], taken: [], healed: [] };

  /** @param {Api["SimulationResult"]} response */
  add({ duration, summary, runs }) {
    this.duration = duration;
    this.hasPlayer = summary.targets.length > 0;
    for (const run of runs) {
      this.#addAgents(run);
      this.#addFigures(run);
      this.#addDamage(run);
      this.#addStates(run);
      this.#addProblems(run);
    }
  }

  /** @param {Api["Run"]} run */
  #addAgents({ agents }) {
    for (const { monster, team, states } of agents) {
      const create = () => ({ monster, team, count: 0, seconds: new Map(), stateDeltas: new Map() });
      const group = getOrCreate(this.groups, keyOf({ monster, team }), create);
      group.count++;
      for (const { state, seconds } of states) group.seconds.set(state, (group.seconds.get(state) ?? 0) + seconds);
    }
  }

  /** @param {Api["Run"]} run */
  #addFigures(run) {
    const deaths = run.targets.flatMap((target) => target.time_to_death ?? []);
    this.runs.push({
      seed: run.seed,
      playerDeath: deaths.sort((a, b) => a - b)[0],
      sighting: run.time_to_first_sighting,
      kill: run.time_to_kill,
      dealt: run.damage_dealt,
      taken: run.damage_taken,
      healed: run.healing_done,
      summoned: (run.timeline ?? []).filter(({ type }) => type === "spawn").length,
      deaths: run.deaths,
    });
  }

  /** @param {Api["Run"]} run */
  #addDamage(run) {
    const players = new Set(run.targets.map((target) => target.id));
    const [dealt, taken, healed] = [0, 1, 2].map(() => new Float64Array(TIME_BUCKETS + 1));
    for (const { type, time, source, target = "", amount = 0 } of run.timeline ?? []) {
      const bucket = this.#bucketAt(time);
      if (type === "heal" && !players.has(source)) healed[bucket] += amount;
      if (type !== "damage") continue;
      if (!players.has(source)) dealt[bucket] += amount;
      if (!players.has(target)) taken[bucket] += amount;
    }
    for (const total of [dealt, taken, healed])
      for (let bucket = 1; bucket <= TIME_BUCKETS; bucket++) total[bucket] += total[bucket - 1];
    this.totals.dealt.push(dealt);
    this.totals.taken.push(taken);
    this.totals.healed.push(healed);
  }

  /** @param {Api["Run"]} run */
  #addStates(run) {
    /** @type {Map<string, {group?: MonsterStats, state?: Int32Array}>} */
    const agents = new Map(run.agents.map((agent) => [agent.id, { group: this.groups.get(keyOf(agent)) }]));
    for (const { type, time, source, state, action } of run.timeline ?? []) {
      const [agent, bucket, name] = [agents.get(source), this.#bucketAt(time), state || action || ""];
      if (!agent?.group || (type !== "state" && type !== "despawn")) continue;
      if (agent.state) agent.state[bucket]--;
      const create = () => new Int32Array(TIME_BUCKETS + 1);
      agent.state = type === "state" ? getOrCreate(agent.group.stateDeltas, name, create) : undefined;
      if (agent.state) agent.state[bucket]++;
    }
  }

  /**
   * The epsilon keeps an event at the very end of a bucket from being rounded into the next bucket.
   * @param {number} time
   */
  #bucketAt(time) {
    return Math.min(Math.ceil((TIME_BUCKETS * time) / this.duration - 1e-6), TIME_BUCKETS);
  }

  /** @param {Api["Run"]} run */
  #addProblems({ seed, problems }) {
    const seen = new Set();
    for (const { code, detail, agent, time } of problems) {
      const problem = getOrCreate(this.problemStats, detail, () => ({ code, detail, agent, seed, time, runs: 0 }));
      if (!seen.has(detail)) problem.runs++;
      seen.add(detail);
    }
  }
}
