// A map's mesh from the service, projected onto the ground plane.
import { documentPath, requestJson } from "../core/api.js";
import { loadOnce } from "../core/cache.js";
import { listingOf } from "../core/catalog.js";
import { boundingBox } from "./geometry.js";

/**
 * @typedef {{from: Point, to: Point, heights: number[], isSeeThrough: boolean}} Wall
 * @typedef {{corners: Point[], heights: number[]}} Triangle
 * @typedef {{kind: string, speed: number, triangles: Triangle[]}} Area
 * @typedef {{id: string, kind: string, from: Point, to: Point, isOneWay: boolean}} Link
 * @typedef {{id: string, at: Point, facing?: number, tags: string[]}} Marker a map's marker, or a snapshot's object
 */

/** The kind of area that a platformer climbs. */
export const LADDER = "ladder";

export class Level {
  #mesh;
  /** @type {Level | undefined} */
  #upright;

  /** @param {Mesh} mesh @param {1 | -1} ySign -1 mirrors the ground's second axis */
  constructor(mesh, ySign = 1) {
    this.#mesh = mesh;
    this.ySign = ySign;
    this.id = mesh.id;
    this.revision = mesh.revision;
    this.summary = mesh.summary;
    /** @type {["y", "z"] | ["z", "y"]} */
    const axes = mesh.summary.plane === "xy" ? ["y", "z"] : ["z", "y"];
    /** The names of the ground's second axis and of the vertical axis. */
    this.secondAxis = axes[0];
    this.up = axes[1];
    const [low, size] = [this.ground(mesh.summary.origin), this.ground(mesh.summary.size)];
    this.box = boundingBox([low, { x: low.x + size.x, y: low.y + size.y }]);
    this.floor = this.#trianglesOf(mesh.floor);
    this.seeThrough = this.#trianglesOf(mesh.see_through);
    this.doors = mesh.doors.map((door) => ({ id: door.id, triangles: this.#trianglesOf(door) }));
    /** @type {Wall[]} */
    this.walls = mesh.walls.map(({ from, to, see_through }) => ({
      from: this.ground(from),
      to: this.ground(to),
      heights: [this.height(from), this.height(to)],
      isSeeThrough: see_through,
    }));
    /** @type {Area[]} */
    this.areas = mesh.areas
      .filter(({ indices }) => indices.length > 0)
      .map((area) => ({ kind: area.kind ?? "", speed: area.speed, triangles: this.#trianglesOf(area) }));
    /** @type {Link[]} */
    this.links = mesh.links.map(({ id, kind = "", from, to, one_way }) => ({
      id,
      kind,
      from: this.ground(from),
      to: this.ground(to),
      isOneWay: one_way,
    }));
    this.oneWay = mesh.one_way.map(({ points }) => points.map((point) => this.ground(point)));
    this.markers = mesh.markers.map((marker) => this.marker(marker));
  }

  /** The level for a side view, with the map's `up` toward the top of the screen, where y is least. @returns {Level} */
  get upright() {
    return this.#mesh.up.startsWith("-") ? this : (this.#upright ??= new Level(this.#mesh, -1));
  }

  /** @param {Vector | null | undefined} vector @returns {Point} */
  ground(vector) {
    return { x: Number(vector?.x) || 0, y: this.ySign * Number(vector?.[this.secondAxis]) || 0 };
  }

  /** @param {Vector | null | undefined} vector */
  height(vector) {
    return Number(vector?.[this.up]) || 0;
  }

  /** A direction's angle on the ground, or undefined if it has none. @param {Vector | null | undefined} direction */
  angle(direction) {
    const { x, y } = this.ground(direction);
    return x || y ? Math.atan2(y, x) : undefined;
  }

  /** @param {number} angle */
  direction(angle) {
    const round = (/** @type {number} */ part) => Number(part.toFixed(4));
    return this.vector({ x: round(Math.cos(angle)), y: round(Math.sin(angle)) });
  }

  /** @param {{id: string, position: Vector, facing?: Vector, tags?: string[]}} item @returns {Marker} */
  marker({ id, position, facing, tags = [] }) {
    return { id, at: this.ground(position), facing: this.angle(facing), tags };
  }

  /** @param {Point} point @returns {Vector} */
  vector(point, height = 0) {
    return { x: point.x, [this.secondAxis]: this.ySign * point.y, ...(height !== 0 && { [this.up]: height }) };
  }

  /** @param {Mesh["floor"]} triangles @returns {Triangle[]} */
  #trianglesOf({ vertices, indices }) {
    const points = vertices.map((vertex) => this.ground(vertex));
    return Array.from({ length: indices.length / 3 }, (_, i) => {
      const triangle = indices.slice(3 * i, 3 * i + 3);
      return {
        corners: triangle.map((index) => points[index]),
        heights: triangle.map((index) => this.height(vertices[index])),
      };
    });
  }
}

const MAX_CACHED_LEVELS = 4;
/** @type {Map<string, Promise<Level>>} */
const cache = new Map();

/** Loads a map's newest stored revision. It returns the same object until the map is edited. @param {string} id */
export function loadLevel(id) {
  const key = `${id}@${listingOf("maps", id)?.revision}`;
  const load = async () => new Level(await requestJson("GET", `${documentPath("maps", id)}/mesh`));
  const loading = loadOnce(cache, key, load);
  if (cache.size > MAX_CACHED_LEVELS) cache.delete([...cache.keys()][0]);
  return loading;
}
