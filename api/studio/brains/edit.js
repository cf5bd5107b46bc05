// One structural edit of a brain, made on a copy. It keeps names and references valid, and lists its side effects.
import { isObject, isOmitted } from "../core/json.js";
import { uniqueName } from "../editing/documents.js";
import { textOf } from "../editing/inputs.js";
import {
  branchAt,
  childNames,
  indexOf,
  nameOf,
  readBranch,
  ROOT,
  subtree,
  titleOf,
  typeNameOf,
  writeBranch,
} from "./branches.js";
import { retargetChildren, retargetField } from "./references.js";

/** @typedef {import("./branches.js").Branch} Branch */

/**
 * Sets a node's name as the first key of its JSON, where designers write it.
 * @param {Branch} branch @param {string} name
 */
function setName(branch, name) {
  branch.node = Object.assign({ name }, branch.node, { name });
  if (!name) delete branch.node.name;
}

/** Each public method that edits the tree returns the branch to select afterwards. */
export class BrainEdit {
  /** Descriptions of what the edit removes beyond what the user asked for. @type {string[]} */
  sideEffects = [];

  /** @param {Json} brain @param {import("./node_types.js").NodeTypes} types */
  constructor(brain, types) {
    this.root = readBranch(brain, ROOT);
    this.types = types;
  }

  /** Returns this edit's copy of a branch. @param {Branch} branch */
  copyOf({ pointer }) {
    return branchAt(this.root, pointer);
  }

  /** @param {Branch} parent @param {number} index @param {Json} node */
  add(parent, index, node) {
    const branch = readBranch(node);
    this.#attach(branch, parent, index);
    this.#ensureChild(branch);
    return branch;
  }

  /** @param {Branch} branch @param {Branch} parent */
  duplicate(branch, parent) {
    const copy = readBranch(writeBranch(branch));
    if (nameOf(copy)) setName(copy, uniqueName(nameOf(copy), childNames(parent)));
    this.#attach(copy, parent, indexOf(branch) + 1);
    return copy;
  }

  /** @param {Branch} branch @param {Branch} parent */
  remove(branch, parent) {
    const index = indexOf(branch);
    this.#detach(branch, parent);
    return parent.children[index] ?? parent.children.at(-1) ?? parent;
  }

  /** @param {Branch} branch @param {Branch} parent @param {number} index counted before the branch is taken out */
  move(branch, parent, index) {
    const from = indexOf(branch);
    if (branch.parent === parent) {
      parent.children.splice(from, 1);
      parent.children.splice(index > from ? index - 1 : index, 0, branch);
    } else if (branch.parent) {
      this.#detach(branch, branch.parent);
      this.#attach(branch, parent, index);
      this.#dropBrokenReferences(branch, parent);
    }
    return branch;
  }

