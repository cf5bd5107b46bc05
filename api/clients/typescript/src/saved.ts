// A saved world is a snapshot as JSON, which every client and the service itself can read.
import { fieldsOf, namesOfType, type Field } from "./game/fields.js";
import { obstaclesOf } from "./game/obstacle_set.js";
import { ID_RULE, isId } from "./game/validate.js";
import type { Snapshot } from "./wire.js";

type Reader<T> = (value: unknown, pointer: string) => T;

function refuse(pointer: string, what: string): never {
  throw new TypeError(`this is not a saved world: ${pointer || "it"} must be ${what}`);
}

const text: Reader<string> = (value, pointer) => (typeof value === "string" ? value : refuse(pointer, "text"));
const flag: Reader<boolean> = (value, pointer) =>
  typeof value === "boolean" ? value : refuse(pointer, "true or false");
const number: Reader<number> = (value, pointer) =>
  Number.isFinite(value) ? (value as number) : refuse(pointer, "a number");
const amount: Reader<unknown> = (value, pointer) =>
  number(value, pointer) >= 0 ? value : refuse(pointer, "0 or more");

const id: Reader<unknown> = (value, pointer) => (isId(value) ? value : refuse(pointer, ID_RULE));
const result: Reader<unknown> = (value, pointer) =>
  value === "success" || value === "failure" ? value : refuse(pointer, "success or failure");

const memory: Reader<Uint8Array> = (value, pointer) => {
  const base64 = text(value, pointer).replaceAll("-", "+").replaceAll("_", "/");
  try {
    return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  } catch {
    // The service reports this byte as a damaged memory, as it would have reported the text.
    return Uint8Array.of(0);
  }
};

const toBase64Url = (bytes: Uint8Array): string =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_");

const listOf =
  <T>(item: Reader<T>): Reader<T[]> =>
  (value, pointer) =>
    Array.isArray(value) ? value.map((each, i) => item(each, `${pointer}/${i}`)) : refuse(pointer, "a list");

/** Keeps only the given fields. A field that is null or "" is left out, and then takes its value from `defaults`. */
function objectOf(fields: Field[], readers: Reader<unknown>[], defaults = {}): Reader<unknown> {
  return (value, pointer) => {
    if (!value || typeof value !== "object" || Array.isArray(value)) refuse(pointer, "an object");
    const kept: Record<string, unknown> = { ...defaults };
    fields.forEach(({ name, isRequired }, i) => {
      const given = (value as Record<string, unknown>)[name] ?? "";
      if (given !== "") kept[name] = readers[i](given, `${pointer}/${name}`);
      else if (isRequired) refuse(`${pointer}/${name}`, "given");
    });
    return kept;
  };
}

const READERS: Record<string, Reader<unknown>> = { string: text, boolean: flag, number, integer: number };
const DEFAULTS: Record<string, object> = {
  Snapshot: { agents: [], targets: [], noises: [], closed_doors: [], alarms: [], projectiles: [], variables: [] },
  TickVector: { x: 0, y: 0, z: 0 },
  Hit: { source: "" },
};

/** A refused body or object would fail every tick, and an effect counts before it is posted. Other items are dropped. */
const CHECKED_BEYOND_TYPE = ["Agent", "Target", "TickObject", "Effect"];

function fieldReader({ name, type, minimum }: Field, isStrict: boolean): Reader<unknown> {
  if (name === "memory") return memory;
  if (name === "task_result") return result;
  if (isStrict && name === "id") return id;
  if (isStrict && minimum === 0) return amount;
  return READERS[type] ?? schemaReader(type === "vector" ? "TickVector" : type);
}

function schemaReader(schema: string, omitted: string[] = []): Reader<unknown> {
  const fields = fieldsOf(schema, omitted);
  const readers = fields.map((field) => {
    const reader = fieldReader(field, CHECKED_BEYOND_TYPE.includes(schema));
    return field.isList ? listOf(reader) : reader;
  });
  return objectOf(fields, readers, DEFAULTS[schema]);
}

const snapshotOf = schemaReader("Snapshot", ["dt", "paused", "explain"]) as Reader<Snapshot>;

export function readSaved(saved: string): Snapshot {
  let parsed: unknown;
  try {
    parsed = JSON.parse(saved.trim());
  } catch (cause) {
    throw new TypeError(`this is not a saved world: ${(cause as Error).message}`, { cause });
  }
  const snapshot = snapshotOf(parsed, "");
  for (const items of [[...snapshot.agents, ...snapshot.targets], snapshot.objects ?? []]) {
    const ids = new Set<string>();
    for (const { id } of items) {
      if (ids.has(id)) refuse(`the id "${id}"`, "used once");
      ids.add(id);
    }
  }
  try {
    obstaclesOf(snapshot.obstacles ?? []);
  } catch (cause) {
    throw new TypeError(`this is not a saved world: ${(cause as Error).message}`, { cause });
  }
  return snapshot;
}

const TEXT_FIELDS = namesOfType("string");
const FLAG_FIELDS = namesOfType("boolean");

/** Plain JavaScript may set a team to 1, say. Such values are converted as a post converts them, so the save is valid. */
export function writeSaved(snapshot: Snapshot): string {
  return JSON.stringify(snapshot, function (this: { id?: string }, name, value: unknown) {
    if (name.startsWith("optional_") || value === "") return undefined;
    // Protobuf gives every shot these.
    if ((name === "heal" && !value) || (name === "effects" && !(value as unknown[] | undefined)?.length))
      return undefined;
    if (value instanceof Uint8Array) return toBase64Url(value);
    if (TEXT_FIELDS.has(name)) return value ? `${value as string}` : undefined;
    if (FLAG_FIELDS.has(name)) return value ? true : undefined;
    if (name.endsWith("_doors")) return (value as unknown[] | undefined)?.map(String);
    // JSON would write such a number as null, which reads as a default.
    if (typeof value === "number" && !Number.isFinite(value))
      throw new RangeError(`${name}${this.id ? ` of "${this.id}"` : ""} must be a finite number, not ${value}`);
    return value;
  });
}
