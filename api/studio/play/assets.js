// Loads the map, monsters and patrol paths that a match uses, as they are stored now.
import { isOmitted, asArray } from "../core/json.js";
import { listingOf, loadDocument } from "../core/catalog.js";
import { estimate } from "../core/estimate.js";
import { loadSchema } from "../core/schema.js";
import { summonsOf } from "../core/summons.js";
import { loadLevel } from "../canvas/level.js";
import { enemiesOf } from "./bodies.js";
import { Walls } from "./walls.js";

/**
 * @typedef {{level: import("../canvas/level.js").Level, isNavmesh: boolean, grid?: Json}} MapFacts
 *
 * @typedef {object} Assets
 * @property {import("../canvas/level.js").Level} level
 * @property {Walls} walls
 * @property {boolean} isSideView whether a monster is a platformer. `level` is then upright.
 * @property {{origin: Point, size: number}} cells the grid that the player's walls are built on
 * @property {MapFacts} facts
 * @property {Map<string, Json>} monsters with those that they summon. Defaults are filled in, and expressions estimated.
 * @property {Map<string, Json>} rivals the monsters that the player is matched to: not those of allies or neutrals, unless there are no others
 * @property {Map<string, number>} revisions of those monsters
 * @property {Json[]} paths
 */

// The schema has no default for a field that only some modes take.
const MODE_DEFAULTS = { altitude: 2, gravity: 30, jump_height: 2, jump_distance: 4 };
const NAVMESH_FORMATS = ["navmesh-obj", "godot", "level-obj"];

/** @param {Json} value @param {import("../core/schema.js").Schema} schema @param {Json} params @returns {Json} */
function withDefaults(value, schema, params) {
  if (schema.allows("array")) return asArray(value).map((item) => withDefaults(item, schema.item, params));
  if (!schema.keywords.properties)
    return isOmitted(value) ? schema.keywords.default : schema.isExpression ? estimate(value, params) : value;
  // A node's defaults depend on its type, and nothing here needs them.
  if (schema.keywords.oneOf) return value;
  return Object.fromEntries(
    schema.fieldNames.map((name) => [name, withDefaults(value?.[name], schema.field(name), params)]),
  );
}

/** @param {Json} monster */
export const isPlatformer = (monster) => monster?.movement.mode === "platform";

/** Skips the ids that are not stored. @param {Kind} kind @param {string[]} ids @returns {Promise<[string, import("../core/catalog.js").StoredDocument][]>} */
function loadAll(kind, ids) {
  const known = [...new Set(ids)].filter((id) => listingOf(kind, id));
  return Promise.all(known.map(async (id) => [id, await loadDocument(kind, id)]));
}

/** Those monsters, and all that they may come to summon. @param {string[]} ids */
async function loadMonsters(ids) {
  const stored = new Map(await loadAll("monsters", ids));
  // A map's iterator also visits the entries that are added meanwhile.
  for (const { value } of stored.values()) {
    const summoned = summonsOf(value).filter((id) => !stored.has(id));
    for (const [id, document] of await loadAll("monsters", summoned)) stored.set(id, document);
  }
  return [...stored];
}

/** The map's mesh, and what the mesh does not tell. @param {string} id @param {MapFacts} [before] @returns {Promise<MapFacts>} */
async function loadMap(id, before) {
  const listing = listingOf("maps", id);
  // If the map has been deleted, the match keeps the old level, since the map may be stored again.
  if (before && !listing) return before;
  const level = await loadLevel(id);
  if (level === before?.level) return before;
  const { format, parameters } = listing ?? {};
  const grid = format === "movingai" ? { cell: Number(parameters?.scale) } : undefined;
  if (format) return { level, isNavmesh: NAVMESH_FORMATS.includes(format), grid };
  const { value } = await loadDocument("maps", id);
  const isNavmesh = !isOmitted(value.navmesh) || !isOmitted(value.level);
  return { level, isNavmesh, grid: isOmitted(value.grid) ? undefined : value.grid };
}

/** @param {Snapshot} snapshot @param {Assets} [before] the last load, whose level and walls may be reused @returns {Promise<Assets>} */
export async function loadAssets(snapshot, before) {
  const { map, agents } = snapshot;
  const [facts, schema, stored] = await Promise.all([
    loadMap(map, before?.facts),
    loadSchema("monster"),
    loadMonsters(agents.map((agent) => agent.monster)),
  ]);
  const monsters = new Map(stored.map(([id, { value }]) => [id, withDefaults(value, schema, value.params)]));
  for (const { movement } of monsters.values())
    for (const [name, value] of Object.entries(MODE_DEFAULTS)) movement[name] ??= value;
  const harmless = new Set(agents.map((agent) => agent.monster));
  for (const { monster } of enemiesOf(snapshot)) harmless.delete(monster);
  const hostile = [...monsters].filter(([id]) => !harmless.has(id));
  const rivals = hostile.length > 0 ? new Map(hostile) : monsters;
  const revisions = new Map(stored.map(([id, { revision }]) => [id, revision]));
  const paths = await loadAll(
    "paths",
    agents.map((agent) => agent.path || monsters.get(agent.monster)?.path),
  );
  const isSideView = [...monsters.values()].some(isPlatformer);
  const level = isSideView ? facts.level.upright : facts.level;
  const walls = before?.level === level ? before.walls : new Walls(level, facts.isNavmesh);
  const widest = 2 * maxOverMonsters({ monsters }, (monster) => monster.radius);
  const cells = { origin: level.ground(facts.grid?.origin), size: (facts.grid ? facts.grid.cell : widest) || 1 };
  return {
    level,
    walls,
    isSideView,
    cells,
    facts,
    monsters,
    rivals,
    revisions,
    paths: paths.map(([, { value }]) => value),
  };
}

/** The greatest value of a measure over the match's monsters, or 0. @param {Pick<Assets, "monsters">} assets @param {(monster: Json) => number} measure */
export function maxOverMonsters({ monsters }, measure) {
  return Math.max(0, ...[...monsters.values()].map(measure));
}
