// Paints bodies, with their HP.
import { angleTo, boxContains, clamp, distance, polarOffset } from "../canvas/geometry.js";
import { withAlpha, PALETTE } from "../canvas/palette.js";

/**
 * @typedef {import("../canvas/viewport.js").Viewport} Viewport
 * @typedef {import("./scene.js").Actor} Actor
 * @typedef {import("./scene.js").AgentActor} AgentActor
 */

// With more agents than this in view, each is painted as a plain shape.
const MAX_IN_DETAIL = 60;
const MAX_EDGE_ARROWS = 12;
const HUD_PIXELS = 56;
const SHADOW_SLANT = 0.4;

/** True for the preview in the Brains tab. @param {Viewport} viewport */
export const isSmall = (viewport) => viewport.width < 400;

/** The actor's radius in pixels, kept large enough to see. @param {Viewport} viewport @param {Actor} actor */
export const pixelRadius = (viewport, actor, minimum = 6) => Math.max(actor.radius * viewport.zoom, minimum);

/** @param {Actor} actor */
const colourOf = (actor) => (actor.isAlive ? actor.colour : "#4a5263");

/** Paints a vehicle in units of its radius, facing along x. @param {Viewport} viewport @param {Actor} actor */
function paintHull(viewport, actor) {
  const { ctx } = viewport;
  ctx.beginPath();
  ctx.roundRect(-1.05, -0.95, 2.1, 0.5, 0.15);
  ctx.roundRect(-1.05, 0.45, 2.1, 0.5, 0.15);
  viewport.fill(PALETTE.ink);
  viewport.fill(withAlpha(colourOf(actor), 0.45));
  ctx.beginPath();
  ctx.roundRect(-0.9, -0.6, 1.85, 1.2, [0.12, 0.35, 0.35, 0.12]);
  viewport.fill(PALETTE.ink);
  viewport.fill(withAlpha(colourOf(actor), 0.75));
}

/** @param {Viewport} viewport @param {Actor} actor */
function paintWalker(viewport, actor) {
  const { ctx } = viewport;
  ctx.beginPath();
  ctx.arc(0, 0, 0.94, 0, 2 * Math.PI);
  viewport.fill(PALETTE.ink);
  viewport.fill(withAlpha(colourOf(actor), 0.35));
  viewport.stroke(colourOf(actor), 0.16, actor.stance === "neutral" ? [0.2, 0.39] : []);
  ctx.beginPath();
  ctx.moveTo(0.85, 0);
  ctx.lineTo(-0.45, 0.55);
  ctx.lineTo(-0.15, 0);
  ctx.lineTo(-0.45, -0.55);
  viewport.fill(colourOf(actor));
}

/** @param {Viewport} viewport @param {Actor} actor */
function paintBase(viewport, actor) {
  for (const half of [0.85, 0.4]) {
    viewport.ctx.beginPath();
    viewport.ctx.roundRect(-half, -half, 2 * half, 2 * half, 0.2);
    viewport.fill(withAlpha(colourOf(actor), 0.3));
    viewport.stroke(colourOf(actor), 0.1);
  }
}

/** A shadow falls farther from its body the higher the body is. @param {Viewport} viewport @param {Actor} actor */
function paintShadow(viewport, actor) {
  const offset = Math.min(SHADOW_SLANT * actor.lift, 3 * actor.radius);
  viewport.circle({ x: actor.at.x + offset / 2, y: actor.at.y + offset }, 0.9 * pixelRadius(viewport, actor, 2.5));
  viewport.fill("rgb(0 0 0 / 60%)");
}

/** A streak behind an agent that crosses a link, jumps or falls. @param {Viewport} viewport @param {AgentActor} actor */
function paintStreak(viewport, actor) {
  const { at, points, radius } = actor;
  const [first, last] = [points[0], points[points.length - 1]];
  if (distance(first, last) === 0) return;
  viewport.path([at, polarOffset(at, angleTo(last, first), 2.2 * radius)]);
  viewport.stroke(withAlpha(PALETTE.link, 0.3), 1.2 * pixelRadius(viewport, actor, 2.5));
}

/** @param {Viewport} viewport @param {Actor} actor */
function paintWings(viewport, actor) {
  const { ctx } = viewport;
  // The beat follows the position, so it stops in a paused match.
  const span = 1.9 + 0.35 * Math.sin((2 * (actor.at.x + actor.at.y)) / actor.radius);
  ctx.beginPath();
  for (const side of [-1, 1]) {
    ctx.moveTo(0.6, 0.6 * side);
    ctx.lineTo(0.1, span * side);
    ctx.lineTo(-0.2, 1.2 * side);
    ctx.lineTo(-0.8, 0.5 * side);
  }
  viewport.fill(withAlpha(colourOf(actor), 0.7));
}

