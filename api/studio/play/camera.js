// A follow camera that keeps the fight in view, with exponential smoothing.
import { lerp, boundingBox, clamp, distance } from "../canvas/geometry.js";
import { maxOverMonsters } from "./assets.js";

/** @typedef {import("./match.js").Match} Match @typedef {import("../canvas/viewport.js").Viewport} Viewport */

// In units of the longest sight range: the margin round the player and round each agent; the distance within which an
// agent is in the fight; and the distance within which the nearest agent is shown before there is a fight.
const FRAMING = { player: 0.7, others: 0.25, reach: 1.3, search: 3 };
// The whole level is shown if that keeps at least this fraction of the fight's zoom.
const MIN_ZOOM_FOR_WHOLE = 0.7;
const SECONDS_TO_SETTLE = { centre: 0.25, zoom: 0.7 };

/** @param {Match} match @param {string | undefined} selected @returns {Box} */
function fightBox({ scene: { agents, player }, assets }, selected) {
  const sight = clamp(
    maxOverMonsters(assets, (monster) => monster.senses.sight),
    16 * (player?.radius ?? 0.5),
    80 * (player?.radius ?? 1e3),
  );
  const living = agents.filter((agent) => agent.isAlive);
  const focus = agents.filter(({ id }) => id === selected);
  if (!player)
    return boundingBox(
      [
        ...(focus.length > 0 ? focus : agents).map(({ at }) => at),
        ...(agents.length > 0 ? [] : [assets.level.box.low, assets.level.box.high]),
      ],
      FRAMING.player * sight,
    );
  const gap = (/** @type {{at: Point}} */ { at }) => distance(at, player.at);
  focus.push(...living.filter((agent) => agent.decision.target === player.id && gap(agent) < FRAMING.reach * sight));
  // Until there is a fight, the camera shows the nearest agent.
  if (focus.length === 0 && living.length > 0) {
    const nearest = living.reduce((best, agent) => (gap(agent) < gap(best) ? agent : best));
    if (gap(nearest) < FRAMING.search * sight) focus.push(nearest);
  }
  const boxes = [
    boundingBox([player.at], FRAMING.player * sight),
    ...focus.map(({ at }) => boundingBox([at], FRAMING.others * sight)),
  ];
  return boundingBox(boxes.flatMap(({ low, high }) => [low, high]));
}

/** @param {Viewport} viewport @param {Match} match @param {string | undefined} selected */
function wantedView(viewport, match, selected) {
  const { level, isSideView } = match.assets;
  const { box, summary } = level;
  const view = viewport.cameraToFit(fightBox(match, selected), 16);
  // In a side view the walls are the ground, so there is nothing to see beyond them.
  if (summary.endless && !(isSideView && level.walls.length > 0)) return view;
  const whole = viewport.cameraToFit(box, viewport.width / 40);
  if (whole.zoom >= MIN_ZOOM_FOR_WHOLE * view.zoom) return whole;
  /** Clamps the centre, so that little shows past the level's edge. @param {"x" | "y"} axis @param {number} pixels */
  const clampCentre = (axis, pixels) => {
    const half = (0.41 * pixels) / view.zoom;
    const [least, most] = [box.low[axis] + half, box.high[axis] - half];
    return least < most ? clamp(view.centre[axis], least, most) : whole.centre[axis];
  };
  return { zoom: view.zoom, centre: { x: clampCentre("x", viewport.width), y: clampCentre("y", viewport.height) } };
}

/** @param {Viewport} viewport @param {Match} match @param {string | undefined} selected @param {number} seconds since the last call; Infinity jumps to the view */
export function followFight(viewport, match, selected, seconds) {
  const { centre, zoom } = wantedView(viewport, match, selected);
  viewport.centre = lerp(viewport.centre, centre, 1 - Math.exp(-seconds / SECONDS_TO_SETTLE.centre));
  viewport.zoom *= (zoom / viewport.zoom) ** (1 - Math.exp(-seconds / SECONDS_TO_SETTLE.zoom));
}
