// The bar of things that the person can do to a match: crouch, throw, apply an effect, hurt and kill.
import { distance } from "../canvas/geometry.js";
import { select, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { session } from "./session.js";

/**
 * @typedef {import("./match.js").Match} Match
 * @typedef {{at?: Point, agent?: import("./scene.js").AgentActor}} Pointing what is under the mouse
 * @typedef {object} Action
 * @property {string} label
 * @property {string} code of its key
 * @property {string} help
 * @property {boolean} [needsPlayer]
 * @property {(match: Match, pointing: Pointing) => unknown} run
 */

const LIGHTS = [
  { value: "1", label: "Bright" },
  { value: "0.7", label: "Dim" },
  { value: "0.4", label: "Dark" },
];
// The service's limit on a name is 128 bytes, and a character takes up to three.
const MAX_TAG_LENGTH = 40;

let tag = "grenade";

/** The selected agent, or else the one under the mouse, or else the nearest enemy. @param {Match} match @param {Pointing} pointing */
function victimOf({ scene: { agents, player } }, pointing) {
  const chosen = agents.find(({ id }) => id === session.selected) ?? pointing.agent;
  if (chosen || !player) return chosen;
  const enemies = agents.filter(({ isAlive, stance }) => isAlive && stance === "enemy");
  return enemies.sort((a, b) => distance(a.at, player.at) - distance(b.at, player.at))[0];
}

/** @param {import("./orders.js").AgentAction} type @returns {Action["run"]} */
const onVictim = (type) => (match, pointing) => {
  const victim = victimOf(match, pointing);
  return victim?.isAlive && match.order({ type, agent: victim.id });
};

/** @type {Action} */
const CROUCH = {
  label: "Crouch",
  code: "KeyC",
  help: "Sneak, and lower your visibility",
  needsPlayer: true,
  run: (match) => (match.isCrouching = !match.isCrouching),
};
/** @type {Action} */
const THROW = {
  label: "Throw",
  code: "KeyG",
  help: "Throw an object with this tag, which soon bursts",
  needsPlayer: true,
  run(match, pointing) {
    const at = pointing.at ?? victimOf(match, pointing)?.at;
    return at && match.order({ type: "throw", at, tag: tag.trim() });
  },
};
/** @type {Action[]} */
const ON_AGENT = [
  { label: "Stun", code: "Digit1", help: "Stun the agent", run: onVictim("stun") },
  { label: "Slow", code: "Digit2", help: "Halve the agent's speed", run: onVictim("slow") },
  { label: "Taunt", code: "Digit3", help: "Make the agent fight you", needsPlayer: true, run: onVictim("taunt") },
  { label: "Hurt", code: "Digit4", help: "Hit the agent for a fifth of its HP", run: onVictim("hurt") },
  { label: "Kill", code: "Digit5", help: "Kill the agent silently", run: onVictim("kill") },
];

/** @param {Match} match @param {Action} action */
const isOffered = ({ scene }, { needsPlayer }) => !needsPlayer || Boolean(scene.player?.isAlive);

/** @param {Match} match @param {string} code */
export const actionOfKey = (match, code) =>
  [CROUCH, THROW, ...ON_AGENT].find((action) => action.code === code && isOffered(match, action));

/** @param {Match} match @param {(action: () => unknown) => () => unknown} withRefocus */
export function actionBarView(match, withRefocus) {
  /** @param {Action} action @param {boolean} [isPressed] */
  const actionButton = (action, isPressed) => {
    const { label, code, help, run } = action;
    const props = { type: "button", title: help, "aria-label": label, "aria-pressed": isPressed };
    const onclick = withRefocus(() => run(match, {}));
    return h(
      "button.button.quiet",
      { ...props, disabled: !isOffered(match, action), onclick },
      h("kbd", code.at(-1)),
      label,
    );
  };
  const setLight = (/** @type {string} */ light) => withRefocus(() => (match.light = Number(light)))();
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && withRefocus(() => {})();
  return h(
    "div.toolbar.action-bar",
    { key: "actions", role: "group", "aria-label": "Actions" },
    actionButton(CROUCH, match.isCrouching),
    select("Light", LIGHTS, String(match.light), setLight, { title: "The light on you, which scales your visibility" }),
    actionButton(THROW),
    textInput("Tag to throw", tag, (text) => (tag = text), { maxlength: MAX_TAG_LENGTH, onkeydown }),
    ON_AGENT.map((action) => actionButton(action)),
    h("span.muted.clip.victim", victimOf(match, {})?.id),
  );
}
