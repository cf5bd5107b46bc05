import { ID_RULE, isId, notNegative, vectorOf } from "./validate.js";

/** @import { EffectSet } from "./effect_set.js" @import { EffectOptions, Point, Vector } from "../types.js" */

/**
 * What a body asks of its world.
 * @typedef {object} Host
 * @property {EffectSet} effects
 * @property {(body: Body) => boolean} has
 * @property {(source: string, victim: string) => Vector | undefined} originOf for a hit that is given none
 * @property {(source: string, victim: Body) => number} damageFactor
 */

/** What agents and targets share. types.ts documents the members that a game may use. */
export class Body {
  /** The body's item in the next snapshot. @type {Record<string, any>} */
  fields = {};
  /** An agent learns this from each reply. @type {number | undefined} */
  defaultMaxHp;

  /** @param {string} id @param {Host} host */
  constructor(id, host) {
    if (!isId(id)) throw new TypeError(`the id "${id}" must be ${ID_RULE}`);
    this.id = id;
    this.host = host;
  }

  /** @returns {number | undefined} */
  get maxHp() {
    return this.fields.max_hp ?? this.defaultMaxHp;
  }

  set maxHp(to) {
    this.fields.max_hp = to === undefined ? to : notNegative(to, `the maxHp of "${this.id}"`);
  }

  get alive() {
    return this.fields.hp === undefined || this.fields.hp > 0;
  }

  /** @param {number} amount @param {Point} [origin] @returns {number} */
  hurt(amount, source = "", origin) {
    const damage = notNegative(amount, `damage to "${this.id}"`) * this.host.damageFactor(source, this);
    this.hurtExactly(damage, source, origin);
    return damage;
  }

  /** @param {number} amount @param {Point} [origin] @returns {void} */
  hurtExactly(amount, source = "", origin) {
    notNegative(amount, `damage to "${this.id}"`);
    if (typeof source !== "string") throw new TypeError(`the source of damage to "${this.id}" must be an id`);
    const position = origin === undefined ? origin : vectorOf(origin, `the origin of damage to "${this.id}"`);
    if (this.fields.hp !== undefined) this.fields.hp = Math.max(0, this.fields.hp - amount);
    this.queueHit(source, amount, position);
  }

  /** Only an agent's hits are posted. @type {(source: string, amount: number, origin?: Vector) => void} */
  queueHit() {}

  /** @param {number} amount */
  heal(amount) {
    notNegative(amount, `healing of "${this.id}"`);
    const { hp } = this.fields;
    if (hp > 0) this.fields.hp = Math.max(hp, Math.min(hp + amount, this.maxHp || Infinity));
  }

  get effects() {
    return this.host.effects.on(this);
  }

  get stunned() {
    return this.host.effects.isStunned(this);
  }

  get speedFactor() {
    return this.stunned ? 0 : this.host.effects.factor(this, "speed");
  }

  /** @param {string} name */
  hasEffect(name) {
    return this.host.effects.has(this, name);
  }

  /** @param {EffectOptions} options */
  addEffect(options) {
    if (this.host.has(this)) this.host.effects.add(this, options);
  }

  /** @param {string} name */
  dispel(name) {
    return this.host.effects.dispel(this, name);
  }
}
