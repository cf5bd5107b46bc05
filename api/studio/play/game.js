// The studio as a game on the JavaScript client's core, which applies replies and makes snapshots. ../game/ is
// api/clients/typescript/src/game/, which the service serves beside the studio's own folders.
import { isOmitted } from "../core/json.js";
import { namesOfType } from "../game/fields.js";
import { GameState } from "../game/game_state.js";
import { ZERO } from "../game/vector.js";

/** @typedef {{agent: string, name: string, began: number}} RunningTask */

// A simulation's default.
const TASK_SECONDS = 1;
const VECTOR_FIELDS = namesOfType("vector");
const LISTS = ["agents", "targets", "noises", "closed_doors", "alarms", "projectiles", "variables"];

/**
 * Drops the empty values that the service reads as left out, and adds any list that is missing.
 * @param {string} text a snapshot that the service accepts @returns {Snapshot}
 */
export function parseSnapshot(text) {
  const snapshot = JSON.parse(text, function (name, value) {
    const isOrigin = VECTOR_FIELDS.has(name) && value?.constructor === Object;
    return isOmitted(value) && !isOrigin && !Array.isArray(this) ? undefined : value;
  });
  for (const name of LISTS) snapshot[name] ??= [];
  return { ...snapshot, explain: undefined };
}

export class Game extends GameState {
  /**
   * Becomes the game at the end of that tick. Nothing else is kept, so play can go on from any recorded tick.
   * @param {Snapshot} snapshot @param {Reply} reply
   */
  loadTick(snapshot, reply) {
    this.replaceState(snapshot);
    const { events } = this.applyReply(this.markPosted(0), reply);
    this.moveAgents(1);
    // A target stands still unless the person steers it.
    for (const target of this.targets.values()) target.velocity = ZERO;
    const despawned = new Set(events.filter(({ type }) => type === "despawn").map(({ source }) => source));
    for (const agent of this.agents.values()) if (despawned.has(agent.forcedTarget)) agent.forcedTarget = "";
    for (const { type, name } of events)
      if (type === "open_door" && !this.lockedDoors.has(name)) this.closedDoors.delete(name);
  }

  /** What blocks the player now, besides the map's walls. */
  barriers() {
    return { closed_doors: [...this.closedDoors], obstacles: this.obstacleSet.toWire() };
  }

  /**
   * Finishes each task that has lasted long enough, and returns those that run on.
   * @param {Reply} reply @param {RunningTask[]} running before the tick
   * @param {number} start of the tick @param {number} end of the tick
   */
  finishTasks(reply, running, start, end) {
    const byAgent = new Map(running.map((task) => [task.agent, task]));
    return reply.agents.flatMap(({ id, task: name }) => {
      if (!name) return [];
      const earlier = byAgent.get(id);
      const task = earlier?.name === name ? earlier : { agent: id, name, began: start };
      if (end - task.began < TASK_SECONDS - 1e-9) return [task];
      this.agents.get(id)?.finishTask();
      return [];
    });
  }

  /** @param {Snapshot} last for the fields that the core does not know @param {number} dt @returns {Snapshot} */
  nextSnapshot(last, dt) {
    return { ...last, paused: undefined, ...this.snapshot(dt) };
  }
}