/** @param {Viewport} viewport @param {Actor & {monster?: Json}} actor @param {number} pixels */
function paintBody(viewport, actor, pixels) {
  const { ctx } = viewport;
  const { x, y } = viewport.toPixel(actor.at);
  ctx.save();
  ctx.transform(pixels, 0, 0, pixels, x, y);
  ctx.globalAlpha = clamp(0.35 + 0.65 * (actor.visibility ?? 1), 0, 1);
  const facing = actor.isVehicle ? actor.facing : actor.aim;
  ctx.rotate(facing);
  if (actor.monster?.movement.mode === "fly") paintWings(viewport, actor);
  (actor.isBase ? paintBase : actor.isVehicle ? paintHull : paintWalker)(viewport, actor);
  if (actor.isVehicle && actor.aims) {
    ctx.rotate(actor.aim - facing);
    ctx.beginPath();
    ctx.arc(0, 0, 0.5, 0.3, -0.3);
    ctx.lineTo(1.55, -0.14);
    ctx.lineTo(1.55, 0.14);
    ctx.closePath();
    viewport.stroke(PALETTE.ink, 0.2);
    viewport.fill(colourOf(actor));
  }
  ctx.restore();
}

/** @param {Viewport} viewport @param {Actor} actor @param {number} pixels */
function paintHealth(viewport, { at, hp, maxHp, isAlive }, pixels) {
  if (hp === undefined || !maxHp || !isAlive) return;
  const { ctx } = viewport;
  const { x, y } = viewport.toPixel(at);
  const width = clamp(2.6 * pixels, 12, 44);
  const fraction = clamp(hp / maxHp, 0, 1);
  const top = y - 1.45 * pixels - 7;
  ctx.fillStyle = PALETTE.ink;
  ctx.fillRect(x - width / 2 - 1, top - 1, width + 2, 5);
  ctx.fillStyle = fraction > 0.5 ? PALETTE.good : fraction > 0.25 ? PALETTE.accent : PALETTE.enemy;
  ctx.fillRect(x - width / 2, top, width * fraction, 3);
}

/** @param {Viewport} viewport @param {AgentActor[]} actors */
function paintCrowd(viewport, actors) {
  const { ctx } = viewport;
  for (const actor of actors) {
    const { x, y } = viewport.toPixel(actor.at);
    const pixels = pixelRadius(viewport, actor, 2.5);
    ctx.beginPath();
    ctx.arc(x, y, pixels, actor.facing + 0.75, actor.facing - 0.75);
    ctx.lineTo(x + 1.45 * pixels * Math.cos(actor.facing), y + 1.45 * pixels * Math.sin(actor.facing));
    viewport.fill(colourOf(actor));
    if (actor.hp !== actor.maxHp) paintHealth(viewport, actor, pixels);
  }
}

/** An arrow at the canvas's edge that points to an actor out of view. @param {Viewport} viewport @param {Actor} actor */
function paintEdgeArrow(viewport, actor) {
  const { ctx, width, height } = viewport;
  const { x, y } = viewport.toPixel(actor.at);
  const [across, down] = [x - width / 2, y - height / 2];
  const fraction = Math.min((width / 2 - 12) / Math.abs(across), (height / 2 - HUD_PIXELS) / Math.abs(down));
  ctx.save();
  ctx.translate(width / 2 + across * fraction, height / 2 + down * fraction);
  ctx.rotate(Math.atan2(down, across));
  ctx.beginPath();
  for (const [forward, side] of [
    [6, 0],
    [-5, 5],
    [-2, 0],
    [-5, -5],
  ])
    ctx.lineTo(forward, side);
  viewport.fill(withAlpha(actor.colour, 0.75));
  ctx.restore();
}

/** @param {Viewport} viewport @param {import("./scene.js").Scene} scene @param {string | undefined} selected */
export function paintActors(viewport, { agents, targets }, selected) {
  const { box } = viewport;
  const shown = agents.filter((actor) => boxContains(box, actor.at, 2 * actor.radius));
  const isCrowded = shown.length > MAX_IN_DETAIL;
  for (const actor of shown) {
    if (actor.lift > 0) paintShadow(viewport, actor);
    if (actor.decision.link) paintStreak(viewport, actor);
  }
  if (isCrowded) paintCrowd(viewport, shown);
  for (const actor of isCrowded ? targets : [...shown, ...targets]) {
    const pixels = pixelRadius(viewport, actor, isSmall(viewport) ? 3 : 6);
    paintBody(viewport, actor, pixels);
    paintHealth(viewport, actor, pixels);
  }
  if (agents.length <= MAX_EDGE_ARROWS)
    for (const actor of agents)
      if (actor.isAlive && actor.stance !== "neutral" && !shown.includes(actor)) paintEdgeArrow(viewport, actor);
  const chosen = agents.find(({ id }) => id === selected);
  if (!chosen) return;
  viewport.circle(chosen.at, 1.6 * pixelRadius(viewport, chosen) + 3);
  viewport.stroke(PALETTE.accent, 1.5);
}
