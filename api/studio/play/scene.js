// A tick as actors to paint, whose positions and angles are interpolated between its start and its end.
import { floorHeight } from "../canvas/floors.js";
import { pointAlong, angleTo, angleDelta } from "../canvas/geometry.js";
import { PALETTE } from "../canvas/palette.js";
import { DEFAULT_RADIUS } from "../canvas/routing.js";
import { getOrCreate } from "../core/cache.js";
import { colliderOf, playerStats } from "./player.js";
import { baseOf, isAlive, playerOf, stanceOf, teamOf } from "./bodies.js";

/**
 * @typedef {object} Actor
 * @property {string} id
 * @property {Point[]} points where it walks in this tick
 * @property {number[]} facings at the tick's start and end
 * @property {number[]} [aims] likewise, for a turret or a gun
 * @property {Point} at its position now; `poseScene` sets this, `facing` and `aim`
 * @property {number} facing
 * @property {number} aim
 * @property {number} height
 * @property {number} lift how far above the floor it looks, from above
 * @property {number} radius
 * @property {number} [hp]
 * @property {number} [maxHp]
 * @property {boolean} isAlive
 * @property {boolean} isVehicle
 * @property {boolean} [isBase]
 * @property {string} colour
 * @property {Api["Relation"]["stance"]} stance to the player
 * @property {Api["Effect"][]} effects
 * @property {number} [visibility]
 *
 * @typedef {Actor & {posted: Agent, decision: Decision, monster?: Json}} AgentActor
 * @typedef {{agents: AgentActor[], targets: Actor[], player?: Actor, objects: import("../canvas/level.js").Marker[]}} Scene
 * @typedef {import("./assets.js").Assets} Assets
 */

const ORIGIN = { x: 0, y: 0 };
const ENEMY_COLOURS = [PALETTE.enemy, PALETTE.path, PALETTE.link, PALETTE.oneWay, PALETTE.door];

/** The enemy teams of each match. @type {WeakMap<Snapshot, string[]>} */
const teamsBySnapshot = new WeakMap();

/** @param {string} team @param {Snapshot} firstSnapshot @returns {Pick<Actor, "colour" | "stance">} */
function sideOf(team, firstSnapshot) {
  const stance = stanceOf(firstSnapshot, team);
  if (stance !== "enemy") return { stance, colour: PALETTE[stance] };
  const teams = getOrCreate(teamsBySnapshot, firstSnapshot, () =>
    [...new Set(firstSnapshot.agents.map(teamOf))].filter((each) => stanceOf(firstSnapshot, each) === "enemy"),
  );
  return { stance, colour: ENEMY_COLOURS[Math.max(teams.indexOf(team), 0) % ENEMY_COLOURS.length] };
}

/** On a flat map a position has no height above the floor, so the monster's altitude and the link's progress stand in. @param {Decision} decision @param {Json} monster @param {Assets} assets */
function liftOf({ link, position, skill, action }, monster, { level, walls, isSideView }) {
  if (isSideView || action === "dead") return 0;
  if (link) return 8 * link.progress * (1 - link.progress) * (monster?.radius ?? DEFAULT_RADIUS) + 0.1;
  if (monster?.movement.mode !== "fly") return 0;
  if (!walls.isNavmesh) return monster.movement.altitude * (skill ? 0.25 : 1);
  const height = level.height(position);
  return height - (floorHeight(level, level.ground(position), height) ?? height - monster.movement.altitude);
}

