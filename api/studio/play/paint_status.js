// Paints what is happening to a body: its suspicion, its effects, and the tokens that it holds or waits for.
import { boxContains, polarOffset } from "../canvas/geometry.js";
import { FONT, PALETTE, withAlpha } from "../canvas/palette.js";
import { truncate } from "../ui/controls.js";
import { pixelRadius } from "./paint_actors.js";

/**
 * @typedef {import("../canvas/viewport.js").Viewport} Viewport @typedef {import("./scene.js").Actor} Actor
 * @typedef {import("./label_layout.js").LabelLayout} LabelLayout
 * @typedef {{text: string, colour: string, isSolid: boolean}} Chip
 */

const MAX_CHIPS = 4;
const MAX_MARKED = 60;
const CHIP_HEIGHT = 13;

/** The pixel just above the actor's HP. @param {Viewport} viewport @param {Actor} actor */
function pixelAbove(viewport, actor) {
  const { x, y } = viewport.toPixel(actor.at);
  return { x, y: y - 1.45 * pixelRadius(viewport, actor) - 17 };
}

/** The row moves up if that keeps it from covering something. @param {LabelLayout} layout @param {Actor} actor @param {Chip[]} chips */
function paintChips(layout, actor, chips) {
  const { viewport } = layout;
  const { ctx } = viewport;
  ctx.font = `600 9.5px ${FONT}`;
  const texts = chips.map(({ text }) => truncate(text, 16));
  const widths = texts.map((text) => ctx.measureText(text).width + 8);
  const width = widths.reduce((sum, each) => sum + each + 2, -2);
  const { x, y: lowest } = pixelAbove(viewport, actor);
  const rows = [0, 1, 2].map((row) => lowest - row * (CHIP_HEIGHT + 1));
  const y = rows.find((y) => layout.tryReserve({ x, y }, width, CHIP_HEIGHT)) ?? lowest;
  let left = x - width / 2;
  chips.forEach(({ colour, isSolid }, i) => {
    ctx.beginPath();
    ctx.roundRect(left, y - CHIP_HEIGHT / 2, widths[i], CHIP_HEIGHT, 4);
    viewport.fill(isSolid ? colour : withAlpha(PALETTE.ink, 0.8));
    if (!isSolid) viewport.stroke(withAlpha(colour, 0.7), 1, [2, 2]);
    ctx.fillStyle = isSolid ? PALETTE.ink : colour;
    ctx.fillText(texts[i], left + widths[i] / 2, y + 0.5);
    left += widths[i] + 2;
  });
}

/** A dial beside the agent, which fills as it comes to spot an enemy. @param {LabelLayout} layout @param {Actor} actor @param {number} suspicion */
function paintSuspicion(layout, actor, suspicion) {
  const { viewport } = layout;
  const { ctx } = viewport;
  const at = polarOffset(actor.at, -0.6, (1.6 * pixelRadius(viewport, actor) + 19) / viewport.zoom);
  const { x, y } = viewport.toPixel(at);
  layout.reserve({ x, y }, 18, 18);
  const colour = suspicion < 0.7 ? PALETTE.accent : PALETTE.enemy;
  viewport.circle(at, 8);
  viewport.fill(PALETTE.ink);
  viewport.stroke(PALETTE.wall, 2.5);
  ctx.beginPath();
  ctx.arc(x, y, 8, -Math.PI / 2, 2 * Math.PI * (suspicion - 0.25));
  viewport.stroke(colour, 2.5);
  Object.assign(ctx, { font: `bold 11px ${FONT}`, fillStyle: colour }).fillText("?", x, y + 0.5);
}

/** @param {Viewport} viewport @param {Actor} actor @param {number} time */
function paintStun(viewport, actor, time) {
  const reach = (pixelRadius(viewport, actor) + 4) / viewport.zoom;
  for (const third of [0, 1, 2]) {
    viewport.circle(polarOffset(actor.at, 5 * time + (2 * Math.PI * third) / 3, reach), 2.5);
    viewport.fill(PALETTE.effect);
  }
}

/** @param {LabelLayout} layout @param {import("./scene.js").Scene} scene @param {number} time */
export function paintStunsAndSuspicion(layout, { agents, targets }, time) {
  const { viewport, box } = layout;
  const isShown = (/** @type {Actor} */ actor) => actor.isAlive && boxContains(box, actor.at);
  const stunned = [...targets, ...agents].filter((actor) => actor.effects.some(({ stun }) => stun) && isShown(actor));
  for (const actor of stunned.slice(0, MAX_MARKED)) paintStun(viewport, actor, time);
  const wary = agents.filter((actor) => actor.decision.suspicion && !actor.decision.target && isShown(actor));
  for (const actor of wary.slice(0, MAX_MARKED)) paintSuspicion(layout, actor, actor.decision.suspicion ?? 0);
}

/** A token that is held is solid, and one that is waited for is an outline. @param {LabelLayout} layout @param {Actor[]} actors @param {Map<string, Trace["claims"]>} claims by agent */
export function paintEffectsAndTokens(layout, actors, claims) {
  for (const actor of actors.filter(({ isAlive }) => isAlive)) {
    const chips = [
      ...(claims.get(actor.id) ?? []).map(({ name, held }) => ({ text: name, colour: PALETTE.accent, isSolid: held })),
      ...actor.effects.map(({ name }) => ({ text: name, colour: PALETTE.effect, isSolid: true })),
    ];
    if (chips.length > MAX_CHIPS)
      chips.splice(MAX_CHIPS - 1, Infinity, {
        text: `+${chips.length - MAX_CHIPS + 1}`,
        colour: PALETTE.muted,
        isSolid: true,
      });
    if (chips.length > 0) paintChips(layout, actor, chips);
  }
}
