// Paints the selected agent's picks, and the candidates of one pick with their scores.
import { boxContains } from "../canvas/geometry.js";
import { paintCross } from "../canvas/paint_markers.js";
import { FONT, PALETTE, withAlpha } from "../canvas/palette.js";
import { rounded } from "../ui/controls.js";
import { pixelRadius } from "./paint_actors.js";
import { formatValue } from "./picks_view.js";

/**
 * @typedef {import("../canvas/viewport.js").Viewport} Viewport @typedef {import("./match.js").Match} Match
 * @typedef {import("./label_layout.js").LabelLayout} LabelLayout @typedef {import("./pick_history.js").MadePick} MadePick
 */

// The room that a score needs, in pixels.
const SCORE_ROOM = { width: 30, height: 13 };
const MAX_SCORES = 24;

/** A place is a dot, and a body or an object gets a ring round it. @param {import("./pick_history.js").Candidate} candidate */
const markPixels = ({ id, passed_over }) => (id ? 15 : passed_over ? 2.25 : 6);

/** @param {import("./scene.js").Scene} scene @param {string | undefined} id */
const bodyOf = ({ agents, targets }, id) => (id ? [...agents, ...targets].find((body) => body.id === id) : undefined);

/** A body has moved on since the pick, so its mark goes with it. @param {Match} match @param {import("./pick_history.js").Candidate} candidate */
const placeOf = ({ scene, assets }, { id, position }) => bodyOf(scene, id)?.at ?? assets.level.ground(position);

/** A better candidate is brighter. @param {Viewport} viewport @param {Match} match @param {MadePick} pick */
export function paintCandidates(viewport, match, { candidates }) {
  const { box } = viewport;
  const outscored = candidates.filter(({ passed_over }) => passed_over === "score");
  for (const candidate of candidates) {
    const [at, pixels, verdict] = [placeOf(match, candidate), markPixels(candidate), candidate.passed_over];
    if (!boxContains(box, at)) continue;
    if (verdict === "where") {
      paintCross(viewport, at, pixels, withAlpha(PALETTE.muted, 0.7), 1.25);
      continue;
    }
    const brightness = 0.9 - (0.6 * outscored.indexOf(candidate)) / outscored.length;
    const colour = !verdict
      ? PALETTE.good
      : verdict === "taken"
        ? PALETTE.accent
        : withAlpha(PALETTE.route, brightness);
    viewport.circle(at, pixels);
    if (candidate.id || verdict === "taken") viewport.stroke(colour, 1.5);
    else viewport.fill(colour);
  }
}

/** The best scores, of the candidates that could have won. @param {LabelLayout} layout @param {Match} match @param {MadePick} pick */
export function paintScores(layout, match, { candidates }) {
  const { viewport } = layout;
  let left = MAX_SCORES;
  for (const candidate of candidates) {
    const { score, passed_over: verdict } = candidate;
    if (left === 0 || score === undefined || (verdict && verdict !== "score")) continue;
    const [{ x, y }, gap] = [viewport.toPixel(placeOf(match, candidate)), markPixels(candidate)];
    const places = [
      { x, y: y + gap + 8 },
      { x: x + gap + 17, y },
    ];
    const place = places.find((each) => layout.tryReserve(each, SCORE_ROOM.width, SCORE_ROOM.height));
    if (!place) continue;
    left--;
    const text = typeof score === "number" ? rounded(score, Math.abs(score) < 1 ? 2 : 1) : formatValue(score);
    viewport.ctx.fillStyle = withAlpha(PALETTE.ink, 0.8);
    viewport.ctx.fillRect(place.x - 14, place.y - 6, 28, 11);
    Object.assign(viewport.ctx, { font: `10px ${FONT}`, fillStyle: verdict ? PALETTE.route : PALETTE.good });
    viewport.ctx.fillText(text, place.x, place.y);
  }
}

/** Joins the agent to each of its picks. A pick that it no longer senses is fainter. @param {LabelLayout} layout @param {Match} match @param {import("./scene.js").AgentActor} actor @param {Trace} trace */
export function paintPicks(layout, { assets, scene }, actor, { picks = [] }) {
  const { viewport } = layout;
  for (const { name, id, position, sensed } of picks) {
    // The trace is a moment old, so a sensed body is drawn where it is now.
    const body = sensed ? bodyOf(scene, id) : undefined;
    const at = body?.at ?? assets.level.ground(position);
    const pixels = body ? pixelRadius(viewport, body) + 4 : 10;
    const colour = withAlpha(PALETTE.good, sensed || !id ? 0.9 : 0.45);
    viewport.path([actor.at, at]);
    viewport.stroke(colour, 1, [2, 4]);
    viewport.circle(at, pixels);
    viewport.stroke(colour, 1.5);
    layout.add(name, at, pixels + 3, PALETTE.good);
  }
}
