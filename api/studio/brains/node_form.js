// The inspector's forms for the selected node or transition.
import { childPointer, isObject, isOmitted, isWithin, keysOf } from "../core/json.js";
import { fields, form, unplacedFaults } from "../editing/form.js";
import { faultsView } from "../editing/inputs.js";
import { button, section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { childNames, nameOf, skillNames, titleOf } from "./branches.js";
import { nodeCommands } from "./commands.js";
import { nameField } from "./name_field.js";
import { typeLabel } from "./summary.js";
import { claimNames, pickNames, readableNames, settablePicks } from "./vocabulary.js";

/** @typedef {import("./editor.js").BrainEditor} BrainEditor @typedef {import("../core/schema.js").Schema} Schema */

/** @param {BrainEditor} editor @param {string} pointer @param {Schema} schema */
function suggestions(editor, pointer, schema) {
  const { draft, branch } = editor;
  if (schema.isExpression) return readableNames(editor, pointer);
  const [field, key, part] = keysOf(pointer.slice(branch.pointer.length));
  const siblings = () => childNames(branch.parent).filter((name) => name !== nameOf(branch));
  if (field === "claim") return key === "on" ? pickNames(editor) : claimNames(editor);
  if (["on", "around", "pick"].includes(field)) return pickNames(editor);
  if (field === "as") return settablePicks(editor);
  if (field === "skill") return skillNames(draft.value);
  if (field === "interrupts" || (field === "transitions" && part === "to")) return siblings();
  return field === "any_state" && part === "to" ? childNames(branch) : undefined;
}

/** @param {BrainEditor} editor @param {string} pointer @param {Schema} schema @returns {import("../editing/form.js").FieldRef} */
function refOf(editor, pointer, schema) {
  return { draft: editor.draft, pointer, schema, suggest: (at, part) => suggestions(editor, at, part) };
}

/** @param {string} title @param {Content[]} body */
const formSection = (title, ...body) => section(title, null, h("div.form", body));

/** @param {BrainEditor} editor @param {string} pointer */
export function transitionForm(editor, pointer) {
  const list = editor.types.common.field("transitions");
  const from = isWithin(pointer, childPointer(editor.branch.pointer, "any_state"))
    ? "any state"
    : titleOf(editor.branch);
  return section(
    "Transition",
    null,
    h("p.muted", "From ", h("b", from), ". The first transition that holds is taken."),
    form(refOf(editor, pointer, list.item), ["when", "to", "name"]),
  );
}

/** @param {BrainEditor} editor */
export function nodeForm(editor) {
  const { branch, types, draft } = editor;
  const { node, pointer } = branch;
  const type = types.of(node);
  const ref = refOf(editor, pointer, type?.schema ?? types.common);
  const own = type?.ownFields ?? [];
  const usedParentFields = types.fieldsUnder(branch.parent?.node);
  const parentFields = [...types.parentFields.keys()].filter(
    (name) => !own.includes(name) && (usedParentFields.includes(name) || !isOmitted(node?.[name])),
  );
  const placed = ["do", "name", "when", "children", ...own, ...types.parentFields.keys()];
  const shapePointers = ["do", ...(ref.schema.fieldNames.includes("children") ? ["children"] : [])];
  const shapeFaults = draft.faults.filter((fault) =>
    shapePointers.some((key) => fault.pointer === childPointer(pointer, key)),
  );
  const lists = own.filter((name) => ref.schema.field(name).allows("array"));
  const scalars = new Set([...own.filter((name) => !lists.includes(name)), "when"]);
  const shared = ref.schema.fieldNames.filter((name) => !placed.includes(name)).sort();
  const groups = shared.filter((name) => ref.schema.field(name).allows("object"));
  const change = button("Change", nodeCommands(editor).retype.run, { title: "Change type (C)" });
  const head = h(
    "div.section.node-heading",
    { "data-pointer": pointer },
    h("div.row", typeLabel(types, node), h("span.grow"), change),
    type && h("p.muted", type.help),
    faultsView(shapeFaults),
    unplacedFaults(ref),
    isObject(node) && [h("div.form", nameField(editor), fields(ref, [...scalars])), fields(ref, lists)],
  );
  if (!isObject(node)) return head;
  return [
    head,
    parentFields.length > 0 &&
      formSection(
        usedParentFields.length > 0 ? `Under ${branch.parent?.node.do}` : "Not used here",
        fields(ref, parentFields),
      ),
    formSection("Any node", fields(ref, [...shared.filter((name) => !groups.includes(name)), ...groups])),
  ];
}
