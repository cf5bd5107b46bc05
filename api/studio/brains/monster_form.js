// The inspector's forms for every part of a monster except its brain.
import { idsOf } from "../core/catalog.js";
import { asArray, childPointer, isObject, isOmitted, parentOf } from "../core/json.js";
import { field, fields, unplacedFaults } from "../editing/form.js";
import { textOf } from "../editing/inputs.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { skillNames } from "./branches.js";
import { readableNames } from "./vocabulary.js";

/**
 * @typedef {import("./editor.js").BrainEditor} BrainEditor
 * @typedef {import("../editing/form.js").FieldRef} FieldRef
 */

// The groups that designers tune most come first.
const FIRST_GROUPS = ["params", "skills", "senses"];

/**
 * Whether to hide a field that belongs to another type of skill, or another mode of movement. A field with a value or
 * a fault is always shown.
 * @param {FieldRef} ref
 */
function isForAnotherType({ draft, pointer, schema }) {
  const { "x-skill-type": type, "x-modes": modes } = schema.keywords;
  const sibling = (/** @type {string} */ name) => draft.get(childPointer(parentOf(pointer), name));
  const isEmpty = isOmitted(draft.get(pointer)) && draft.faultsWithin(pointer).length === 0;
  return (
    isEmpty &&
    ((type !== undefined && ![type].flat().includes(sibling("type"))) ||
      modes?.includes(sibling("mode") || "walk") === false)
  );
}

/** @param {BrainEditor} editor */
export function monsterForm(editor) {
  const { draft, schema } = editor;
  /** @type {FieldRef["suggest"]} */
  const suggest = (pointer, part) => {
    if (part.isExpression) return readableNames(editor, pointer);
    if (pointer === "/death/skill") return skillNames(draft.value);
    if (/^\/skills\/\d+\/monster$/.test(pointer)) return idsOf("monsters");
    return pointer === "/path" ? idsOf("paths") : undefined;
  };
  const ref = { draft, pointer: "", schema, suggest, hides: isForAnotherType };
  const names = schema.fieldNames.filter((name) => name !== "brain");
  const isGroup = (/** @type {string} */ name) => ["object", "array"].some((type) => schema.field(name).allows(type));
  const ordered = new Set([...names.filter((name) => !isGroup(name)), ...FIRST_GROUPS, ...names]);
  return h("div.section", h("div.form", unplacedFaults(ref), fields(ref, [...ordered])));
}

/** The panel of params and ranges, which is shown under every node's form. @param {BrainEditor} editor */
export function tuningView({ draft, schema }) {
  const { params, skills } = draft.value;
  const [paramList, skillList] = [schema.field("params"), schema.field("skills")];
  const paramRows = Object.keys(isObject(params) ? params : {}).map((name) => {
    const pointer = childPointer("/params", name);
    return field({ draft, pointer, schema: paramList.of(paramList.keywords.additionalProperties), isRequired: true });
  });
  const rangeRows = asArray(skills).map((skill, i) => {
    if (isOmitted(skill?.range) && skill?.type === "summon") return null;
    const ref = { draft, pointer: childPointer("/skills", i, "range"), isRequired: true };
    return field({ ...ref, schema: skillList.item.field("range") }, `${textOf(skill?.name)} › range`);
  });
  const sight = field({ draft, pointer: "/senses/sight", schema: schema.field("senses").field("sight") });
  return h(
    "details.tuning",
    { key: `tuning/${draft.id}`, open: true },
    h("summary.row.overline", icon("chevron"), "Params and ranges"),
    h("div.form", paramRows, sight, rangeRows),
  );
}
