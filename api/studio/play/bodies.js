// Questions about the agents and targets of a snapshot.

/** @param {{hp?: number}} body */
export const isAlive = ({ hp }) => hp === undefined || hp > 0;

/** @param {{team?: string}} agent @param {{team?: string}} target */
export const areEnemies = (agent, target) => (agent.team || "monsters") !== (target.team || "players");

/** The target that the person must keep alive, if any. @param {Snapshot} snapshot */
export const baseOf = ({ targets }) => targets.find(({ id }) => id === "base");

/** The target that the person steers. @param {Snapshot} snapshot */
export const playerOf = ({ targets }) => targets.find(({ id }) => id === "player") ?? targets.at(0);