  /**
   * Wraps a node in a new parent, which takes over the node's role as a rule or a state.
   * @param {Branch} branch @param {Json} node
   */
  wrap(branch, node) {
    const wrapper = readBranch(node);
    const inherited = this.#selectionFields(branch).filter(
      (field) => !this.types.owns(branch.node, field) && !isOmitted(branch.node?.[field]),
    );
    wrapper.node = { ...Object.fromEntries(inherited.map((field) => [field, branch.node[field]])), ...node };
    for (const field of inherited) delete branch.node[field];
    this.#replace(branch, wrapper);
    this.#attach(branch, wrapper, 0);
    return wrapper;
  }

  /** Replaces a wrapper with its only child. @param {Branch} wrapper */
  unwrap(wrapper) {
    const [child] = wrapper.children;
    for (const field of this.types.fieldsUnder(wrapper.node))
      if (!this.types.owns(child.node, field)) this.#drop(child, field);
    for (const field of Object.keys(wrapper.node)) {
      if (field === "do" || field === "children") continue;
      const isInherited = isObject(child.node) && this.types.common.fieldNames.includes(field);
      // The siblings refer to the wrapper's name, so that name replaces the child's.
      if (isInherited && field === "name" && nameOf(wrapper) !== nameOf(child)) this.#drop(child, field);
      if (isInherited && isOmitted(child.node[field])) child.node[field] = wrapper.node[field];
      else if (child.node?.[field] !== wrapper.node[field]) this.#drop(wrapper, field);
    }
    this.#replace(wrapper, child);
    return child;
  }

  /** @param {Branch} branch @param {Json} blank a node of the new type */
  retype(branch, blank) {
    const known = this.types.of(blank)?.schema.fieldNames ?? [];
    if (!isObject(branch.node)) {
      if (!isOmitted(branch.node)) this.sideEffects.push(textOf(branch.node));
      branch.node = {};
    }
    if (!known.includes("children") && !branch.isOpaque) {
      const gone = branch.children.splice(0).flatMap(subtree);
      if (gone.length > 0) this.sideEffects.push(`what is under it: ${gone.map(titleOf).join(", ")}`);
      delete branch.node.children;
    }
    // A pick's `score` is not the `score` that a parent reads, so neither becomes the other.
    const changesMeaning = (/** @type {string} */ field) =>
      this.types.parentFields.has(field) && this.types.owns(branch.node, field) !== this.types.owns(blank, field);
    for (const field of Object.keys(branch.node))
      if (!known.includes(field) || changesMeaning(field)) this.#drop(branch, field);
    for (const [field, value] of Object.entries(blank))
      if (field === "do" || isOmitted(branch.node[field])) branch.node[field] = value;
    for (const child of branch.children) this.#adaptToParent(child, branch);
    this.#ensureChild(branch);
    return branch;
  }

  /** @param {Branch} branch @param {string} name */
  rename(branch, name) {
    const old = nameOf(branch);
    setName(branch, name);
    if (!old || !name || !branch.parent) return;
    // Rules may share a name. A reference to the old name must then still reach the other rules.
    const isShared = childNames(branch.parent).includes(old);
    const newNames = !isShared ? [name] : this.types.isMachine(branch.parent.node) ? [old] : [...new Set([old, name])];
    retargetChildren(branch.parent, (target) => (target === old ? newNames : [target]));
  }

  /** Returns the fields by which a branch's parent selects it. @param {Branch} branch */
  #selectionFields({ parent }) {
    const parentFields = this.types.fieldsUnder(parent?.node);
    return parentFields.length > 0 ? ["name", "when", ...parentFields] : [];
  }

  /** @param {Branch} branch */
  #ensureChild(branch) {
    if (branch.children.length === 0 && this.types.canAddChild(branch)) this.add(branch, 0, this.types.defaultLeaf);
  }

  /** @param {Branch} old @param {Branch} branch */
  #replace(old, branch) {
    branch.parent = old.parent;
    if (old.parent) old.parent.children[indexOf(old)] = branch;
    else this.root = branch;
  }

  /** @param {Branch} branch @param {Branch} parent @param {number} index */
  #attach(branch, parent, index) {
    const isNameTaken = this.types.isMachine(parent.node) && childNames(parent).includes(nameOf(branch));
    if (isNameTaken) setName(branch, uniqueName(nameOf(branch), childNames(parent)));
    parent.children.splice(index, 0, branch);
    branch.parent = parent;
    this.#adaptToParent(branch, parent);
  }

  /** @param {Branch} branch @param {Branch} parent */
  #detach(branch, parent) {
    parent.children.splice(indexOf(branch), 1);
    const name = nameOf(branch);
    if (name && !childNames(parent).includes(name))
      this.sideEffects.push(...retargetChildren(parent, (target) => (target === name ? [] : [target])));
  }

  /**
   * Drops the fields that this type of parent does not use, and gives a state a unique name.
   * @param {Branch} branch @param {Branch} parent
   */
  #adaptToParent(branch, parent) {
    if (!isObject(branch.node)) return;
    for (const [field, type] of this.types.parentFields)
      if (type !== parent.node.do && !this.types.owns(branch.node, field)) this.#drop(branch, field);
    if (!this.types.isMachine(parent.node)) return;
    const isFirst = parent.children.find((sibling) => nameOf(sibling) === nameOf(branch)) === branch;
    if (!nameOf(branch) || !isFirst)
      setName(branch, uniqueName(nameOf(branch) || typeNameOf(branch), childNames(parent)));
  }

  /** @param {Branch} branch @param {Branch} parent */
  #dropBrokenReferences(branch, parent) {
    const names = childNames(parent);
    const gone = this.types
      .fieldsUnder(parent.node)
      .flatMap((field) => retargetField(branch.node, field, (name) => (names.includes(name) ? [name] : [])));
    this.sideEffects.push(...gone.map((reference) => `${reference} from "${titleOf(branch)}"`));
  }

  /** @param {Branch} branch @param {string} field */
  #drop(branch, field) {
    if (!isObject(branch.node)) return;
    const value = branch.node[field];
    const isTransitions = Array.isArray(value) && value.every(isObject);
    const words = isTransitions ? `to ${value.map(({ to }) => textOf(to)).join(", ")}` : textOf(value);
    if (!isOmitted(value)) this.sideEffects.push(`${field} of "${titleOf(branch)}": ${words}`);
    delete branch.node[field];
  }
}
