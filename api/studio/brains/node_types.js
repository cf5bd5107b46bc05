// The types of node and their fields, as the monster schema describes them.
import { isObject } from "../core/json.js";

/** @typedef {import("../core/schema.js").Schema} Schema */

/**
 * @typedef {object} NodeType
 * @property {string} name
 * @property {string} help
 * @property {Schema} schema the schema of a whole node of this type
 * @property {string[]} ownFields the fields that are particular to this type, and the common fields that it requires
 * @property {number} maxChildren
 */

/** @param {Schema} common @param {Json} variant @returns {NodeType} */
function readType(common, variant) {
  const { properties, required } = common.of(variant).keywords;
  const parts = Object.entries(properties).map(([name, part]) => [
    name,
    part === true ? common.keywords.properties[name] : part,
  ]);
  const schema = common.of({ type: "object", required, properties: Object.fromEntries(parts) });
  // A field that redefines a common one, as a pick's `score` does, has the common one's early place in the schema.
  const rank = (/** @type {string} */ name) =>
    schema.requires(name) ? 0 : name === "on" ? 1 : common.fieldNames.includes(name) ? 3 : 2;
  const ownFields = schema.fieldNames
    .filter((name) => properties[name] !== true && name !== "do" && name !== "children")
    .sort((a, b) => rank(a) - rank(b));
  const maxChildren = properties.children ? (properties.children.maxItems ?? Infinity) : 0;
  return { name: properties.do.const, help: schema.field("do").help ?? "", schema, ownFields, maxChildren };
}

export class NodeTypes {
  /** @type {Map<unknown, NodeType>} */
  #byName;

  /** @param {Schema} monster */
  constructor(monster) {
    /** The schema of the fields that every node may have. */
    this.common = monster.field("brain");
    const variants = this.common.keywords.oneOf.map((/** @type {Json} */ variant) => readType(this.common, variant));
    this.#byName = new Map(variants.map((/** @type {NodeType} */ type) => [type.name, type]));
    /** @type {NodeType[]} */
    this.all = this.common.field("do").keywords.enum.map((/** @type {string} */ name) => this.#byName.get(name));
    /** Maps each field that works only under one type of parent to that type. @type {Map<string, string>} */
    this.parentFields = new Map();
    for (const name of this.common.fieldNames) {
      const type = this.common.field(name).keywords["x-parent-type"];
      if (type) this.parentFields.set(name, type);
    }
  }

  /** @param {Json} node */
  of(node) {
    return this.#byName.get(node?.do);
  }

  /** Whether a field is particular to the node's type, as `score` is to a pick. @param {Json} node @param {string} field */
  owns(node, field) {
    return this.of(node)?.ownFields.includes(field) ?? false;
  }

  /** Returns the fields that work only in the children of this type of parent. @param {Json} parent */
  fieldsUnder(parent) {
    return [...this.parentFields.keys()].filter((name) => this.parentFields.get(name) === parent?.do);
  }

  /** @param {Json} node */
  isMachine(node) {
    return this.fieldsUnder(node).includes("transitions");
  }

  /** Returns the CSS class that colours a node. @param {Json} node */
  colourClass(node) {
    const type = this.of(node);
    return !type ? "bad" : this.isMachine(node) ? "machine" : type.maxChildren > 0 ? "composite" : "info";
  }

  /**
   * Returns a new node with its type's required fields, except `children`.
   * @param {NodeType} type @param {string[]} skills @returns {Json}
   */
  blank({ name, schema }, skills) {
    const node = { ...schema.blank, do: name };
    delete node.children;
    if ("skill" in node) node.skill = skills[0] ?? "";
    if ("as" in node) node.as = "choice";
    if ("pick" in node) node.pick = "clue";
    if ("on" in node) node.on = "target";
    if ("when" in node) node.when = "true";
    return node;
  }

  /** A leaf with no settings, to put in a new parent that needs a child. */
  get defaultLeaf() {
    return { do: this.all.find((type) => type.maxChildren === 0 && type.ownFields.length === 0)?.name };
  }

  /** Whether a branch has room for another child. @param {import("./branches.js").Branch} branch */
  canAddChild({ node, children, isOpaque }) {
    return isObject(node) && !isOpaque && children.length < (this.of(node)?.maxChildren ?? 0);
  }
}
