import { Obstacle } from "./obstacle.js";

/** @import { ObstacleOptions } from "../types.js" @import * as wire from "../wire.js" */

const MAX_OBSTACLES = 10_000;

/** The obstacles of a snapshot. Those with no id get "obstacle-1" and so on. @param {wire.Obstacle[]} items */
export function obstaclesOf(items) {
  const ids = new Set(items.map(({ id }) => id));
  const set = new ObstacleSet();
  let number = 0;
  for (const { id, points, position, radius, see_through: seeThrough, one_way: oneWay } of items) {
    if (!id) while (ids.has(`obstacle-${++number}`));
    const shape = points?.length ? { points } : { position, radius };
    set.add({ id: id || `obstacle-${number}`, ...shape, seeThrough, oneWay });
  }
  return set;
}

/** A world's obstacles. */
export class ObstacleSet {
  /** @type {Map<string, Obstacle>} */
  byId = new Map();
  /** @private @type {wire.Obstacle[]} */
  lastList = [];

  /** @param {ObstacleOptions} options */
  add(options) {
    const obstacle = new Obstacle(options);
    if (this.byId.has(obstacle.id)) throw new Error(`the obstacle "${obstacle.id}" is already in this world`);
    if (this.byId.size >= MAX_OBSTACLES) throw new RangeError(`a world has at most ${MAX_OBSTACLES} obstacles`);
    this.byId.set(obstacle.id, obstacle);
    return obstacle;
  }

  /**
   * Obstacles that both sets have keep their objects. A save has no disabled ones, so those stay.
   * @param {ObstacleSet} saved
   */
  restore(saved) {
    for (const [id, { enabled }] of this.byId) if (enabled && !saved.byId.has(id)) this.byId.delete(id);
    for (const [id, obstacle] of saved.byId) {
      if (this.byId.has(id)) this.byId.get(id)?.restore(obstacle);
      else this.byId.set(id, obstacle);
    }
  }

  /** Gives the same list until an obstacle changes, so that its encoding can be kept. */
  toWire() {
    const list = [];
    for (const obstacle of this.byId.values()) {
      const item = obstacle.toWire();
      if (item) list.push(item);
    }
    const { lastList } = this;
    if (list.length !== lastList.length || list.some((item, i) => item !== lastList[i])) this.lastList = list;
    return this.lastList;
  }

  /**
   * Stops posting an obstacle until it has a new shape, and returns whether the set has it.
   * @param {wire.Obstacle | undefined} refused
   */
  drop(refused) {
    const obstacle = this.byId.get(refused?.id ?? "");
    if (obstacle) obstacle.isRefused = true;
    return Boolean(obstacle);
  }
}
