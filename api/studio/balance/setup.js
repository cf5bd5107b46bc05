// A simulation's settings: the seeds, the duration and the player's script, with their defaults and validation.
import { clamp } from "../canvas/geometry.js";
import { estimate } from "../core/estimate.js";
import { asArray, numberOr } from "../core/json.js";
import { Relations } from "../game/relations.js";
import { documentIn } from "./inputs.js";

export const TICK_SECONDS = 0.1;
/** The service's limit on seeds times ticks times bodies, for one request. */
export const MAX_WORK = 5_000_000;
/** A setup's `path` for walking to each enemy group in turn. No document can have this id. */
export const TOUR = "*";
const TOUR_WAIT_SECONDS = 5;
const DEFAULT_SEEDS = 50;
const DEFAULT_WORK = 2_000_000;
const HARMLESS_SECONDS = 15;
// These are the service's defaults for a monster.
const MONSTER_DEFAULTS = { max_hp: 100, speed: 5, sight: 10 };

/**
 * @typedef {import("./inputs.js").Inputs} Inputs
 * @typedef {"seeds" | "duration" | "speed" | "damage" | "range" | "interval"} Setting a numeric setting, whose value is
 *   NaN while its field is blank
 * @typedef {Record<Setting, number> & {path: string, strikes: boolean}} Setup with no path, the player stands still
 */

/** @type {Record<Setting, {label: string, min: number, max: number, unit?: string}>} */
export const SETTINGS = {
  seeds: { label: "Seeds", min: 1, max: 10_000 },
  duration: { label: "Duration", min: TICK_SECONDS, max: 86_400, unit: "s" },
  speed: { label: "Speed", min: 0.01, max: 1e6, unit: "/s" },
  damage: { label: "Damage", min: 0, max: 1e9, unit: "HP" },
  range: { label: "Range", min: 0, max: 1e7 },
  interval: { label: "Interval", min: 0.01, max: 86_400, unit: "s" },
};

/** @param {Json} a @param {Json} b */
const distance3d = (a, b) =>
  Math.hypot(...["x", "y", "z"].map((axis) => numberOr(a?.[axis], 0) - numberOr(b?.[axis], 0)));

/** @param {number} number */
const twoDigits = (number) => Number(number.toPrecision(2));

/** @param {Inputs} inputs */
export const agentCount = ({ encounter }) =>
  asArray(encounter.groups).reduce((sum, group) => sum + numberOr(group?.count, 1), 0);

/** @param {Inputs} inputs */
const bodyCount = (inputs) => Math.max(agentCount(inputs) + asArray(inputs.encounter.targets).length, 1);

/** @param {Inputs} inputs @param {number} duration */
export const workOfRun = (inputs, duration) => bodyCount(inputs) * Math.ceil(duration / TICK_SECONDS);

/** @param {Inputs} inputs */
const longestDuration = (inputs) => Math.floor((MAX_WORK / bodyCount(inputs)) * TICK_SECONDS);

/** The groups that are the first target's enemies, nearest first. @param {Inputs} inputs */
function enemyGroups({ encounter }) {
  const [player] = asArray(encounter.targets);
  const relations = new Relations(asArray(encounter.relations).filter((each) => Array.isArray(each?.teams)));
  return asArray(encounter.groups)
    .filter((group) => relations.get(group?.team || "monsters", player?.team || "players") === "enemy")
    .sort((a, b) => distance3d(a?.position, player?.position) - distance3d(b?.position, player?.position));
}

/**
 * Suggests a setup in which the player meets the nearest enemy group, and is about as strong as its monster.
 * @param {Inputs} inputs @returns {Setup}
 */
