// A saved world is a snapshot as JSON, which every client and the service itself can read.
import { ID_RULE, isId } from "./body.js";
import type { Snapshot } from "./messages.js";

type Reader<T> = (value: unknown, place: string) => T;

function refuse(place: string, what: string): never {
  throw new TypeError(`this is not a saved world: ${place || "it"} must be ${what}`);
}

const text: Reader<string> = (value, place) => (typeof value === "string" ? value : refuse(place, "text"));
const flag: Reader<boolean> = (value, place) => (typeof value === "boolean" ? value : refuse(place, "true or false"));
const number: Reader<number> = (value, place) =>
  Number.isFinite(value) ? (value as number) : refuse(place, "a number");
const amount: Reader<unknown> = (value, place) => (number(value, place) >= 0 ? value : refuse(place, "0 or more"));

const id: Reader<unknown> = (value, place) => (isId(value) ? value : refuse(place, ID_RULE));
const result: Reader<unknown> = (value, place) =>
  value === "success" || value === "failure" ? value : refuse(place, "success or failure");

const memory: Reader<Uint8Array> = (value, place) => {
  const base64 = text(value, place).replaceAll("-", "+").replaceAll("_", "/");
  try {
    return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  } catch {
    // The service calls this damaged, as it would have called the text.
    return Uint8Array.of(0);
  }
};

const listOf =
  <T>(item: Reader<T>): Reader<T[]> =>
  (value, place) =>
    Array.isArray(value) ? value.map((each, i) => item(each, `${place}/${i}`)) : refuse(place, "a list");

/** Only the named fields are kept. One that is null or "" is left out, and then has its default if any. */
function objectOf<T>(fields: Record<string, Reader<unknown>>, required: string[], defaults = {}): Reader<T> {
  return (value, place) => {
    if (!value || typeof value !== "object" || Array.isArray(value)) refuse(place, "an object");
    const kept: Record<string, unknown> = { ...defaults };
    for (const [name, read] of Object.entries(fields)) {
      const given = (value as Record<string, unknown>)[name] ?? "";
      if (given !== "") kept[name] = read(given, `${place}/${name}`);
      else if (required.includes(name)) refuse(`${place}/${name}`, "given");
    }
    return kept as T;
  };
}

const vector = objectOf({ x: number, y: number, z: number }, [], { x: 0, y: 0, z: 0 });
const variables = listOf(objectOf({ name: text, value: number }, ["name"], { value: 0 }));
const hits = listOf(objectOf({ source: text, amount: number, position: vector }, [], { source: "", amount: 0 }));
const BODY = {
  id,
  position: vector,
  hp: number,
  max_hp: amount,
  team: text,
  hidden: flag,
  noise: amount,
  height: amount,
};
const AGENT = { monster: text, memory, facing: vector, path: text, target: text, hits, variables, task_result: result };
const ALARM = { team: text, target: text, position: vector, radius: number, age: number, memory };
const SHOT = { id: text, source: text, team: text, position: vector, velocity: vector, memory };
const BURST = { damage: number, splash: number, falloff: text, life: number, through_walls: flag };

const snapshotOf = objectOf<Snapshot>(
  {
    map: text,
    seed: number,
    agents: listOf(objectOf({ ...BODY, ...AGENT }, ["id", "position", "monster"])),
    targets: listOf(objectOf({ ...BODY, radius: amount, velocity: vector }, ["id", "position"])),
    noises: listOf(objectOf({ position: vector, loudness: number }, ["position"])),
    closed_doors: listOf(text),
    alarms: listOf(objectOf(ALARM, ["position"])),
    projectiles: listOf(objectOf({ ...SHOT, ...BURST }, ["position"])),
    variables,
  },
  ["map"],
  { seed: 0, agents: [], targets: [], noises: [], closed_doors: [], alarms: [], projectiles: [], variables: [] },
);

export function readSaved(saved: string): Snapshot {
  let parsed: unknown;
  try {
    parsed = JSON.parse(saved.trim());
  } catch (cause) {
    throw new TypeError(`this is not a saved world: ${(cause as Error).message}`, { cause });
  }
  const snapshot = snapshotOf(parsed, "");
  const ids = new Set<string | undefined>();
  for (const { id } of [...snapshot.agents, ...snapshot.targets]) {
    if (ids.has(id)) refuse(`the id "${id}"`, "used once");
    ids.add(id);
  }
  return snapshot;
}

const TEXT_FIELDS = new Set(["map", "id", "monster", "team", "path", "target", "source", "name", "falloff"]);

/** Plain JavaScript may hold a team of 1, say. It is saved as the wire posts it, so that it can be read back. */
export function writeSaved(snapshot: Snapshot): string {
  return JSON.stringify(snapshot, function (this: { id?: string }, name, value: unknown) {
    if (name.startsWith("optional_") || value === "") return undefined;
    if (TEXT_FIELDS.has(name)) return value ? `${value as string}` : undefined;
    if (name === "hidden") return Boolean(value);
    if (name === "through_walls") return value ? true : undefined;
    if (name === "closed_doors") return (value as unknown[]).map(String);
    // JSON would make it null, and so a default.
    if (typeof value === "number" && !Number.isFinite(value))
      throw new RangeError(`${name}${this.id ? ` of "${this.id}"` : ""} must be a finite number, not ${value}`);
    if (!(value instanceof Uint8Array)) return value;
    return btoa(String.fromCharCode(...value))
      .replaceAll("+", "-")
      .replaceAll("/", "_");
  });
}
