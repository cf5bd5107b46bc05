// Builds forms from a schema. Their controls write into a draft.
import { asArray, childPointer, isObject, isOmitted, keysOf, parentOf } from "../core/json.js";
import { iconButton } from "../ui/controls.js";
import { askText } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { focusField } from "./focus.js";
import { excerpt, faultsView, input, vectorInput } from "./inputs.js";
import { nameOf } from "./list_matching.js";

/**
 * @typedef {import("../core/schema.js").Schema} Schema
 * @typedef {object} FieldRef a reference to one value in a draft, with its schema
 * @property {import("./draft.js").Draft} draft
 * @property {string} pointer
 * @property {Schema} schema
 * @property {boolean} [isRequired]
 * @property {(pointer: string, schema: Schema) => string[] | undefined} [suggest] returns the completions for the text at a pointer
 * @property {(ref: FieldRef) => boolean} [hides] whether to hide a field, at any depth
 */

/** @param {FieldRef} ref @param {string | number} key @param {Schema} schema @returns {FieldRef} */
function childRef(ref, key, schema, isRequired = true) {
  return { ...ref, pointer: childPointer(ref.pointer, key), schema, isRequired };
}

/** A form with the named fields of an object, or by default all of its fields. @param {FieldRef} ref @returns {View} */
export function form(ref, names = ref.schema.fieldNames) {
  const { draft, pointer } = ref;
  const key = `${draft.kind}/${draft.id}${pointer}:${names[0]}`;
  return h("div.form", { key }, unplacedFaults(ref), fields(ref, names));
}

/**
 * Only the fields, for a form in several sections that shows `unplacedFaults` once.
 * @param {FieldRef} ref @param {string[]} names
 */
export function fields(ref, names) {
  const { schema, hides } = ref;
  return names
    .filter((name) => name !== "$schema")
    .map((name) => childRef(ref, name, schema.field(name), schema.requires(name)))
    .filter((part) => !hides?.(part))
    .map((part) => field(part));
}

/**
 * Shows the faults of an object that belong to none of its schema's fields, such as an unknown field.
 * @param {FieldRef} ref
 */
export function unplacedFaults({ draft, pointer, schema }) {
  return draft.faultsWithin(pointer).map((fault) => {
    const key = keysOf(fault.pointer)[keysOf(pointer).length];
    if (key === undefined) return faultsView([fault]);
    if (schema.fieldNames.includes(key)) return null;
    const remove = iconButton("trash", `Remove ${key}`, () => draft.set(childPointer(pointer, key), undefined));
    return h("div.unknown-field", { "data-pointer": childPointer(pointer, key) }, faultsView([fault]), remove);
  });
}

/**
 * Returns a new value for a field. Each required string starts as its first unused suggestion.
 * @param {FieldRef} ref @returns {Json}
 */
function blankFor(ref, taken = /** @type {Json[]} */ ([])) {
  const { schema, pointer, suggest } = ref;
  const { blank } = schema;
  if (blank === "") return suggest?.(pointer, schema)?.find((word) => !taken.includes(word)) ?? blank;
  if (Array.isArray(blank))
    while (blank.length < schema.keywords.minItems)
      blank.push(blankFor(childRef(ref, blank.length, schema.item), blank));
  if (!isObject(blank)) return blank;
  return Object.fromEntries(
    Object.keys(blank).map((name) => [name, blankFor(childRef(ref, name, schema.field(name)))]),
  );
}

/** The view of one value, with its label and its faults. @param {FieldRef} ref @returns {View} */
export function field(ref, label = keysOf(ref.pointer).at(-1) ?? "") {
  const { schema } = ref;
  if (schema.isVector) return row(ref, label, vectorInput(ref, label));
  if (schema.allows("array")) return list(ref, label);
  if (schema.keywords.properties)
    return schema.keywords.required && !ref.isRequired ? optionalGroup(ref, label) : group(ref, label, null, form(ref));
  if (schema.allows("object")) return namedValues(ref, label);
  return row(ref, label, input(ref, label));
}

/** @param {FieldRef} ref @param {string} label @param {Content} control */
function row({ draft, pointer, schema }, label, control) {
  return h(
    "div.field",
    { key: pointer, "data-pointer": pointer, class: { set: !isOmitted(draft.get(pointer)) } },
    h("span.field-name", { title: schema.help ?? label }, label),
    h("div.field-control", control),
    draft.faultsWithin(pointer).map((fault) => [faultsView([fault]), excerpt(fault, draft.get(fault.pointer))]),
  );
}