export function suggestSetup(inputs) {
  const [player] = asArray(inputs.encounter.targets);
  const distanceOf = (/** @type {Json} */ group) => distance3d(group?.position, player?.position);
  const [group = inputs.encounter.groups?.[0]] = enemyGroups(inputs);
  const monster = documentIn(inputs, "monsters", group?.monster);
  const estimated = (/** @type {Json} */ value, otherwise = 0) => numberOr(estimate(value, monster?.params), otherwise);
  const [sight, speed] = [
    estimated(monster?.senses?.sight, MONSTER_DEFAULTS.sight),
    estimated(monster?.movement?.speed, MONSTER_DEFAULTS.speed) || MONSTER_DEFAULTS.speed,
  ];
  const path = group?.path || monster?.path;
  const stops = asArray(documentIn(inputs, "paths", path)?.points);
  const meetsMonster =
    [group?.position, ...stops].some((stop) => distance3d(stop, player?.position) < 0.85 * sight) &&
    distanceOf(group) < 2 * sight;

  const skills = asArray(monster?.skills).filter((skill) => estimated(skill?.damage) > 0);
  const cycleOf = (/** @type {Json} */ skill) =>
    Math.max(estimated(skill.windup) + estimated(skill.cooldown), TICK_SECONDS);
  const damagePerSecond = Math.max(0, ...skills.map((skill) => estimated(skill.damage) / cycleOf(skill)));
  const secondsToLive =
    damagePerSecond > 0 ? numberOr(player?.hp, MONSTER_DEFAULTS.max_hp) / damagePerSecond : HARMLESS_SECONDS;
  const reach = Math.max(0, ...skills.map((skill) => estimated(skill.range))) || sight / 2;

  const hasBase = playersOf(inputs).length < asArray(inputs.encounter.targets).length;
  const seconds = (meetsMonster ? 0 : 10) + (1.25 * distanceOf(group)) / speed + 2 * secondsToLive;
  const duration = clamp(10 * Math.ceil(seconds / 10), 20, Math.min(120, longestDuration(inputs)));
  return {
    seeds: clamp(Math.floor(DEFAULT_WORK / workOfRun(inputs, duration)), 3, DEFAULT_SEEDS),
    duration,
    path: meetsMonster ? "" : stops.length > 0 ? path : group && !hasBase ? TOUR : "",
    // At equal speeds, the player and the monster could follow each other round a loop for ever.
    speed: twoDigits(1.5 * speed),
    strikes: true,
    damage: twoDigits(numberOr(monster?.max_hp, MONSTER_DEFAULTS.max_hp) / Math.ceil(1.35 * secondsToLive)),
    range: twoDigits(reach),
    interval: 1,
  };
}

/** @param {Setup} setup @returns {Setting[]} */
function settingsInUse({ path, strikes }) {
  return /** @type {Setting[]} */ ([
    "seeds",
    "duration",
    ...(path ? ["speed"] : []),
    ...(strikes ? ["damage", "range", "interval"] : []),
  ]);
}

/** @param {Setup} setup @param {Inputs} inputs */
export function validateSetup(setup, inputs) {
  /** @type {Map<Setting, string>} */
  const errors = new Map();
  const [bodies, longest] = [bodyCount(inputs), longestDuration(inputs)].map((number) => number.toLocaleString("en"));
  if (workOfRun(inputs, setup.duration) > MAX_WORK)
    errors.set("duration", `With ${bodies} agents and targets, the service plays at most ${longest} s in a run.`);
  if (!Number.isInteger(setup.seeds)) errors.set("seeds", "Seeds must be a whole number.");
  for (const name of settingsInUse(setup)) {
    const { label, min, max } = SETTINGS[name];
    if (!(setup[name] >= min && setup[name] <= max))
      errors.set(name, `${label} must be from ${min} to ${max.toLocaleString("en")}.`);
  }
  return errors;
}

/** Returns the names of the settings that differ. @param {Setup} before @param {Setup} after */
export function settingsChanged(before, after) {
  return [
    ...(before.path === after.path ? [] : ["the player's path"]),
    ...(before.strikes === after.strikes ? [] : ["striking back"]),
    ...settingsInUse(after).filter((name) => before[name] !== after[name]),
  ];
}

/** Every target but a base. @param {Inputs} inputs */
export const playersOf = ({ encounter }) =>
  asArray(encounter.targets).filter((target, i) => i === 0 || target?.id !== "base");

/** Among platformers, the player runs and jumps as the first of them does. @param {Inputs} inputs */
function movementOf(inputs) {
  const all = asArray(inputs.encounter.groups).map((group) => documentIn(inputs, "monsters", group?.monster)?.movement);
  const { mode, gravity, jump_height, jump_distance } = all.find((movement) => movement?.mode === "platform") ?? {};
  return mode && { mode, gravity, jump_height, jump_distance };
}

/** Builds the request's scripts. Every player gets the same script. @param {Setup} setup @param {Inputs} inputs */
export function scriptsOf({ path, speed, strikes, damage, range, interval }, inputs) {
  const points = enemyGroups(inputs).map((group) => ({ ...group?.position, wait: TOUR_WAIT_SECONDS }));
  const movement = movementOf(inputs);
  const script = {
    ...(path && {
      speed,
      ...(path === TOUR ? { points, movement: { ...movement, opens_doors: true } } : { path, movement }),
    }),
    ...(strikes && { attack: { damage, range, interval } }),
  };
  return path || strikes ? playersOf(inputs).map((target) => ({ target: target?.id, ...script })) : [];
}
