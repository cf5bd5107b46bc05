// Paints the selected agent's picks, and the candidates of one pick with their scores.
import { boxContains, polarOffset } from "../canvas/geometry.js";
import { FONT, PALETTE, withAlpha } from "../canvas/palette.js";
import { rounded } from "../ui/controls.js";
import { formatValue, isScored } from "./picks_view.js";

/** @typedef {import("../canvas/viewport.js").Viewport} Viewport @typedef {import("./match.js").Match} Match */

// The room that a score needs, in pixels.
const SCORE_ROOM = { x: 34, y: 18 };
const MAX_SCORES = 24;

/** @param {Viewport} viewport @param {Point} at @param {number} pixels @param {string} colour */
function paintCross(viewport, at, pixels, colour) {
  for (const angle of [Math.PI / 4, -Math.PI / 4]) {
    viewport.path([-pixels, pixels].map((side) => polarOffset(at, angle, side / viewport.zoom)));
    viewport.stroke(colour, 1.25);
  }
}

/** A better candidate is brighter. A score that would cover a better one is left out. @param {Viewport} viewport @param {Match} match @param {import("./pick_history.js").MadePick} pick */
export function paintCandidates(viewport, { assets: { level } }, { candidates }) {
  const { ctx, box } = viewport;
  const scoredCount = candidates.filter(isScored).length;
  /** @type {Point[]} */
  const taken = [];
  Object.assign(ctx, { font: `10px ${FONT}` });
  candidates.forEach((candidate, rank) => {
    const { id, position, score, passed_over: verdict } = candidate;
    const at = level.ground(position);
    if (!boxContains(box, at)) return;
    // A body's mark goes round the body.
    const pixels = id ? 16 : 3.5;
    if (verdict === "where") return paintCross(viewport, at, pixels, withAlpha(PALETTE.enemy, 0.55));
    viewport.circle(at, verdict ? pixels : pixels + 3);
    if (verdict === "taken") return viewport.stroke(PALETTE.accent, 1.25);
    const colour = verdict ? withAlpha(PALETTE.route, 0.9 - 0.6 * Math.min(rank / scoredCount, 1)) : PALETTE.good;
    if (id) viewport.stroke(colour, 1.5);
    else viewport.fill(colour);
    const { x, y } = viewport.toPixel(at);
    const isCovered = taken.some(
      (other) => Math.abs(other.x - x) < SCORE_ROOM.x && Math.abs(other.y - y) < SCORE_ROOM.y,
    );
    if (isCovered || taken.length >= MAX_SCORES) return;
    taken.push({ x, y });
    ctx.fillStyle = verdict ? PALETTE.route : PALETTE.good;
    const text = typeof score === "number" ? rounded(score, Math.abs(score) < 1 ? 2 : 1) : formatValue(score);
    if (id) ctx.fillText(text, x + pixels + 18, y);
    else ctx.fillText(text, x, y + pixels + 9);
  });
}

/** Joins the agent to each of its picks. A pick that it no longer senses is fainter. @param {Viewport} viewport @param {Match} match @param {import("./scene.js").AgentActor} actor @param {Trace} trace */
export function paintPicks(viewport, { assets, scene }, actor, { picks = [] }) {
  /** @type {Map<string, {at: Point, names: string[], isSensed: boolean, isBody: boolean}>} */
  const byPlace = new Map();
  for (const { name, id, position, sensed } of picks) {
    // The trace is a moment old, so a sensed body is drawn where it is now.
    const body = sensed && id ? [...scene.agents, ...scene.targets].find((each) => each.id === id) : undefined;
    const at = body?.at ?? assets.level.ground(position);
    const names = [...(byPlace.get(`${at.x} ${at.y}`)?.names ?? []), name];
    byPlace.set(`${at.x} ${at.y}`, { at, names, isSensed: sensed || !id, isBody: Boolean(body) });
  }
  for (const { at, names, isSensed, isBody } of byPlace.values()) {
    const colour = withAlpha(PALETTE.good, isSensed ? 0.9 : 0.45);
    viewport.path([actor.at, at]);
    viewport.stroke(colour, 1, [2, 4]);
    viewport.circle(at, isBody ? 0 : 10);
    viewport.stroke(colour, 1.5);
    viewport.label(names.join(", "), at, isBody ? -52 : -22, PALETTE.good);
  }
}
