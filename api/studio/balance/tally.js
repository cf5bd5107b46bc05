// Adds up the answers of a simulation that was asked for in batches.

/** Into how many steps a run's time is cut, for what is plotted against it. */
export const STEPS = 120;
const BAND = [0.1, 0.9];

/**
 * @typedef {object} Run its figures are the monsters', and a time is undefined if that never happened
 * @property {number} seed
 * @property {number} [playerDeath]
 * @property {number} [sighting]
 * @property {number} [kill]
 * @property {number} dealt
 * @property {number} taken
 * @property {number} losses how many times a monster died
 *
 * @typedef {object} Breed the agents of one monster and team
 * @property {string} monster
 * @property {string} team
 * @property {number} count in one run
 * @property {Map<string, number>} seconds in each state, of one agent, summed over the runs
 * @property {Map<string, Int32Array>} arrivals in each state at each step, less those who left it
 *
 * @typedef {{code: string, detail: string, agent?: string, seed: number, time: number, runs: number}} Trouble as it first came
 * @typedef {{mean: number[], low: number[], high: number[]}} Curve the damage so far, at the start and after each step
 */

/** @param {{monster: string, team: string}} breed */
const keyOf = ({ monster, team }) => JSON.stringify([monster, team]);

/** @param {number[]} numbers */
export const meanOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** @param {Float64Array[]} totals one for each run @returns {Curve} */
export function curveOf(totals) {
  const columns = Array.from({ length: STEPS + 1 }, (_, step) =>
    totals.map((total) => total[step]).sort((a, b) => a - b),
  );
  const [low, high] = BAND.map((share) => columns.map((column) => column[Math.round(share * (column.length - 1))]));
  return { mean: columns.map(meanOf), low, high };
}

export class Tally {
  duration = 0;
  hasPlayer = false;
  /** @type {Run[]} */
  runs = [];
  /** @type {Map<string, Breed>} */
  breeds = new Map();
  /** @type {Map<string, Trouble>} */
  troubles = new Map();
  /** @type {Record<"dealt" | "taken", Float64Array[]>} */
  totals = { dealt: [], taken: [] };

  /** @param {Json} answer */
  add({ duration, summary, runs }) {
    this.duration = duration;
    this.hasPlayer = summary.targets.length > 0;
    for (const { monster, team, count, states } of summary.monsters) {
      const key = keyOf({ monster, team });
      const breed = this.breeds.get(key) ?? { monster, team, count, seconds: new Map(), arrivals: new Map() };
      this.breeds.set(key, breed);
      for (const { state, seconds } of states)
        breed.seconds.set(state, (breed.seconds.get(state) ?? 0) + seconds * runs.length);
    }
    for (const run of runs) {
      this.#addFigures(run);
      this.#addDamage(run);
      this.#addStates(run);
      this.#addTroubles(run);
    }
  }

  /** @param {Json} run */
  #addFigures(run) {
    /** @type {number[]} */
    const deaths = run.targets.flatMap((/** @type {Json} */ target) => target.time_to_death ?? []);
    this.runs.push({
      seed: run.seed,
      playerDeath: deaths.sort((a, b) => a - b)[0],
      sighting: run.time_to_first_sighting,
      kill: run.time_to_kill,
      dealt: run.damage_dealt,
      taken: run.damage_taken,
      losses: run.deaths,
    });
  }

  /** @param {Json} run */
  #addDamage(run) {
    const players = new Set(run.targets.map((/** @type {Json} */ target) => target.id));
    const [dealt, taken] = [new Float64Array(STEPS + 1), new Float64Array(STEPS + 1)];
    for (const { type, time, source, target, amount } of run.timeline) {
      if (type !== "damage") continue;
      const step = this.#stepAt(time);
      if (!players.has(source)) dealt[step] += amount;
      if (!players.has(target)) taken[step] += amount;
    }
    for (const total of [dealt, taken]) for (let step = 1; step <= STEPS; step++) total[step] += total[step - 1];
    this.totals.dealt.push(dealt);
    this.totals.taken.push(taken);
  }

  /** @param {Json} run */
  #addStates(run) {
    /** @type {Map<string, {breed?: Breed, state?: Int32Array}>} */
    const agents = new Map(
      run.agents.map((/** @type {Json} */ agent) => [agent.id, { breed: this.breeds.get(keyOf(agent)) }]),
    );
    for (const { type, time, source, state, action } of run.timeline) {
      const [agent, step, name] = [agents.get(source), this.#stepAt(time), state || action];
      if (!agent?.breed || (type !== "state" && type !== "despawn")) continue;
      if (agent.state) agent.state[step]--;
      agent.state = type === "state" ? (agent.breed.arrivals.get(name) ?? new Int32Array(STEPS + 1)) : undefined;
      if (!agent.state) continue;
      agent.breed.arrivals.set(name, agent.state);
      agent.state[step]++;
    }
  }

  /** Rounding must not put what happens at a step's end into the next. @param {number} time */
  #stepAt(time) {
    return Math.min(Math.ceil((STEPS * time) / this.duration - 1e-6), STEPS);
  }

  /** @param {Json} run */
  #addTroubles({ seed, problems }) {
    const counted = new Set();
    for (const { code, detail, agent, time } of problems) {
      const trouble = this.troubles.get(detail) ?? { code, detail, agent, seed, time, runs: 0 };
      this.troubles.set(detail, trouble);
      if (!counted.has(detail)) trouble.runs++;
      counted.add(detail);
    }
  }
}
