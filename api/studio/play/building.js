// Placing and removing walls with the mouse. A wall is a square obstacle of the snapshot.
import { floorHeight } from "../canvas/floors.js";
import { distance, lerp } from "../canvas/geometry.js";
import { covers } from "./obstacles.js";

/**
 * @typedef {import("./assets.js").Assets} Assets
 * @typedef {{at: Point, removes: boolean}} WallEdit
 */

// The service's limit.
const MAX_OBSTACLES = 10000;
const MAX_EDITS_PER_MOVE = 200;

/** The latest edit of the drag that is under way. @type {WallEdit | undefined} */
let stroke;
/** @type {WallEdit[]} */
let queued = [];

/** The corners of the cell that holds a point. @param {Assets} assets @param {Point} point */
export function cellAt({ cells: { origin, size } }, point) {
  const [column, row] = [Math.floor((point.x - origin.x) / size), Math.floor((point.y - origin.y) / size)];
  return [0, 1, 1, 0].map((x, i) => ({
    x: origin.x + (column + x) * size,
    y: origin.y + (row + Number(i > 1)) * size,
  }));
}

/** @param {Assets} assets @param {Obstacle[]} obstacles @param {Point} point */
export const isBuiltOn = ({ level }, obstacles, point) => obstacles.some((each) => covers(level, each, point));

/** A drag that begins on an obstacle removes obstacles, and any other drag places them. @param {Assets} assets @param {Obstacle[]} obstacles @param {Point} at */
export function beginStroke(assets, obstacles, at) {
  queued.push((stroke = { at, removes: isBuiltOn(assets, obstacles, at) }));
}

/** A quick drag skips cells between two pointer events, so those are filled in. @param {Assets} assets @param {Point} to */
export function extendStroke({ cells }, to) {
  if (!stroke) return;
  const { at: from, removes } = stroke;
  const count = Math.min(Math.ceil((2 * distance(from, to)) / cells.size), MAX_EDITS_PER_MOVE);
  for (let i = 1; i <= count; i++) queued.push((stroke = { at: lerp(from, to, i / count), removes }));
}

export function endStroke() {
  stroke = undefined;
}

export function takeWallEdits() {
  const edits = queued;
  queued = [];
  return edits;
}

/**
 * @param {Assets} assets @param {import("./game.js").Game} game @param {WallEdit[]} edits
 * @param {{height: number, seeThrough: boolean}} style of a new wall, which stands on the floor nearest that height
 */
export function applyWallEdits(assets, game, edits, { height, seeThrough }) {
  const { level, walls } = assets;
  for (const { at, removes } of edits) {
    const { obstacles } = game.barriers();
    if (removes) {
      for (const obstacle of obstacles) if (covers(level, obstacle, at)) game.removeObstacle(obstacle.id ?? "");
      continue;
    }
    const corners = cellAt(assets, at);
    const centre = lerp(corners[0], corners[2], 0.5);
    if (walls.isInWall(centre, height) || isBuiltOn(assets, obstacles, centre) || obstacles.length >= MAX_OBSTACLES)
      continue;
    const floor = walls.isNavmesh ? floorHeight(level, centre, height) : 0;
    let number = obstacles.length + 1;
    while (game.obstacles.has(`wall-${number}`)) number++;
    game.addObstacle({
      id: `wall-${number}`,
      points: corners.map((corner) => level.vector(corner, floor)),
      seeThrough,
    });
  }
}
