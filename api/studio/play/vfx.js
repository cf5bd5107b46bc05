// Visual effects of events: bursts, beams, scorch marks, noise rings and floating text. Each recorded tick has its own list of
// them, so a rewind shows them too.
import { polarOffset } from "../canvas/geometry.js";
import { withAlpha, FONT, PALETTE } from "../canvas/palette.js";
import { rounded } from "../ui/controls.js";
import { maxOverMonsters } from "./assets.js";
import { isAlive } from "./bodies.js";

/**
 * @typedef {import("../canvas/viewport.js").Viewport} Viewport
 * @typedef {{style: keyof typeof STYLES, at: Point, began: number, size: number, text?: string, from?: Point, colour?: string}} Vfx
 */

const MAX_VFX = 80;
const FOOTSTEP_SECONDS = 0.5;

/** @param {Viewport} viewport @param {Vfx} item @param {number} age from 0 to 1 */
function paintBurst(viewport, { at, size, colour = PALETTE.accent }, age) {
  const pixels = Math.max(size * viewport.zoom, 7);
  const grown = 1 - (1 - age) ** 3;
  viewport.circle(at, pixels * (0.4 + 0.6 * grown));
  viewport.fill(withAlpha(colour, 0.5 * (1 - age)));
  viewport.stroke(withAlpha(colour, 1 - age), 1.5);
  viewport.circle(at, pixels * 0.45 * (1 - age));
  viewport.fill("#fff3d6");
  for (let i = 0; i < 7; i++) {
    viewport.circle(
      polarOffset(at, 2.4 * i + at.x, ((0.7 + 0.1 * i) * grown * pixels) / viewport.zoom),
      1.8 * (1 - age),
    );
    viewport.fill(colour);
  }
}

/** @param {Viewport} viewport @param {Vfx} item @param {number} age */
function paintText(viewport, { at, text = "", colour = PALETTE.accent }, age) {
  const { x, y } = viewport.toPixel(at);
  Object.assign(viewport.ctx, { font: `bold 14px ${FONT}`, fillStyle: withAlpha(colour, Math.min(1, 2 - 2 * age)) });
  viewport.ctx.fillText(text.slice(0, 40), x, y - 30 - 22 * age);
}

/** @param {Viewport} viewport @param {Vfx} item @param {number} age */
function paintNoise(viewport, { at, size }, age) {
  viewport.circle(at, size * viewport.zoom * Math.sqrt(age));
  viewport.stroke(withAlpha(PALETTE.text, 0.35 * (1 - age)), 1.5);
}

/** @param {Viewport} viewport @param {Vfx} item @param {number} age */
function paintScorch(viewport, { at, size }, age) {
  for (const fraction of [1, 0.6]) {
    viewport.circle(at, fraction * size * viewport.zoom);
    viewport.fill(withAlpha(PALETTE.ink, 0.45 * Math.min(1, 4 - 4 * age)));
  }
}

/** @param {Viewport} viewport @param {Vfx} item @param {number} age */
function paintBeam(viewport, { at, from = at, colour = PALETTE.accent }, age) {
  viewport.path([from, at]);
  viewport.stroke(withAlpha(colour, 0.8 * (1 - age)), 3);
}

const STYLES = {
  beam: { seconds: 0.5, paint: paintBeam, isOnGround: true },
  scorch: { seconds: 20, paint: paintScorch, isOnGround: true },
  noise: { seconds: 0.9, paint: paintNoise, isOnGround: true },
  burst: { seconds: 0.5, paint: paintBurst, isOnGround: false },
  amount: { seconds: 1, paint: paintText, isOnGround: false },
  text: { seconds: 1.2, paint: paintText, isOnGround: false },
};

/** @typedef {Omit<Vfx, "at" | "began">} Look */

/** @param {Snapshot} snapshot @param {import("./assets.js").Assets} assets @param {string} agent @param {string | undefined} name @returns {Json} */
function skillOf({ agents }, { monsters }, agent, name) {
  const monster = monsters.get(agents.find(({ id }) => id === agent)?.monster ?? "");
  return monster?.skills.find((/** @type {Json} */ skill) => skill.name === name);
}

