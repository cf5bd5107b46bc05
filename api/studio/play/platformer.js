// The player's movement in a side view: running, jumping, falling and climbing. The level is upright, so y points down.
import { isLadder, oneWayTops } from "./platforms.js";

/**
 * @typedef {import("./assets.js").Assets} Assets
 * @typedef {import("./walls.js").Collider} Collider @typedef {import("./walls.js").Barriers} Barriers
 * @typedef {{speed: number, gravity: number, jumpSpeed: number}} Limits
 *
 * @typedef {object} Footing
 * @property {number} fallSpeed below 0 while the body rises
 * @property {number} airSeconds since the body stood on something; Infinity once it has jumped
 * @property {boolean} isClimbing
 * @property {boolean} hasClimbedUp whether up has been held since a climb, and so does not jump
 * @property {Point} [safe] where it last stood, and comes back after a pit
 */

/** @type {Footing} */
export const FIRST_FOOTING = { fallSpeed: 0, airSeconds: 0, isClimbing: false, hasClimbedUp: false };

const MAX_STEP_SECONDS = 0.025;
// A jump still works for this long after running off a ledge.
const COYOTE_SECONDS = 0.1;
const CLIMB_SPEED = 0.7;
// These are in radii. The probes for the ground are inside the body's width, so they miss a wall that it touches.
const PROBES = [-0.9, 0, 0.9];
const SKIN = 0.02;
const PIT_DEPTH = 8;

/**
 * How far the body can move straight up or down, as seen by each probe.
 * @param {Assets} assets @param {Collider} body @param {number} travel below 0 for up @param {Barriers} barriers
 * @param {boolean} landsOnOneWay
 */
function verticalRoom({ level, walls }, body, travel, barriers, landsOnOneWay) {
  const { at, radius } = body;
  const length = Math.abs(travel) + radius;
  return PROBES.map((offset) => {
    const probe = { ...body, at: { x: at.x + offset * radius, y: at.y } };
    const toWall = walls.raycast(probe, Math.sign(travel) * (Math.PI / 2), length, barriers, "feet") - radius;
    if (travel < 0 || !landsOnOneWay) return toWall;
    const tops = oneWayTops(level, probe.at, length, walls.obstaclesNear(probe.at, length, barriers)).map(
      (top) => top - at.y - radius,
    );
    return Math.min(toWall, ...tops.filter((gap) => gap >= -SKIN * radius));
  });
}

/**
 * @param {Assets} assets @param {Collider} body @param {Footing} footing @param {Point} move the keys that are held
 * @param {Limits} limits @param {Barriers} barriers @param {number} seconds
 */
function substep(assets, body, footing, move, { speed, gravity, jumpSpeed }, barriers, seconds) {
  let { fallSpeed, airSeconds, isClimbing, safe } = footing;
  body = assets.walls.slide(body, { x: body.at.x + move.x * speed * seconds, y: body.at.y }, barriers);
  const { at, radius } = body;
  // The ladder holds the body until its feet are at the top, from where it can also step down on to the ladder.
  const feet = at.y + radius * (1 + (Math.sign(move.y) * SKIN) / 2);
  isClimbing = [at.y, feet].some((y) => isLadder(assets.level, { x: at.x, y })) && (isClimbing || move.y !== 0);
  const hasClimbedUp = move.y < 0 && (isClimbing || footing.hasClimbedUp);
  if (move.y < 0 && !hasClimbedUp && airSeconds <= COYOTE_SECONDS) [fallSpeed, airSeconds] = [-jumpSpeed, Infinity];
  // Averaging the speed over the step gives the same arc for any length of step.
  const travel = isClimbing ? move.y * CLIMB_SPEED * speed * seconds : (fallSpeed + (gravity * seconds) / 2) * seconds;
  fallSpeed = isClimbing ? 0 : fallSpeed + gravity * seconds;
  if (travel === 0) return { body, footing: { fallSpeed, airSeconds, isClimbing, hasClimbedUp, safe } };
  const rooms = verticalRoom(assets, body, travel, barriers, move.y <= 0);
  const room = Math.min(...rooms);
  const isStopped = room < Math.abs(travel) - 1e-9 * radius;
  body = { ...body, at: { x: at.x, y: at.y + Math.sign(travel) * room } };
  const stands = isStopped && travel > 0;
  if (stands && Math.max(...rooms) - room < 1e-6 * radius) safe = body.at;
  return {
    body,
    footing: {
      fallSpeed: isStopped ? 0 : fallSpeed,
      airSeconds: stands || isClimbing ? 0 : airSeconds + seconds,
      isClimbing: isClimbing && !stands,
      hasClimbedUp,
      safe,
    },
  };
}

/**
 * Moves the body for one tick. Up jumps or climbs, and down climbs or drops through a one-way platform.
 * @param {Assets} assets @param {Collider} body @param {Footing} footing @param {Point} move
 * @param {Limits} limits @param {Barriers} barriers @param {number} dt
 * @returns {{body: Collider, footing: Footing, cameBack?: boolean}}
 */
export function movePlatformer(assets, body, footing, move, limits, barriers, dt) {
  const count = Math.ceil(dt / MAX_STEP_SECONDS);
  const safe = footing.safe ?? body.at;
  let now = { body, footing: { ...footing, safe } };
  for (let i = 0; i < count; i++) {
    const next = substep(assets, now.body, now.footing, move, limits, barriers, dt / count);
    now = { body: next.body, footing: { ...next.footing, safe: next.footing.safe ?? safe } };
  }
  if (now.body.at.y < Math.max(assets.level.box.high.y, safe.y) + PIT_DEPTH * body.radius) return now;
  return { body: { ...body, at: now.footing.safe }, footing: FIRST_FOOTING, cameBack: true };
}
