import { fieldsOf, fromWire, optionsToWire } from "./fields.js";
import { ID_RULE, isId } from "./validate.js";

/** @import { Body } from "./body.js" @import * as types from "../types.js" @import * as wire from "../wire.js" */

/**
 * @typedef {object} BodyEffects
 * @property {Map<string, wire.Effect>} current by name
 * @property {Set<string>} changedSincePost the names of which the reply in flight is out of date
 * @property {Map<string, wire.Effect>} reported those whose start the game has been told of, but not their end
 */

const EFFECT_FIELDS = fieldsOf("Effect");
const EFFECT_OPTIONS = fieldsOf("Effect", ["target"]);

/** @param {wire.Effect} item @returns {types.Effect} */
const viewOf = ({ speed = 1, damage_dealt = 1, damage_taken = 1, ...rest }) =>
  fromWire(EFFECT_FIELDS, { ...rest, speed, damage_dealt, damage_taken });

/** The effects on a world's bodies. All are posted on every tick, so a failed tick loses none. */
export class EffectSet {
  /** @private @type {Map<Body, BodyEffects>} */
  byBody = new Map();
  /** @private */
  hasUnreported = false;

  /** @param {Body} body */
  on(body) {
    return Array.from(this.byBody.get(body)?.current.values() ?? [], viewOf);
  }

  /** @param {Body} body @param {string} name */
  has(body, name) {
    return this.byBody.get(body)?.current.has(name) ?? false;
  }

  /** @param {Body} body */
  isStunned(body) {
    for (const { stun } of this.byBody.get(body)?.current.values() ?? []) if (stun) return true;
    return false;
  }

  /**
   * The product of one factor over the body's effects.
   * @param {Body | undefined} body @param {"speed" | "damage_dealt" | "damage_taken"} name
   */
  factor(body, name) {
    let product = 1;
    for (const effect of (body && this.byBody.get(body))?.current.values() ?? []) product *= effect[name] ?? 1;
    return product;
  }

  /** @param {Body} body @param {types.EffectOptions} options */
  add(body, options) {
    if (!isId(options.name)) throw new TypeError(`the name of an effect on "${body.id}" must be ${ID_RULE}`);
    if (typeof (options.source ?? "") !== "string")
      throw new TypeError(`the source of "${options.name}" must be an id`);
    /** @type {wire.Effect} */
    const effect = { ...optionsToWire(EFFECT_OPTIONS, options, "effect"), target: body.id };
    if (!(effect.seconds > 0)) throw new RangeError(`the seconds of the effect "${effect.name}" must be over 0`);
    this.put(body, effect).changedSincePost.add(effect.name);
  }

  /** Returns whether the body had it. @param {Body} body @param {string} name */
  dispel(body, name) {
    const effects = this.byBody.get(body);
    if (!effects?.current.delete(name)) return false;
    effects.changedSincePost.add(name);
    return (this.hasUnreported = true);
  }

  /** For a body that has left the world. The end of its effects is not reported. @param {Body} body */
  forget(body) {
    this.byBody.delete(body);
  }

  toWire() {
    return [...this.byBody.values()].flatMap(({ current }) => [...current.values()]);
  }

  markPosted() {
    for (const { changedSincePost } of this.byBody.values()) changedSincePost.clear();
  }

  /**
   * Takes a reply's effects, except where the game has added or dispelled one since the post.
   * @param {wire.Effect[]} items @param {(id: string) => Body | undefined} findBody
   */
  carryOver(items, findBody) {
    for (const { current, changedSincePost } of this.byBody.values()) {
      for (const name of current.keys()) if (!changedSincePost.has(name)) current.delete(name);
      this.hasUnreported = true;
    }
    for (const item of items) {
      const body = findBody(item.target);
      if (body && !this.byBody.get(body)?.changedSincePost.has(item.name)) this.put(body, item);
    }
  }

  /** @param {wire.Effect[]} items @param {(id: string) => Body | undefined} findBody */
  restore(items, findBody) {
    for (const body of this.byBody.keys()) if (findBody(body.id) !== body) this.forget(body);
    this.markPosted();
    this.carryOver(items, findBody);
  }

  /** Stops posting an effect, and returns whether the set had it. @param {wire.Effect | undefined} refused */
  drop(refused) {
    for (const [body, { current }] of this.byBody)
      if (refused && current.get(refused.name) === refused) return this.dispel(body, refused.name);
    return false;
  }

  /** The effects that have ended or started since the last call. @returns {types.EffectChange[]} */
  takeChanges() {
    /** @type {types.EffectChange[]} */
    const changes = [];
    if (!this.hasUnreported) return changes;
    this.hasUnreported = false;
    for (const [body, effects] of this.byBody) {
      const { current, reported, changedSincePost } = effects;
      for (const [name, item] of reported)
        if (!current.has(name)) changes.push({ type: "effect_ended", ...viewOf(item), seconds: 0 });
      for (const [name, item] of current)
        if (!reported.has(name)) changes.push({ type: "effect_started", ...viewOf(item) });
      effects.reported = new Map(current);
      if (current.size === 0 && changedSincePost.size === 0) this.forget(body);
    }
    return changes;
  }

  /** @private @param {Body} body @param {wire.Effect} effect */
  put(body, effect) {
    const effects = this.byBody.get(body) ?? { current: new Map(), changedSincePost: new Set(), reported: new Map() };
    this.byBody.set(body, effects);
    effects.current.set(effect.name, effect);
    this.hasUnreported = true;
    return effects;
  }
}
