// Converts between the wire's items and the game's objects by the generated table of fields. A field that the loop
// only passes on therefore needs no code in this package.
import { SCHEMAS } from "./schemas.js";
import { checkOptionNames, finite, ID_RULE, isId, notNegative, vectorOf } from "./validate.js";
import { variablesOf } from "./variables.js";
import { ZERO } from "./vector.js";

/** @import { FieldSchema } from "../wire.js" */
/** @typedef {FieldSchema & {name: string, property: string}} Field `name` is the wire's, and `property` the game's. */
/** @typedef {{id: string, fields: Record<string, any>}} Owner */

const MAX_TAGS = 32;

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

/** @param {unknown} tags @param {string} what */
function tagsOf(tags, what) {
  if (!Array.isArray(tags) || !tags.every(isId)) throw new TypeError(`${what} must be a list, each ${ID_RULE}`);
  if (tags.length > MAX_TAGS) throw new RangeError(`${what} must be at most ${MAX_TAGS}`);
  return unlessEmpty(/** @type {string[]} */ (Object.freeze([...tags])));
}

/** @param {string} type of the items @param {any} value @param {string} what */
function checkList(type, value, what) {
  if (type === "string") return tagsOf(value, what);
  if (type === "Variable") return unlessEmpty(variablesOf(value, what));
  if (!Array.isArray(value)) throw new TypeError(`${what} must be a list`);
  return unlessEmpty(value.map((options) => optionsToWire(fieldsOf(type), options, "effect")));
}

/**
 * Returns the value to post. Where it is strict, numbers must also respect a minimum of 0. A refused body or object
 * fails every tick, and an effect counts before it is posted, whereas a refused shot or alarm is dropped.
 * @param {Field} field @param {any} value @param {string} what @param {boolean} isStrict @returns {unknown}
 */
function checkValue({ type, isList, isRequired, minimum }, value, what, isStrict) {
  if (value === undefined && !isRequired) return value;
  if (isList) return checkList(type, value, what);
  if (type === "vector") return vectorOf(value, what);
  if (type !== "number" && type !== "integer") return value;
  return isStrict && minimum === 0 ? notNegative(value, what) : finite(value, what);
}

/**
 * Checks a game's options, and gives them the wire's names.
 * @template Item
 * @param {Field[]} fields @param {Record<string, any>} options
 * @param {"agent" | "target" | "object" | "effect" | "alarm" | "shot"} kind
 * @returns {Item}
 */
export function optionsToWire(fields, options, kind) {
  const properties = fields.map(({ property }) => property);
  checkOptionNames(options, properties, kind);
  const isStrict = kind !== "alarm" && kind !== "shot";
  const owner = isStrict ? `"${options.id ?? options.name}"` : `the ${kind}`;
  const entries = fields.map((field) => {
    const { name, property } = field;
    return [name, checkValue(field, options[property] ?? undefined, `the ${property} of ${owner}`, isStrict)];
  });
  return Object.fromEntries(entries);
}

/** Where the service chooses the default, a property stays undefined. @param {Field} field */
function unsetValueOf({ name, type, isList, default: usual }) {
  if (isList) return Object.freeze([]);
  if (name === "visibility") return usual;
  return type === "string" || type === "boolean" || usual === 0 ? EMPTY[type] : undefined;
}

/**
 * Gives a body's or an object's class a checked property for each field that it does not implement itself.
 * @param {Owner} prototype @param {Field[]} fields
 */
export function defineProperties(prototype, fields) {
  for (const field of fields) {
    const { name, property } = field;
    if (name === "id" || name === "variables" || property in prototype) continue;
    const unset = unsetValueOf(field);
    Object.defineProperty(prototype, property, {
      /** @this {Owner} */
      get() {
        return this.fields[name] ?? unset;
      },
      /** @this {Owner} */
      set(value) {
        this.fields[name] = checkValue(field, value, `the ${property} of "${this.id}"`, true);
      },
    });
  }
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