/** @param {Agent} posted @param {Decision} decision @param {Assets} assets @param {Pick<Actor, "colour" | "stance" | "effects">} status @param {number} [lastAim] @returns {AgentActor} */
function agentActor(posted, decision, assets, status, lastAim) {
  const { level, monsters } = assets;
  const monster = monsters.get(posted.monster);
  const angleOf = (/** @type {Vector} */ direction) => angleTo(ORIGIN, level.ground(direction));
  const at = level.ground(posted.position);
  const facing = angleOf(Object.values(posted.facing || {}).some(Boolean) ? (posted.facing ?? {}) : decision.facing);
  const aim = angleOf(decision.aim ?? decision.facing);
  return {
    id: posted.id,
    // A dead agent jumps to where it respawns, and does not walk there.
    points: isAlive(posted)
      ? [at, ...[...(decision.via ?? []), decision.position].map((point) => level.ground(point))]
      : [at],
    facings: [facing, angleOf(decision.facing)],
    aims: decision.aim && [lastAim ?? aim, aim],
    at,
    facing,
    aim,
    height: level.height(posted.position),
    lift: liftOf(decision, monster, assets),
    radius: monster?.radius ?? DEFAULT_RADIUS,
    hp: posted.hp ?? decision.max_hp,
    maxHp: decision.max_hp,
    isAlive: isAlive(posted),
    isVehicle: monster?.movement.forward_only ?? false,
    ...status,
    posted,
    decision,
    monster,
  };
}

/**
 * @param {import("./recording.js").Frame} frame @param {Assets} assets @param {Snapshot} firstSnapshot
 * @param {Scene} [before] the tick before, from which turrets turn smoothly
 * @returns {Scene}
 */
export function sceneOf({ snapshot, reply, state: { pose } }, assets, firstSnapshot, before) {
  /** @type {Map<string, Actor["effects"]>} */
  const effects = new Map();
  for (const effect of snapshot.effects ?? []) getOrCreate(effects, effect.target, () => []).push(effect);
  /** @type {Map<string, ReturnType<typeof sideOf>>} */
  const sides = new Map();
  /** @param {string} id @param {string} team */
  const statusOf = (id, team) => ({
    ...getOrCreate(sides, team, () => sideOf(team, firstSnapshot)),
    effects: effects.get(id) ?? [],
  });
  const agents = snapshot.agents.map((agent, i) => {
    const lastAim = before?.agents[i]?.id === agent.id ? before.agents[i].aims?.[1] : undefined;
    return agentActor(agent, reply.agents[i], assets, statusOf(agent.id, teamOf(agent)), lastAim);
  });
  const player = playerOf(snapshot);
  const targets = snapshot.targets.map((target, i) => {
    const body = colliderOf(assets, target);
    const posted = assets.level.angle(target.facing) ?? 0;
    const { heading, aim } = target === player ? pose : { heading: posted, aim: posted };
    const status = statusOf(target.id, target.team || "players");
    return {
      ...body,
      id: target.id,
      points: [body.at],
      lift: 0,
      facings: [heading, heading],
      aims: target === player ? [aim, aim] : undefined,
      facing: heading,
      aim,
      hp: target.hp,
      maxHp: target.max_hp || firstSnapshot.targets[i].hp,
      isAlive: isAlive(target),
      isVehicle: target === player && playerStats(assets, target).isVehicle,
      isBase: target !== player && target === baseOf(snapshot),
      visibility: target.visibility,
      ...status,
      colour: status.stance === "ally" ? PALETTE.player : status.colour,
    };
  });
  const objects = (snapshot.objects ?? []).map((object) => assets.level.marker(object));
  return { agents, targets, objects, player: targets.find(({ id }) => id === player?.id) };
}

/** @param {number[]} angles @param {number} fraction */
const lerpAngle = ([from, to], fraction) => from + angleDelta(from, to) * fraction;

/**
 * @param {{scene: Scene, fraction: number, assets: Assets, pending?: {snapshot: Snapshot, state: import("./recording.js").PlayState}}} match
 */
export function poseScene({ scene: { agents, targets, player }, fraction, pending, assets }) {
  const next = pending && playerOf(pending.snapshot);
  if (player?.aims && next) {
    player.points[1] = assets.level.ground(next.position);
    player.facings[1] = pending.state.pose.heading;
    player.aims[1] = pending.state.pose.aim;
  }
  for (const actor of [...agents, ...targets]) {
    actor.at = pointAlong(actor.points, fraction);
    actor.facing = lerpAngle(actor.facings, fraction);
    actor.aim = actor.aims ? lerpAngle(actor.aims, fraction) : actor.facing;
  }
}

/** The agent's state, or else its action. @param {AgentActor} actor */
export const activityOf = ({ decision }) => decision.state || decision.action;
