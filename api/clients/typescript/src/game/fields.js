// Converts between the wire's items and the game's objects by the generated table of fields. A field that the loop
// only passes on therefore needs no code in this package.
import { SCHEMAS } from "./schemas.js";
import { checkOptionNames, finite, notNegative, vectorOf } from "./validate.js";
import { ZERO } from "./vector.js";

/** @import { FieldSchema } from "../wire.js" */
/** @typedef {FieldSchema & {name: string, property: string}} Field `name` is the wire's, and `property` the game's. */

/** What a field reads as when the wire leaves it out. @type {Record<string, unknown>} */
export const EMPTY = { string: "", number: 0, integer: 0, boolean: false, vector: ZERO, Trace: "" };

/** Empty lists are left out of a post. @template T @param {T[]} items */
export const unlessEmpty = (items) => (items.length > 0 ? items : undefined);

/** @param {string} schema @param {string[]} omitted @param {Record<string, string>} renamed @returns {Field[]} */
export function fieldsOf(schema, omitted = [], renamed = {}) {
  const camelCase = (/** @type {string} */ name) => name.replace(/_./g, (pair) => pair[1].toUpperCase());
  return Object.entries(SCHEMAS[schema])
    .filter(([name]) => !omitted.includes(name))
    .map(([name, field]) => ({ ...field, name, property: renamed[name] ?? camelCase(name) }));
}

/** The wire's names of all fields of that type, in any schema. @param {string} type */
export function namesOfType(type) {
  const fields = Object.keys(SCHEMAS).flatMap((schema) => fieldsOf(schema));
  return new Set(fields.filter((field) => field.type === type && !field.isList).map(({ name }) => name));
}

/**
 * Returns the value to post. A body's numbers must also respect a minimum of 0, since a refused body fails every tick,
 * whereas a refused shot or alarm is dropped.
 * @param {Field} field @param {any} value @param {string} what @param {boolean} isBody @returns {unknown}
 */
export function checkValue({ type, isList, isRequired, minimum }, value, what, isBody) {
  if (isList || (value === undefined && !isRequired)) return value;
  if (type === "vector") return vectorOf(value, what);
  if (type !== "number" && type !== "integer") return value;
  return isBody && minimum === 0 ? notNegative(value, what) : finite(value, what);
}

/**
 * Checks a game's options, and gives them the wire's names.
 * @template Item
 * @param {Field[]} fields @param {Record<string, any>} options @param {"agent" | "target" | "alarm" | "shot"} kind
 * @returns {Item}
 */
export function optionsToWire(fields, options, kind) {
  const properties = fields.map(({ property }) => property);
  checkOptionNames(options, properties, kind);
  const isBody = kind === "agent" || kind === "target";
  const owner = isBody ? `"${options.id}"` : `the ${kind}`;
  const entries = fields.map((field) => {
    const { name, property } = field;
    return [name, checkValue(field, options[property] ?? undefined, `the ${property} of ${owner}`, isBody)];
  });
  return Object.fromEntries(entries);
}

/**
 * Gives a wire item's fields the game's names, and fills in those that were left out.
 * @template View @param {Field[]} fields @param {Record<string, unknown>} item @returns {View}
 */
export function fromWire(fields, item) {
  /** @type {any} */
  const view = {};
  for (const { name, property, type, isList } of fields) view[property] = item[name] ?? (isList ? [] : EMPTY[type]);
  return view;
}
