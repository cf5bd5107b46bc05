// Builds a Level from a map document's floor and links, without its obstacles, doors and `areas`. The service's mesh has
// those baked in, so an obstacle that is dragged would leave a hole at its old position.
import { boundingBox, segmentsOf } from "../canvas/geometry.js";
import { Level } from "../canvas/level.js";
import { asArray, isObject, numberOr, textOr } from "../core/json.js";
import { isNonEmptyObject } from "./model.js";

/**
 * @typedef {"y" | "z"} Axis
 * @typedef {Partial<Pick<Mesh, "walls" | "floor" | "see_through" | "areas" | "one_way">> & {extent?: Vector[]}} MeshParts
 */

/** @param {Json} value @returns {Required<Vector>} */
const vectorOf = (value) => ({ x: numberOr(value?.x), y: numberOr(value?.y), z: numberOr(value?.z) });

/**
 * Yields each run of consecutive indices for which `at` has the same non-zero value.
 * @param {number} length @param {(i: number) => number} at
 */
function* runsOf(length, at) {
  for (let start = 0, end = 1; start < length; start = end++) {
    const sign = at(start);
    while (end < length && at(end) === sign) end++;
    if (sign) yield { start, end, sign };
  }
}

/** @param {Json} grid @param {Axis} secondAxis @returns {MeshParts} */
function gridParts(grid, secondAxis) {
  const rows = asArray(grid.rows).map((row) => [...textOr(row)]);
  const width = rows.reduce((max, row) => Math.max(max, row.length), 0);
  const [origin, cell] = [vectorOf(grid.origin), numberOr(grid.cell, 1)];
  /** @param {number} x @param {number} y */
  const corner = (x, y) => ({ x: origin.x + x * cell, y: 0, z: 0, [secondAxis]: origin[secondAxis] + y * cell });
  /** @param {(x: number, y: number) => number} isInside @param {boolean} see_through */
  const outline = (isInside, see_through) => {
    /** @type {Mesh["walls"]} */
    const walls = [];
    /** @param {Required<Vector>} a @param {Required<Vector>} b @param {number} sign */
    const add = (a, b, sign) => walls.push({ from: sign > 0 ? a : b, to: sign > 0 ? b : a, see_through });
    for (let y = 0; y <= rows.length; y++)
      for (const { start, end, sign } of runsOf(width, (x) => isInside(x, y) - isInside(x, y - 1)))
        add(corner(start, y), corner(end, y), sign);
    for (let x = 0; x <= width; x++)
      for (const { start, end, sign } of runsOf(rows.length, (y) => isInside(x - 1, y) - isInside(x, y)))
        add(corner(x, start), corner(x, end), sign);
    return walls;
  };
  /** The corners of each run of that character. @param {string} character */
  const rectanglesOf = (character) =>
    rows.flatMap((row, y) =>
      [...runsOf(width, (x) => Number(row[x] === character))].map(({ start, end }) => [
        corner(start, y),
        corner(end, y),
        corner(end, y + 1),
        corner(start, y + 1),
      ]),
    );
  /** @param {string} character */
  const trianglesOf = (character) => {
    const vertices = rectanglesOf(character).flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);
    return { vertices, indices: vertices.map((_, i) => i) };
  };
  const legend = Object.entries(isObject(grid.legend) ? grid.legend : {});
  const open = new Set([".", "~", ...legend.map(([character]) => character)]);
  /** @param {number} x @param {number} y */
  const isWater = (x, y) => Number(rows[y]?.[x] === "~");
  return {
    walls: [...outline((x, y) => Number(open.has(rows[y]?.[x])), false), ...outline(isWater, true)],
    see_through: trianglesOf("~"),
    areas: legend
      .filter(([, entry]) => entry?.one_way !== true)
      .map(([character, entry]) => ({ kind: textOr(entry?.kind), cost: 1, speed: 1, ...trianglesOf(character) })),
    one_way: legend
      .filter(([, entry]) => entry?.one_way === true)
      .flatMap(([character]) => rectanglesOf(character).map((points) => ({ points }))),
    extent: [corner(0, 0), corner(width, rows.length)],
  };
}

