// The target that the person steers. Its speed and gun are derived from the monsters' own, to make a fair fight.
import { areaAt } from "../canvas/floors.js";
import { polarOffset, angleTo, lerp, distance, angleDelta } from "../canvas/geometry.js";
import { DEFAULT_RADIUS } from "../canvas/routing.js";
import { doorBox } from "../canvas/paint_level.js";
import { isPlatformer, maxOverMonsters } from "./assets.js";
import { teamOf } from "./bodies.js";
import { NO_INPUT } from "./input.js";
import { FIRST_FOOTING, movePlatformer } from "./platformer.js";

/**
 * @typedef {import("./assets.js").Assets} Assets
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./input.js").Input} Input
 * @typedef {Omit<Target, "tags" | "variables">} Player a snapshot's target, or the game's
 * @typedef {{heading: number, aim: number, loadedAt: number, footing: import("./platformer.js").Footing}} Pose
 *   the player's state that is not in a snapshot
 */

const SPEED_OVER_MONSTERS = 1.5;
const JUMP_OVER_MONSTERS = 1.15;
const SNEAK_SPEED = 0.5;
const HULL_TURNS_A_SECOND = 1.5;
const LOUDNESS = { step: 1, stone: 1, shot: 2 };
const DOOR_REACH_IN_RADII = 8;

/** @param {Assets} assets @param {Target | undefined} player @returns {Pose} */
export function firstPose({ level }, player) {
  const heading = level.angle(player?.facing) ?? Math.PI;
  return { heading, aim: heading, loadedAt: 0, footing: FIRST_FOOTING };
}

/** @param {Assets} assets @param {Player} target @returns {import("./walls.js").Collider} */
export function colliderOf({ level }, { position, radius }) {
  return { at: level.ground(position), height: level.height(position), radius: radius || DEFAULT_RADIUS };
}

/** @param {Assets} assets @param {Player} player */
export function playerStats(assets, player) {
  const rivals = { monsters: assets.rivals };
  const monsters = [...assets.rivals.values()];
  const { radius } = colliderOf(assets, player);
  const speed = SPEED_OVER_MONSTERS * maxOverMonsters(rivals, (monster) => monster.movement.speed) || 8 * radius;
  const monstersGun = monsters
    .flatMap((monster) => monster.skills)
    .find((skill) => skill.type === "projectile" && skill.damage > 0 && !skill.lob);
  const damage = maxOverMonsters(rivals, (monster) => monster.max_hp) / 4;
  const cycle = monstersGun && monstersGun.windup + monstersGun.active + monstersGun.recover + monstersGun.cooldown;
  return {
    speed,
    gun: monstersGun ?? { speed: 5 * speed, damage, muzzle: radius, life: 1.5 },
    reload: Math.max(cycle ?? 0, 0.4),
    isVehicle: monsters.some((monster) => monster.movement.forward_only),
    keepsToX: monsters.length > 0 && monsters.every((monster) => monster.movement.axis === "x"),
  };
}

/** The player jumps a little higher and farther than any monster. @param {Assets} assets @param {number} speed @returns {import("./platformer.js").Limits} */
function jumpLimits(assets, speed) {
  const most = (/** @type {string} */ name) =>
    maxOverMonsters(assets, (monster) => (isPlatformer(monster) ? monster.movement[name] : 0));
  const gravity = most("gravity");
  const jumpSpeed = Math.sqrt(2 * gravity * JUMP_OVER_MONSTERS * most("jump_height"));
  const airSeconds = (2 * jumpSpeed) / gravity;
  return { gravity, jumpSpeed, speed: Math.max(speed, airSeconds && most("jump_distance") / airSeconds) };
}

/** The position of the nearest living enemy in plain view. @param {Assets} assets @param {Game} game @param {Player} player */
function autoAim(assets, game, player) {
  const { agents } = game;
  const barriers = game.barriers();
  const body = colliderOf(assets, player);
  return [...agents.values()]
    .filter((agent) => agent.alive && game.relation(teamOf(agent), player.team || "players") === "enemy")
    .map((agent) => assets.level.ground(agent.position))
    .sort((a, b) => distance(body.at, a) - distance(body.at, b))
    .slice(0, 8)
    .find(
      (at) =>
        assets.walls.raycast(body, angleTo(body.at, at), distance(body.at, at), barriers, "eyes") >=
        distance(body.at, at),
    );
}