/** @param {TickEvent} event a `damage` or a `heal` @param {Snapshot} snapshot @param {import("./assets.js").Assets} assets @returns {Look[]} */
function hpStyles({ type, source, target, name, amount = 0 }, snapshot, assets) {
  const [{ agents, effects = [] }, { level }] = [snapshot, assets];
  // An effect's HP come on every tick, and the effect's own label stands for them.
  if (effects.some((effect) => effect.hp_per_second && effect.name === name && effect.target === target)) return [];
  const [sign, colour] = type === "heal" ? ["+", PALETTE.good] : ["−", PALETTE.enemy];
  const caster = agents.find(({ id }) => id === source);
  const skill = skillOf(snapshot, assets, source, name);
  /** @type {Look[]} */
  const beam =
    skill?.type === "direct" ? [{ style: "beam", size: 0, from: level.ground(caster?.position), colour }] : [];
  return [...beam, { style: "amount", size: 0, text: `${sign}${rounded(amount, amount < 10 ? 1 : 0)}`, colour }];
}

/** @param {TickEvent} event @param {Snapshot} snapshot @param {import("./assets.js").Assets} assets @returns {Look[]} */
function stylesOf(event, snapshot, assets) {
  const [{ type, source, projectile, name }, { projectiles, agents }, { monsters }] = [event, snapshot, assets];
  if (type === "damage" || type === "heal") return hpStyles(event, snapshot, assets);
  if (type === "spawn")
    return [{ style: "burst", size: 3 * (monsters.get(name ?? "")?.radius ?? 0), colour: PALETTE.effect }];
  if (type === "custom" || type === "spotted") return [{ style: "text", size: 0, text: name || "!" }];
  if (type === "fire") return [{ style: "burst", size: 0 }];
  if (type === "impact")
    return [{ style: "burst", size: projectiles.find(({ id }) => id === projectile)?.splash ?? 0 }];
  if (type !== "died") return [];
  const radius = monsters.get(agents.find(({ id }) => id === source)?.monster ?? "")?.radius ?? 0;
  return [
    { style: "scorch", size: 1.8 * radius },
    { style: "burst", size: 3 * radius },
  ];
}

/**
 * The visual effects of the next tick: those that still last, and the new ones.
 * @param {{snapshot: Snapshot, reply: Reply, state: {time: number, vfx: Vfx[]}}} frame
 * @param {Snapshot} next @param {import("./assets.js").Assets} assets
 * @param {number} time of `next`
 * @returns {Vfx[]}
 */
export function nextVfx({ snapshot, reply, state }, next, assets, time) {
  const positionOf = (/** @type {TickEvent} */ { type, source, position }) =>
    assets.level.ground(type === "spotted" ? next.agents.find(({ id }) => id === source)?.position : position);
  const added = reply.events
    .slice(0, MAX_VFX)
    .flatMap((event) =>
      stylesOf(event, snapshot, assets).map((style) => ({ ...style, at: positionOf(event), began: time })),
    );
  // No event tells that an area has landed, so its burst is timed from the end of the windup.
  for (const {
    id,
    skill,
    phase,
    phase_left: left = 0,
    skill_position: position,
    skill_radius: size = 0,
  } of reply.agents) {
    if (!position || left > next.dt) continue;
    const isLastPhase = phase === "locked" || (phase === "windup" && !skillOf(snapshot, assets, id, skill)?.lock);
    if (isLastPhase) added.push({ style: "burst", at: assets.level.ground(position), size, began: time + left });
  }
  const isFootfall = Math.floor(time / FOOTSTEP_SECONDS) > Math.floor(state.time / FOOTSTEP_SECONDS);
  const steps = next.targets
    .filter((target) => target.noise && isFootfall && isAlive(target))
    .map(({ position, noise }) => ({ position, loudness: noise }));
  const hearing = maxOverMonsters(assets, (monster) => monster.senses.hearing);
  for (const { position, loudness } of hearing > 0 ? [...next.noises, ...steps] : [])
    added.push({ style: "noise", at: assets.level.ground(position), size: hearing * (loudness ?? 1), began: time });
  return [...state.vfx.filter(({ style, began }) => time - began < STYLES[style].seconds), ...added].slice(-MAX_VFX);
}

/** @param {Viewport} viewport @param {Vfx[]} vfx @param {number} time @param {boolean} onGround whether to paint the layer under the actors, or the layer over them */
export function paintVfx(viewport, vfx, time, onGround) {
  for (const item of vfx) {
    const { seconds, paint, isOnGround } = STYLES[item.style];
    // A paused tick is at its start, where a new effect would not show yet.
    const age = 0.1 + (0.9 * (time - item.began)) / seconds;
    if (isOnGround === onGround && item.began <= time && age < 1) paint(viewport, item, age);
  }
}
