// Reads the service's JSON Schemas, which give the forms their fields and defaults.
import { requestJson } from "./api.js";
import { loadOnce } from "./cache.js";

/** @type {Map<string, Promise<Schema>>} */
const loaded = new Map();

export class Schema {
  /** @param {Json} part @param {Json} definitions the root's `$defs` */
  constructor(part, definitions) {
    this.definitions = definitions;
    /** The schema's keywords, with `$ref` resolved and the `LeftOut` alternative of `anyOf` removed. @type {Json} */
    this.keywords = this.#flatten(part);
  }

  /** @param {Json} part @returns {Json} */
  #flatten({ $ref, anyOf, ...rest }) {
    const inner = $ref
      ? this.definitions[$ref.split("/").pop()]
      : anyOf?.find((/** @type {Json} */ variant) => !variant.$ref?.endsWith("/LeftOut"));
    return inner ? { ...this.#flatten(inner), ...rest } : rest;
  }

  /** Wraps a subschema, such as `keywords.additionalProperties`. @param {Json} part */
  of(part) {
    return new Schema(part, this.definitions);
  }

  /** @param {string} name */
  field(name) {
    return this.of(this.keywords.properties[name]);
  }

  /** The schema of an array's items. */
  get item() {
    return this.of(this.keywords.items);
  }

  /** @returns {string[]} */
  get fieldNames() {
    return Object.keys(this.keywords.properties ?? {});
  }

  /** @param {string} type */
  allows(type) {
    return [this.keywords.type].flat().includes(type);
  }

  /** @param {string} name @returns {boolean} */
  requires(name) {
    return this.keywords.required?.includes(name) ?? false;
  }

  /** The description, as plain text. @returns {string | undefined} */
  get help() {
    return this.keywords.description?.replaceAll("`", "");
  }

  get isExpression() {
    return this.allows("number") && this.allows("string");
  }

  get isVector() {
    return this.fieldNames.includes("x");
  }

  /** A minimal value of this schema, to start a new item with. @returns {Json} */
  get blank() {
    if (this.keywords.enum) return this.keywords.enum[0];
    if (this.allows("array")) return [];
    if (!this.allows("object")) return this.allows("number") || this.allows("integer") ? 1 : "";
    const required = this.fieldNames.filter((name) => this.requires(name));
    return Object.fromEntries(required.map((name) => [name, this.field(name).blank]));
  }
}

/** @param {"monster" | "path" | "map" | "encounter"} name */
export function loadSchema(name) {
  return loadOnce(loaded, name, () =>
    requestJson("GET", `schemas/${name}.json`).then((root) => new Schema(root, root.$defs)),
  );
}
