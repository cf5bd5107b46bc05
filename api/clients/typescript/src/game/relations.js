import { SCHEMAS } from "./schemas.js";
import { ID_RULE, isId } from "./validate.js";

/** @import { Stance } from "../types.js" @import * as wire from "../wire.js" */

const STANCES = SCHEMAS.Relation.stance.enum ?? [];

const keyOf = (/** @type {string[]} */ teams) => JSON.stringify([...teams].sort());

/** The stances between a world's teams. */
export class Relations {
  /** @private @type {Map<string, wire.Relation>} */
  byPair = new Map();

  /** @param {wire.Relation[]} items */
  constructor(items = []) {
    for (const item of items) this.byPair.set(keyOf(item.teams), item);
  }

  /** @param {string} a @param {string} b @returns {Stance} */
  get(a, b) {
    return this.byPair.get(keyOf([a, b]))?.stance ?? (a === b ? "ally" : "enemy");
  }

  /** @param {string} a @param {string} b @param {Stance} stance */
  set(a, b, stance) {
    if (!isId(a) || !isId(b)) throw new TypeError(`a team must be ${ID_RULE}`);
    if (a === b) throw new TypeError(`a relation is between two teams, not "${a}" and itself`);
    if (!STANCES.includes(stance)) throw new TypeError(`"${stance}" is no stance; there are ${STANCES.join(", ")}`);
    if (stance === "enemy") this.byPair.delete(keyOf([a, b]));
    else this.byPair.set(keyOf([a, b]), { teams: [a, b], stance });
  }

  toWire() {
    return [...this.byPair.values()];
  }

  /** Stops posting a relation, and returns whether the set had it. @param {wire.Relation | undefined} refused */
  drop(refused) {
    const key = keyOf(refused?.teams ?? []);
    return this.byPair.get(key) === refused && this.byPair.delete(key);
  }
}
