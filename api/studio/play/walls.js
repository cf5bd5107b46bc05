// The level's walls and doors and a snapshot's obstacles, for raycasts and for the player's collide-and-slide movement.
import { floorHeight } from "../canvas/floors.js";
import {
  boxContains,
  polarOffset,
  polygonContains,
  lerp,
  distance,
  nearestOnSegment,
  segmentsOf,
} from "../canvas/geometry.js";
import { SpatialGrid } from "../canvas/spatial_grid.js";
import { DEFAULT_RADIUS } from "../canvas/routing.js";
import { getOrCreate } from "../core/cache.js";
import { shapeOf } from "./obstacles.js";

/**
 * @typedef {import("../canvas/level.js").Wall} Wall
 * @typedef {{at: Point, height: number, radius: number}} Collider
 * @typedef {Pick<Snapshot, "closed_doors" | "obstacles">} Barriers
 * @typedef {import("./obstacles.js").Shape} Shape
 */

const MAX_STEPS = 32;
// In radii. A wall farther above or below belongs to another floor.
const FLOOR_HEIGHT = 3;

/** @param {import("../canvas/level.js").Triangle} triangle @returns {Wall[]} */
function sidesOf({ corners, heights }) {
  return corners.map((from, i) => {
    const next = (i + 1) % 3;
    return { from, to: corners[next], heights: [heights[i], heights[next]], isSeeThrough: false };
  });
}

/** How far along a ray a wall's line lies. @param {Point} from @param {number} angle @param {Wall} wall */
export function distanceToLine(from, angle, { from: a, to: b }) {
  const [x, y] = [b.x - a.x, b.y - a.y];
  return ((a.x - from.x) * y - (a.y - from.y) * x) / (Math.cos(angle) * y - Math.sin(angle) * x);
}

export class Walls {
  /** @type {WeakMap<Obstacle[], SpatialGrid<Shape>>} */
  #obstacleGrids = new WeakMap();

  /** @param {import("../canvas/level.js").Level} level @param {boolean} isNavmesh */
  constructor(level, isNavmesh) {
    this.level = level;
    this.isNavmesh = isNavmesh;
    /** @type {(Wall & {door?: string})[]} */
    const all = [
      ...level.walls,
      ...level.doors.flatMap(({ id, triangles }) => triangles.flatMap(sidesOf).map((side) => ({ ...side, door: id }))),
    ];
    this.grid = new SpatialGrid(all, (wall) => [wall.from, wall.to]);
  }

  /** It may also give some beyond reach. @param {Point} at @param {number} reach @param {Barriers} barriers */
  obstaclesNear(at, reach, { obstacles }) {
    if (!obstacles?.length) return [];
    const shapes = () => obstacles.map((obstacle) => shapeOf(this.level, obstacle));
    return getOrCreate(this.#obstacleGrids, obstacles, () => new SpatialGrid(shapes(), ({ points }) => points)).near(
      at,
      reach,
    );
  }

  /** Whether a point is in one of the map's own walls. @param {Point} at @param {number} height */
  isInWall(at, height) {
    const { level } = this;
    return floorHeight(level, at, height) === undefined && (!level.summary.endless || boxContains(level.box, at));
  }

  /** The walls, closed doors and obstacles within reach, on the body's floor. @param {Collider} body @param {number} reach @param {Barriers} barriers */
  near({ at, height, radius }, reach, barriers) {
    /** @type {(Wall & {door?: string})[]} */
    const posted = this.obstaclesNear(at, reach, barriers)
      // A body that an obstacle has landed on may walk out of it.
      .filter(({ points, isOneWay }) => !isOneWay && !polygonContains(points, at))
      .flatMap(({ points, height, isSeeThrough }) =>
        segmentsOf(points).map((side) => ({ ...side, heights: [height, height], isSeeThrough })),
      );
    return [...this.grid.near(at, reach), ...posted].filter(({ from, to, heights, door }) => {
      const nearest = nearestOnSegment(at, from, to);
      if (distance(at, nearest) > reach || (door !== undefined && !barriers.closed_doors.includes(door))) return false;
      if (!this.isNavmesh) return true;
      const there = heights[0] + ((heights[1] - heights[0]) * distance(from, nearest)) / distance(from, to);
      return Math.abs(there - height) <= FLOOR_HEIGHT * (radius || DEFAULT_RADIUS);
    });
  }

  /**
   * How far a line runs before it meets a wall.
   * @param {Collider} body @param {number} angle @param {number} length @param {Barriers} barriers
   * @param {"feet" | "eyes"} what
   */
  raycast(body, angle, length, barriers, what) {
    let run = length;
    for (const wall of this.near(body, length, barriers)) {
      const reach = distanceToLine(body.at, angle, wall);
      if (!(reach >= 0 && reach < run) || (wall.isSeeThrough && what === "eyes")) continue;
      const met = polarOffset(body.at, angle, reach);
      if (distance(met, nearestOnSegment(met, wall.from, wall.to)) <= 1e-6 * length) run = reach;
    }
    return run;
  }

  /** Moves a body toward `goal`, sliding along walls. @param {Collider} body @param {Point} goal @param {Barriers} barriers @returns {Collider} */
  slide(body, goal, barriers) {
    // A body that starts inside a wall may walk out.
    if (this.isInWall(body.at, body.height)) return { ...body, at: goal };
    const length = distance(body.at, goal);
    if (length === 0) return body;
    // A navmesh is already shrunk by a radius. Steps of half the clearance cannot pass a wall.
    const clearance = Math.max(this.isNavmesh ? body.radius / 10 : body.radius, (2 * length) / MAX_STEPS);
    const steps = Math.ceil((2 * length) / clearance);
    const walls = this.near(body, length + clearance, barriers);
    let at = body.at;
    for (let i = 0; i < steps; i++) {
      const next = depenetrate(
        { x: at.x + (goal.x - body.at.x) / steps, y: at.y + (goal.y - body.at.y) / steps },
        clearance,
        walls,
      );
      const room = (/** @type {Point} */ point) =>
        Math.min(clearance, ...walls.map((wall) => distance(point, nearestOnSegment(point, wall.from, wall.to))));
      if (room(next) < 0.99 * room(at) && room(next) < 0.95 * clearance) break;
      at = next;
    }
    return {
      ...body,
      at,
      height: (this.isNavmesh ? floorHeight(this.level, at, body.height) : undefined) ?? body.height,
    };
  }
}

/** Pushes a point away from the walls. In a gap that is too narrow, the result still lacks the clearance. @param {Point} point @param {number} clearance @param {Wall[]} walls */
function depenetrate(point, clearance, walls) {
  for (const { from, to } of [...walls, ...walls]) {
    const nearest = nearestOnSegment(point, from, to);
    const gap = distance(point, nearest);
    if (gap > 0 && gap < clearance) point = lerp(nearest, point, clearance / gap);
  }
  return point;
}
