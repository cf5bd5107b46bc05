// Questions about the agents and targets of a snapshot.
import { getOrCreate } from "../core/cache.js";
import { Relations } from "../game/relations.js";

/** @type {WeakMap<Snapshot, Relations>} */
const relationsBySnapshot = new WeakMap();

/** @param {{hp?: number}} body */
export const isAlive = ({ hp }) => hp === undefined || hp > 0;

/** A team's stance to the player's team. @param {Snapshot} snapshot @param {string} team */
export function stanceOf(snapshot, team) {
  const relations = getOrCreate(relationsBySnapshot, snapshot, () => new Relations(snapshot.relations));
  return relations.get(team, playerOf(snapshot)?.team || "players");
}

/** @param {{team?: string}} agent */
export const teamOf = ({ team }) => team || "monsters";

/** The agents that are the player's enemies, alive or dead. @param {Snapshot} snapshot */
export function enemiesOf(snapshot) {
  /** @type {Map<string, boolean>} */
  const isHostile = new Map();
  return snapshot.agents.filter((agent) =>
    getOrCreate(isHostile, teamOf(agent), () => stanceOf(snapshot, teamOf(agent)) === "enemy"),
  );
}

/** The target that the person must keep alive, if any. @param {Snapshot} snapshot */
export const baseOf = ({ targets }) => targets.find(({ id }) => id === "base");

/** The target that the person steers. @param {Snapshot} snapshot */
export const playerOf = ({ targets }) => targets.find(({ id }) => id === "player") ?? targets.at(0);
