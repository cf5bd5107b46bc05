// The variables of a target or an object, which are posted on every tick.
import { finite, ID_RULE, isId } from "./validate.js";

/** @import * as wire from "../wire.js" */

const MAX_VARIABLES = 256;

/** @param {wire.Variable[] | undefined} variables @param {string} name */
export const variableIn = (variables, name) => variables?.find((variable) => variable.name === name)?.value ?? 0;

/**
 * Returns a new list, since the old one may be in a snapshot.
 * @param {wire.Variable[] | undefined} variables @param {string} name @param {number} value
 */
export function withVariable(variables = [], name, value) {
  if (!isId(name)) throw new TypeError(`a variable's name must be ${ID_RULE}`);
  const others = variables.filter((variable) => variable.name !== name);
  if (others.length >= MAX_VARIABLES) throw new RangeError(`a target or object has at most ${MAX_VARIABLES} variables`);
  return [...others, { name, value: finite(value, `the variable "${name}"`) }];
}

/** @param {Record<string, number>} values by name @param {string} what @returns {wire.Variable[]} */
export function variablesOf(values, what) {
  if (typeof values !== "object" || Array.isArray(values)) throw new TypeError(`${what} must be like {fuse: 3}`);
  return Object.entries(values).reduce(
    (list, [name, value]) => withVariable(list, name, value),
    /** @type {wire.Variable[]} */ ([]),
  );
}
