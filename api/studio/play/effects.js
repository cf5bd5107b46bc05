// What events leave to be seen for a while. Each tick carries its own list, so a rewind shows them too.
import { ahead } from "../stage/geometry.js";
import { faded, FONT, PALETTE } from "../stage/palette.js";
import { rounded } from "../ui/controls.js";
import { mostOf } from "./cast.js";
import { isAlive } from "./rules.js";

/**
 * @typedef {import("../stage/stage.js").Stage} Stage
 * @typedef {{look: keyof typeof LOOKS, at: Point, began: number, size: number, text?: string}} Effect
 */

const MOST_EFFECTS = 80;
const FOOTSTEP_SECONDS = 0.5;

/** @param {Stage} stage @param {Effect} effect @param {number} age from 0 to 1 */
function paintBurst(stage, { at, size }, age) {
  const pixels = Math.max(size * stage.zoom, 7);
  const grown = 1 - (1 - age) ** 3;
  stage.circle(at, pixels * (0.4 + 0.6 * grown));
  stage.fill(faded(PALETTE.accent, 0.5 * (1 - age)));
  stage.stroke(faded(PALETTE.accent, 1 - age), 1.5);
  stage.circle(at, pixels * 0.45 * (1 - age));
  stage.fill("#fff3d6");
  for (let i = 0; i < 7; i++) {
    stage.circle(ahead(at, 2.4 * i + at.x, ((0.7 + 0.1 * i) * grown * pixels) / stage.zoom), 1.8 * (1 - age));
    stage.fill(PALETTE.accent);
  }
}

/** @param {Stage} stage @param {Effect} effect @param {number} age */
function paintWords(stage, { at, text = "", look }, age) {
  const { x, y } = stage.toPixel(at);
  const colour = look === "damage" ? PALETTE.enemy : PALETTE.accent;
  Object.assign(stage.pen, { font: `bold 14px ${FONT}`, fillStyle: faded(colour, Math.min(1, 2 - 2 * age)) });
  stage.pen.fillText(text.slice(0, 40), x, y - 30 - 22 * age);
}

/** @param {Stage} stage @param {Effect} effect @param {number} age */
function paintNoise(stage, { at, size }, age) {
  stage.circle(at, size * stage.zoom * Math.sqrt(age));
  stage.stroke(faded(PALETTE.text, 0.35 * (1 - age)), 1.5);
}

/** @param {Stage} stage @param {Effect} effect @param {number} age */
function paintScorch(stage, { at, size }, age) {
  for (const share of [1, 0.6]) {
    stage.circle(at, share * size * stage.zoom);
    stage.fill(faded(PALETTE.ink, 0.45 * Math.min(1, 4 - 4 * age)));
  }
}

const LOOKS = {
  scorch: { seconds: 20, paint: paintScorch, isOnGround: true },
  noise: { seconds: 0.9, paint: paintNoise, isOnGround: true },
  burst: { seconds: 0.5, paint: paintBurst, isOnGround: false },
  damage: { seconds: 1, paint: paintWords, isOnGround: false },
  words: { seconds: 1.2, paint: paintWords, isOnGround: false },
};

/**
 * @param {TickEvent} event @param {Snapshot} snapshot @param {import("./cast.js").Cast} cast
 * @returns {Pick<Effect, "look" | "size" | "text">[]}
 */
function looksOf({ type, source, projectile, name, amount = 0 }, { projectiles, agents }, { monsters }) {
  if (type === "damage") return [{ look: "damage", size: 0, text: `−${rounded(amount, amount < 10 ? 1 : 0)}` }];
  if (type === "custom" || type === "spotted") return [{ look: "words", size: 0, text: name || "!" }];
  if (type === "fire") return [{ look: "burst", size: 0 }];
  if (type === "impact") return [{ look: "burst", size: projectiles.find(({ id }) => id === projectile)?.splash ?? 0 }];
  if (type !== "died") return [];
  const radius = monsters.get(agents.find(({ id }) => id === source)?.monster ?? "")?.radius ?? 0;
  return [
    { look: "scorch", size: 1.8 * radius },
    { look: "burst", size: 3 * radius },
  ];
}

/**
 * The list for the next tick.
 * @param {import("./recording.js").Frame} frame @param {Snapshot} next @param {import("./cast.js").Cast} cast
 * @param {number} time of `next`
 * @returns {Effect[]}
 */
export function effectsAfter({ snapshot, reply, moment }, next, cast, time) {
  const placeOf = (/** @type {TickEvent} */ { type, source, position }) =>
    cast.level.ground(type === "spotted" ? next.agents.find(({ id }) => id === source)?.position : position);
  const fresh = reply.events
    .slice(0, MOST_EFFECTS)
    .flatMap((event) => looksOf(event, snapshot, cast).map((look) => ({ ...look, at: placeOf(event), began: time })));
  const isFootfall = Math.floor(time / FOOTSTEP_SECONDS) > Math.floor(moment.time / FOOTSTEP_SECONDS);
  const steps = next.targets
    .filter((target) => target.noise && isFootfall && isAlive(target))
    .map(({ position, noise }) => ({ position, loudness: noise }));
  const hearing = mostOf(cast, (monster) => monster.senses.hearing);
  for (const { position, loudness } of hearing > 0 ? [...next.noises, ...steps] : [])
    fresh.push({ look: "noise", at: cast.level.ground(position), size: hearing * (loudness ?? 1), began: time });
  return [...moment.effects.filter(({ look, began }) => time - began < LOOKS[look].seconds), ...fresh].slice(
    -MOST_EFFECTS,
  );
}

/** @param {Stage} stage @param {Effect[]} effects @param {number} time @param {boolean} onGround which of the two layers */
export function paintEffects(stage, effects, time, onGround) {
  for (const effect of effects) {
    const { seconds, paint, isOnGround } = LOOKS[effect.look];
    // A paused tick is at its start, where a new effect would not show yet.
    const age = 0.1 + (0.9 * (time - effect.began)) / seconds;
    if (isOnGround === onGround && age < 1) paint(stage, effect, age);
  }
}
