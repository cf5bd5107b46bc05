// What the person does besides steering: effects and damage to an agent, and thrown objects. An order waits for the next
// new tick, so it can be given while paused.
import { floorHeight } from "../canvas/floors.js";
import { colliderOf } from "./player.js";

/**
 * @typedef {import("./assets.js").Assets} Assets @typedef {import("./game.js").Game} Game
 * @typedef {keyof typeof EFFECTS | "hurt" | "kill"} AgentAction
 * @typedef {{type: AgentAction, agent: string} | {type: "throw", at: Point, tag: string}} Order
 * @typedef {{id: string, burstsAt: number}} Fuse
 */

const EFFECTS = {
  stun: { seconds: 2, stun: true },
  slow: { seconds: 4, speed: 0.5 },
  taunt: { seconds: 4, taunt: true },
};
const HURT_SHARE = 0.2;
export const FUSE_SECONDS = 3;
const BLAST_IN_RADII = 7;
const BLAST_LOUDNESS = 3;

/** @param {Assets} assets @param {Target} thrower */
export const blastRadius = (assets, thrower) => BLAST_IN_RADII * colliderOf(assets, thrower).radius;

/** @param {ReturnType<Game["agents"]["get"]>} agent @param {AgentAction} type @param {string} [source] */
function actOn(agent, type, source) {
  if (!agent) return;
  if (type === "kill") agent.hp = 0;
  else if (type === "hurt") agent.hurt(HURT_SHARE * (agent.maxHp ?? 0), source);
  else agent.addEffect({ name: type, source, ...EFFECTS[type] });
}

/** Adds a thrown object, and returns its id. @param {Assets} assets @param {Game} game @param {Target} thrower @param {{at: Point, tag: string}} order */
function place(assets, game, thrower, { at, tag }) {
  const { height } = colliderOf(assets, thrower);
  const floor = assets.walls.isNavmesh ? floorHeight(assets.level, at, height) : undefined;
  let number = 1;
  while (game.objects.has(`thrown-${number}`)) number++;
  const position = assets.level.vector(at, floor ?? height);
  return game.addObject({ id: `thrown-${number}`, position, tags: tag ? [tag] : [] }).id;
}

/** The blast is a lob that has already landed, so the service works out whom it reaches. @param {Assets} assets @param {Game} game @param {Target} thrower @param {{id: string, position: Vector}} object */
function burst(assets, game, thrower, { id, position }) {
  const damage = Math.min(...[...assets.rivals.values()].map((monster) => monster.max_hp), 1e9);
  const splash = blastRadius(assets, thrower);
  game.fire({ id, source: thrower.id, position, landsAt: position, life: 0.001, damage, splash });
  game.makeNoise(position, BLAST_LOUDNESS);
}

/**
 * Carries out the orders, and bursts the objects whose time has come. Returns the fuses that burn on.
 * @param {Assets} assets @param {Game} game @param {Target | undefined} player
 * @param {Order[]} orders @param {Fuse[]} fuses @param {number} time
 */
export function applyOrders(assets, game, player, orders, fuses, time) {
  const lit = [...fuses];
  for (const order of orders) {
    if (order.type !== "throw") actOn(game.agents.get(order.agent), order.type, player?.id);
    else if (player) lit.push({ id: place(assets, game, player, order), burstsAt: time + FUSE_SECONDS });
  }
  return lit.filter(({ id, burstsAt }) => {
    const [object, left] = [game.objects.get(id), Number((burstsAt - time).toFixed(6))];
    object?.setVariable("fuse", left);
    if (left > 0) return true;
    if (object && player) burst(assets, game, player, object);
    game.removeObject(id);
    return false;
  });
}
