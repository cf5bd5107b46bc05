import { Body } from "./body.js";
import { defineProperties, fieldsOf } from "./fields.js";
import { vectorOf } from "./validate.js";
import { variableIn, withVariable } from "./variables.js";
import { VelocityEstimator } from "./velocity_estimator.js";

/** @import { Point } from "../types.js" @import * as wire from "../wire.js" */

export const TARGET_OPTIONS = fieldsOf("Target");

/** A body that the game moves, such as a player. */
export class Target extends Body {
  estimator = new VelocityEstimator();

  /** @param {Point} to */
  teleport(to) {
    this.fields.position = vectorOf(to, `the position of "${this.id}"`);
    this.estimator = new VelocityEstimator();
  }

  /** @param {string} name */
  variable(name) {
    return variableIn(this.fields.variables, name);
  }

  /** @param {string} name @param {number} value */
  setVariable(name, value) {
    this.fields.variables = withVariable(this.fields.variables, name, value);
  }

  /** A saved velocity is only the first estimate. @param {wire.Target} item @param {Point} [savedVelocity] */
  reset(item, savedVelocity) {
    this.fields = { ...item, position: vectorOf(item.position, "a position") };
    this.estimator = new VelocityEstimator(savedVelocity && vectorOf(savedVelocity, "a velocity"));
    return this;
  }

  /** @param {number} seconds of game time since the last post */
  markPosted(seconds) {
    this.estimator.markPosted(this.fields.position, seconds, 2 * this.fields.radius || 1);
  }

  toWire() {
    return /** @type {wire.Target} */ ({ ...this.fields, velocity: this.fields.velocity ?? this.estimator.velocity });
  }
}

defineProperties(Target.prototype, TARGET_OPTIONS);
