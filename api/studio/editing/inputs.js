// The controls for a draft's scalars and vectors.
import { childPointer, isOmitted } from "../core/json.js";
import { select } from "../ui/controls.js";
import { h, inputValue } from "../ui/dom.js";

/** @typedef {import("./form.js").FieldRef} FieldRef */

const NUMBER = /^-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const EXCERPT_CONTEXT_CHARS = 24;

/** The text being typed, so that a redraw does not turn "1." into "1". */
let typing = { pointer: "", text: "", value: /** @type {Json} */ (undefined) };
/** Counts focus events, so that all the typing during one focus of a field is one undo step. */
let focusCount = 0;

/** @param {Fault[]} faults */
export function faultsView(faults) {
  return faults.map((fault) => h("p.fault", { role: "alert" }, fault.detail));
}

/**
 * Shows the text around a fault, with the word at the fault's column highlighted.
 * @param {Fault} fault @param {Json} text
 */
export function excerpt({ column }, text) {
  if (!column || typeof text !== "string") return null;
  const start = column - 1;
  const word = /^([\w.]+|.?)/su.exec(text.slice(start))?.[0] ?? "";
  const before =
    (start > EXCERPT_CONTEXT_CHARS ? "…" : "") + text.slice(Math.max(0, start - EXCERPT_CONTEXT_CHARS), start);
  return h("code.excerpt.clip", before, h("mark", word || " "), text.slice(start + word.length));
}

/**
 * Parses a field's text. An invalid number is kept as a string, so that the service reports the fault.
 * @param {FieldRef} ref @param {string} text
 */
function valueFor({ schema, isRequired }, text) {
  if (text === "") return isRequired ? "" : undefined;
  const isNumber = NUMBER.test(text.trim()) && Number.isFinite(Number(text));
  return (schema.allows("number") || schema.allows("integer")) && isNumber ? Number(text) : text;
}

/** @param {Json} value */
export const textOf = (value) => (isOmitted(value) ? "" : typeof value === "string" ? value : JSON.stringify(value));

/**
 * An expression is a textarea, so that it wraps. A textarea cannot have a datalist, so this shows its own completions,
 * and Enter accepts the first.
 * @param {Record<string, any>} props @param {string[]} words @param {(text: string) => void} type
 */
function expressionInput(props, words, type) {
  const prefix = props.value.match(/[\w.]*$/)[0];
  const isUnfinished = /^[a-z_]/i.test(prefix) && ![...words, "and", "or", "not", "it"].includes(prefix);
  const matches = words.filter((word) => [...".(_"].some((start) => `.${word}`.includes(start + prefix)));
  const completions = isUnfinished
    ? [...new Set([...matches.filter((word) => word.startsWith(prefix)), ...matches])]
    : [];
  const complete = (/** @type {Event} */ event, /** @type {string | undefined} */ word) => {
    event.preventDefault();
    if (word) type(props.value.slice(0, -prefix.length) + word);
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && complete(event, completions[0]);
  const completionViews = completions.map((word) =>
    h("code", { onmousedown: (/** @type {Event} */ event) => complete(event, word) }, word),
  );
  return [
    h("textarea.input.condition", { ...props, list: undefined, rows: 1, onkeydown }),
    completionViews.length > 0 && h("div.completions", { role: "status" }, completionViews),
  ];
}

/** @param {FieldRef} ref @param {string} label @param {string} hint */
function textField(ref, label, hint) {
  const { draft, pointer, schema, suggest } = ref;
  const value = draft.get(pointer);
  const words = suggest?.(pointer, schema);
  const isTyped = typing.pointer === pointer && typing.value === value;
  const type = (/** @type {string} */ text) => {
    typing = { pointer, text, value: valueFor(ref, text) };
    draft.set(pointer, typing.value, `${focusCount} ${pointer}`);
  };
  const props = {
    "aria-label": label,
    "aria-invalid": draft.faultsWithin(pointer).length > 0,
    class: { code: schema.allows("boolean") },
    title: schema.help,
    value: isTyped ? typing.text : textOf(value),
    placeholder: hint,
    spellcheck: false,
    autocomplete: "off",
    list: words && `words${encodeURIComponent(pointer)}`,
    oninput: (/** @type {Event} */ event) => type(inputValue(event)),
    onfocus: () => focusCount++,
    onblur: () => (typing = { pointer: "", text: "", value: undefined }),
  };
  if (pointer === "/description") return h("textarea.input", { ...props, rows: 3 });
  if (schema.isExpression) return expressionInput(props, (isTyped && words) || [], type);
  const options = words?.map((word) => h("option", { value: word }));
  return [h("input.input", props), options && h("datalist", { id: props.list }, options)];
}

/** @param {FieldRef} ref @param {string} label @param {string[]} words */
function enumInput({ draft, pointer, schema, isRequired }, label, words) {
  const chosen = textOf(draft.get(pointer));
  const blank = { value: "", label: schema.keywords.default ? `${schema.keywords.default} (default)` : "none" };
  const options = [...(isRequired ? [] : [blank]), ...new Set(chosen || isRequired ? [...words, chosen] : words)];
  return select(label, options, chosen, (word) => draft.set(pointer, word || undefined), {
    "aria-invalid": draft.faultsWithin(pointer).length > 0,
  });
}

/** @param {FieldRef} ref @param {string} label */
function booleanInput({ draft, pointer, schema }, label) {
  const defaultValue = schema.keywords.default ?? false;
  const isOn = isOmitted(draft.get(pointer)) ? defaultValue : draft.get(pointer) === true;
  const onchange = () => draft.set(pointer, isOn === defaultValue ? !isOn : undefined);
  return h("input", { type: "checkbox", "aria-label": label, checked: isOn, onchange });
}

/** @param {FieldRef} ref @param {string} label @returns {Content} */
export function input(ref, label) {
  const { schema } = ref;
  if (schema.keywords.enum) return enumInput(ref, label, schema.keywords.enum);
  if (schema.allows("boolean") && !schema.allows("string")) return booleanInput(ref, label);
  return textField(ref, label, textOf(schema.keywords.default));
}

/**
 * Shows a vector's components side by side, with any extra fields such as a path point's `wait`.
 * @param {FieldRef} ref @param {string} label
 */
export function vectorInput(ref, label) {
  const parts = ref.schema.fieldNames.map((name) => {
    const [pointer, schema] = [childPointer(ref.pointer, name), ref.schema.field(name)];
    return textField({ ...ref, pointer, schema, isRequired: false }, `${label} ${name}`, name);
  });
  return h("div.vector", parts);
}
