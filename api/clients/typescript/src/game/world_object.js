import { defineProperties, fieldsOf } from "./fields.js";
import { ID_RULE, isId, vectorOf } from "./validate.js";
import { variableIn, withVariable } from "./variables.js";

/** @import * as wire from "../wire.js" */

export const OBJECT_OPTIONS = fieldsOf("TickObject");

/** A thing that brains can pick and that is no body, such as a grenade or a lever. */
export class WorldObject {
  /** The object's item in the next snapshot. @type {Record<string, any>} */
  fields = {};

  /** @param {string} id */
  constructor(id) {
    if (!isId(id)) throw new TypeError(`the id "${id}" must be ${ID_RULE}`);
    this.id = id;
  }

  /** @param {string} name */
  variable(name) {
    return variableIn(this.fields.variables, name);
  }

  /** @param {string} name @param {number} value */
  setVariable(name, value) {
    this.fields.variables = withVariable(this.fields.variables, name, value);
  }

  /** @param {wire.WorldObject} item */
  reset(item) {
    this.fields = { ...item, position: vectorOf(item.position, "a position") };
    return this;
  }

  toWire() {
    return /** @type {wire.WorldObject} */ ({ ...this.fields });
  }
}

defineProperties(WorldObject.prototype, OBJECT_OPTIONS);