/** @param {Assets} assets @param {Game} game @param {Player} player @param {number} aim @param {string} id */
function shoot(assets, game, player, aim, id) {
  const { speed, muzzle, damage, splash, falloff, life, through_walls: throughWalls } = playerStats(assets, player).gun;
  const body = colliderOf(assets, player);
  // A barrel that pokes through a wall must not shoot from the far side.
  const start = polarOffset(body.at, aim, 0.9 * assets.walls.raycast(body, aim, muzzle / 0.9, game.barriers(), "eyes"));
  const position = assets.level.vector(start, body.height + (assets.walls.isNavmesh ? body.radius : 0));
  const velocity = assets.level.vector(polarOffset({ x: 0, y: 0 }, aim, speed));
  game.fire({ id, source: player.id, position, velocity, damage, splash, falloff, life, throughWalls });
  game.makeNoise(player.position, LOUDNESS.shot);
}

/** The door that the player could open or close. @param {Assets} assets @param {Player} player */
export function doorInReach(assets, player) {
  const { at, radius } = colliderOf(assets, player);
  return assets.level.doors.find((door) => {
    const box = doorBox(door);
    const reach = box && distance(box.low, box.high) / 2 + DOOR_REACH_IN_RADII * radius;
    return box && distance(at, lerp(box.low, box.high, 0.5)) < Number(reach);
  })?.id;
}

/** A locked door is closed, and stays so. @param {Game} game @param {string} door @param {Input} input */
function workDoor({ closedDoors, lockedDoors }, door, { usesDoor, locksDoor }) {
  if (locksDoor && !lockedDoors.delete(door)) for (const doors of [lockedDoors, closedDoors]) doors.add(door);
  if (usesDoor && !lockedDoors.has(door) && !closedDoors.delete(door)) closedDoors.add(door);
}

/**
 * Carries out the person's input for one tick.
 * @param {Assets} assets @param {Game} game @param {import("../../clients/typescript/src/types.js").Target} player
 * @param {Input} input @param {Pose} pose
 * @param {{time: number, dt: number}} clock the end and the length of that tick
 * @returns {Pose}
 */
export function steer(assets, game, player, input, pose, { time, dt }) {
  if (player.stunned) input = { ...NO_INPUT, pointer: polarOffset(assets.level.ground(player.position), pose.aim, 1) };
  const barriers = game.barriers();
  const stats = playerStats(assets, player);
  const from = colliderOf(assets, player);
  let { heading, loadedAt, footing } = pose;
  const move = { x: input.move.x, y: stats.keepsToX || assets.isSideView ? 0 : input.move.y };
  const isMoving = move.x !== 0 || move.y !== 0;
  const pace =
    player.speedFactor *
    (input.isSneaking ? SNEAK_SPEED : 1) *
    (areaAt(assets.level, from.at, from.height)?.speed ?? 1);
  const angle = isMoving ? Math.atan2(move.y, move.x) : heading;
  const turn = angleDelta(heading, angle);
  heading +=
    Math.sign(turn) * Math.min(Math.abs(turn), stats.isVehicle ? 2 * Math.PI * HULL_TURNS_A_SECOND * dt : Math.PI);
  let [body, cameBack] = [from, false];
  if (assets.isSideView) {
    const limits = jumpLimits(assets, stats.speed);
    limits.speed *= pace;
    ({ body, footing, cameBack = false } = movePlatformer(assets, from, footing, input.move, limits, barriers, dt));
  } else if (isMoving) {
    body = assets.walls.slide(from, polarOffset(from.at, angle, stats.speed * pace * dt), barriers);
  }
  if (body !== from) player.position = assets.level.vector(body.at, body.height);
  if (body !== from && !cameBack) {
    const velocity = { x: (body.at.x - from.at.x) / dt, y: (body.at.y - from.at.y) / dt };
    player.velocity = assets.level.vector(velocity, (body.height - from.height) / dt);
  }
  player.noise = isMoving && !input.isSneaking ? LOUDNESS.step : 0;
  const taunter = game.body(player.effects.findLast(({ taunt }) => taunt)?.source ?? "");
  const aimPoint = taunter?.alive
    ? assets.level.ground(taunter.position)
    : (input.pointer ?? autoAim(assets, game, player));
  const aim = aimPoint ? angleTo(body.at, aimPoint) : heading;
  player.facing = assets.level.direction(stats.isVehicle ? heading : aim);
  if (input.fires && time >= loadedAt) {
    shoot(assets, game, player, aim, `${player.id}@${time.toFixed(2)}`);
    loadedAt = time + stats.reload;
  }
  if (input.throws) {
    const landing =
      input.pointer ??
      polarOffset(body.at, heading, 0.9 * assets.walls.raycast(body, heading, 2 * stats.speed, barriers, "eyes"));
    game.makeNoise(assets.level.vector(landing, body.height), LOUDNESS.stone);
  }
  const door = (input.usesDoor || input.locksDoor) && doorInReach(assets, player);
  if (door) workDoor(game, door, input);
  return { heading, aim, loadedAt, footing };
}