/** @param {FieldRef} ref @param {string} label @param {Content} actions @param {Content[]} body */
function group({ pointer, schema }, label, actions, ...body) {
  const title = h("h3.clip", { title: schema.help }, label);
  const props = { key: pointer, "data-pointer": pointer, role: "group", "aria-label": label };
  return h("div.field-group", props, h("header", title, actions), body);
}

/** An object that has required fields cannot be emptied field by field, so it is added and removed whole. @param {FieldRef} ref @param {string} label */
function optionalGroup(ref, label) {
  const { draft, pointer } = ref;
  const isSet = !isOmitted(draft.get(pointer));
  const toggle = () => {
    draft.set(pointer, isSet ? undefined : blankFor(ref));
    return isSet || focusField(childPointer(pointer, ref.schema.keywords.required[0]));
  };
  const action = iconButton(isSet ? "trash" : "plus", `${isSet ? "Remove" : "Add"} ${label}`, toggle);
  return group(ref, label, action, isSet ? form(ref) : ownFaults(ref));
}

/** @param {FieldRef} ref */
function ownFaults({ draft, pointer }) {
  return faultsView(draft.faults.filter((fault) => fault.pointer === pointer));
}

/** @param {FieldRef} item @param {string} name @param {string} listLabel */
function removeButton({ draft, pointer }, name, listLabel) {
  return iconButton("trash", `Remove ${name}`, () => {
    draft.set(pointer, undefined);
    return focusField(parentOf(pointer), { label: `Add to ${listLabel}` });
  });
}

/** @param {FieldRef} ref @param {string} label */
function list(ref, label) {
  const { draft, pointer, schema } = ref;
  const items = asArray(draft.get(pointer));
  const itemSchema = schema.item;
  /** Moves an item, and keeps the focus on its button. @param {number} from @param {number} to */
  const move = (from, to) => {
    draft.set(pointer, items.toSpliced(from, 1).toSpliced(to, 0, items[from]));
    return focusField(childPointer(pointer, to), { label: `Move ${label} ${to + 1} ${to < from ? "up" : "down"}` });
  };
  const views = items.map((item, i) => {
    const itemRef = childRef(ref, i, itemSchema);
    const name = `${label} ${i + 1}`;
    const remove = removeButton(itemRef, name, label);
    if (itemSchema.isVector) return row(itemRef, String(i + 1), [vectorInput(itemRef, name), remove]);
    if (!itemSchema.allows("object")) return row(itemRef, String(i + 1), [input(itemRef, name), remove]);
    const actions = [
      iconButton("up", `Move ${name} up`, () => move(i, i - 1), { disabled: i === 0 }),
      iconButton("down", `Move ${name} down`, () => move(i, i + 1), { disabled: i === items.length - 1 }),
      remove,
    ];
    return group(itemRef, nameOf(item) ?? String(i + 1), actions, form(itemRef));
  });
  const add = () => {
    draft.set(pointer, [...items, blankFor(childRef(ref, items.length, itemSchema), items)]);
    return focusField(childPointer(pointer, items.length));
  };
  return group(ref, label, iconButton("plus", `Add to ${label}`, add), ownFaults(ref), views);
}

/** @param {FieldRef} ref @param {string} label */
function namedValues(ref, label) {
  const { draft, pointer, schema } = ref;
  const names = isObject(draft.get(pointer)) ? Object.keys(draft.get(pointer)) : [];
  const itemSchema = schema.of(schema.keywords.additionalProperties);
  const isGroup = itemSchema.fieldNames.length > 0;
  const rows = names.map((name) => {
    const itemRef = childRef(ref, name, itemSchema);
    const remove = removeButton(itemRef, name, label);
    return isGroup ? group(itemRef, name, remove, form(itemRef)) : row(itemRef, name, [input(itemRef, name), remove]);
  });
  const add = async () => {
    const check = (/** @type {string} */ name) => (names.includes(name) ? "That name is taken." : undefined);
    const name = await askText({ title: `Add to ${label}`, label: "Name", verb: "Add", check });
    if (!name) return;
    const blank = isGroup ? itemSchema.blank : Math.max(itemSchema.keywords.minimum ?? 0, 0);
    // Another user may have added this name while the dialog was open.
    draft.set(childPointer(pointer, name), draft.get(childPointer(pointer, name)) ?? blank);
    await focusField(childPointer(pointer, name));
  };
  return group(ref, label, iconButton("plus", `Add to ${label}`, add), ownFaults(ref), rows);
}