/**
 * A navmesh's walls are its boundary edges, which no two triangles share.
 * @param {Json} navmesh @param {Axis} secondAxis @returns {MeshParts}
 */
function navmeshParts(navmesh, secondAxis) {
  const vertices = asArray(navmesh.vertices).map(vectorOf);
  const names = vertices.map(({ x, y, z }) => `${x},${y},${z}`);
  const given = asArray(navmesh.indices);
  /** @type {number[]} */
  const indices = [];
  /** @type {Map<string, Mesh["walls"][number]>} */
  const walls = new Map();
  for (let first = 0; first + 3 <= given.length; first += 3) {
    const own = given.slice(first, first + 3);
    if (!own.every((index) => Number.isInteger(index) && vertices[index])) continue;
    const [a, b, c] = own.map((index) => vertices[index]);
    const turn = (b.x - a.x) * (c[secondAxis] - a[secondAxis]) - (b[secondAxis] - a[secondAxis]) * (c.x - a.x);
    if (turn === 0) continue;
    if (turn < 0) own.reverse();
    indices.push(...own);
    for (const { from, to } of segmentsOf(own))
      if (!walls.delete(`${names[to]} ${names[from]}`))
        walls.set(`${names[from]} ${names[to]}`, { from: vertices[from], to: vertices[to], see_through: false });
  }
  return { walls: [...walls.values()], floor: { vertices, indices } };
}

/** @param {Json} map @param {Axis} secondAxis @returns {MeshParts} */
function partsOf({ bounds, grid, navmesh, level }, secondAxis) {
  if (isNonEmptyObject(level)) return navmeshParts(level, secondAxis);
  if (isNonEmptyObject(navmesh)) return navmeshParts(navmesh, secondAxis);
  if (isNonEmptyObject(grid)) return gridParts(grid, secondAxis);
  return { walls: segmentsOf(asArray(bounds).map(vectorOf)).map((side) => ({ ...side, see_through: false })) };
}

/** @param {Json} map */
function build(map) {
  const [plane, secondAxis] = /** @type {["xy" | "xz", Axis]} */ (map.plane === "xz" ? ["xz", "z"] : ["xy", "y"]);
  const none = { vertices: [], indices: [] };
  const parts = partsOf(map, secondAxis);
  const { walls = [], floor = none, see_through = none, areas = [], one_way = [] } = parts;
  const extent = parts.extent ?? walls.map(({ from }) => from);
  const endless = extent.length === 0;
  const ends = extent.map((end) => ({ x: end.x ?? 0, y: end[secondAxis] ?? 0 }));
  const { low, high } = boundingBox(endless ? [{ x: 0, y: 0 }] : ends);
  const origin = { x: low.x, y: 0, z: 0, [secondAxis]: low.y };
  const size = { x: high.x - low.x, y: 0, z: 0, [secondAxis]: high.y - low.y };
  const summary = { plane, origin, size, endless, islands: 1, doors: 0, links: 0, areas: 0, markers: 0, layers: [] };
  const links = asArray(map.links).map((link) => ({
    id: textOr(link?.id),
    kind: textOr(link?.kind),
    from: vectorOf(link?.from),
    to: vectorOf(link?.to),
    one_way: link?.one_way === true,
  }));
  const terrain = { areas, one_way, links, markers: [], up: /** @type {const} */ ("+y") };
  return new Level({ id: "", revision: 0, summary, floor, see_through, walls, islands: [], doors: [], ...terrain });
}

/** @type {{inputs: Json[], level: Level} | undefined} */
let last;

/** Returns the same Level until the map's floor changes. @param {Json} map a map document, which need not be valid */
export function floorLevel(map) {
  const inputs = [map.plane, map.bounds, map.grid, map.navmesh, map.level, map.links];
  if (!last?.inputs.every((input, i) => input === inputs[i])) last = { inputs, level: build(map) };
  return last.level;
}
