// The heads-up display: the player's status, the key hints, and the end screen.
import { clamp } from "../canvas/geometry.js";
import { button, notice, rounded, truncate } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { maxOverMonsters } from "./assets.js";
import { doorInReach, playerStats } from "./player.js";
import { baseOf, enemiesOf, isAlive, playerOf } from "./bodies.js";
import { restart, session, togglePause } from "./session.js";

/** @typedef {import("./match.js").Match} Match */

const SECONDS_TO_LOOK_BACK = 3;
const MAX_EFFECTS = 3;

/** @param {string} label @param {number} fraction @param {string} tone */
function meter(label, fraction, tone) {
  const percent = Math.round(100 * clamp(fraction, 0, 1));
  return h(
    "span.meter",
    { role: "meter", "aria-label": label, "aria-valuenow": percent, class: tone },
    h("span", { style: { width: `${percent}%` } }),
  );
}

/** @param {import("./scene.js").Actor} actor */
export function healthBar({ hp, maxHp }) {
  if (hp === undefined || !maxHp) return null;
  const fraction = hp / maxHp;
  return h(
    "span.health",
    meter("HP", fraction, fraction > 0.5 ? "good" : fraction > 0.25 ? "warn" : "bad"),
    h("code", Math.max(Math.ceil(hp), 0)),
  );
}

/** @param {Snapshot} snapshot */
const enemiesLeft = (snapshot) => enemiesOf(snapshot).filter(isAlive).length;

/** @param {import("./assets.js").Assets} assets */
const hasRespawns = ({ monsters }) => [...monsters.values()].some(({ death }) => death.respawn_after !== undefined);

/** How many enemies the match has had, with those that were summoned. @param {Match} match */
function enemyTotal({ assets, firstSnapshot, frame: { snapshot, state } }) {
  return Math.max(enemiesLeft(firstSnapshot), enemiesLeft(snapshot) + (hasRespawns(assets) ? 0 : state.kills));
}

/** @param {import("./scene.js").Actor["effects"][number]} effect */
export const effectText = ({ name, seconds }) => `${name} ${seconds < 10 ? seconds.toFixed(1) : Math.ceil(seconds)} s`;

/** @param {Match} match @param {Target} player */
function statusView(match, player) {
  const { scene, assets } = match;
  const { snapshot, state } = match.frame;
  const loaded = 1 - (state.pose.loadedAt - state.time) / playerStats(assets, player).reload;
  const base = scene.targets.find(({ isBase }) => isBase);
  return h(
    "div.floating.status",
    { key: "status" },
    scene.player?.maxHp && [h("span.muted", "HP"), healthBar(scene.player)],
    base?.maxHp && [h("span.muted", "Base"), healthBar(base)],
    [h("span.muted", "Gun"), meter("Gun", loaded, "info")],
    [h("span.muted", "Enemies"), h("code.enemies", `${enemiesLeft(snapshot)}/${enemyTotal(match)}`)],
    hasRespawns(assets) && [h("span.muted", "Kills"), h("code.kills", state.kills)],
    (player.visibility ?? 1) !== 1 && h("span.badge.info", `Visibility ${rounded(player.visibility ?? 1)}`),
    scene.player?.effects
      .slice(0, MAX_EFFECTS)
      .map((effect) => h("span.badge.effect", truncate(effectText(effect), 24))),
    snapshot.alarms.length > 0 && h("span.badge.bad", "Alarm"),
    Boolean(session.explainer?.cutOffGoals.length) && h("span.badge.warn", "Goal cut off"),
  );
}

/** @param {Match} match */
export function keysView({ isRunning, assets, frame }) {
  const player = playerOf(frame.snapshot);
  const canBeHeard = maxOverMonsters(assets, (monster) => monster.senses.hearing) > 0;
  const playing = player &&
    isAlive(player) && [
      [playerStats(assets, player).keepsToX || assets.isSideView ? "A D" : "W A S D", "move"],
      ...(assets.isSideView
        ? [
            ["W", "jump or climb"],
            ["S", "go down"],
          ]
        : []),
      ["Shift", "sneak"],
      ["Click", session.isBuilding ? "place or remove a wall" : "or"],
      ["Space", "fire"],
      ...(canBeHeard ? [["Q", "throw a stone"]] : []),
      ...(doorInReach(assets, player)
        ? [
            ["E", "door"],
            ["L", "lock"],
          ]
        : []),
    ];
  const keys = isRunning
    ? [...(playing || []), ["T", session.isBuilding ? "stop building" : "build"], ["P", "pause"]]
    : [
        ["Click", "pick an agent"],
        [", .", "step"],
        ["P", "resume from here"],
      ];
  return h(
    "div.keys",
    { key: "keys" },
    keys.map(([key, does]) => [h("kbd", key), h("span", does)]),
  );
}

/** @param {Match} match @param {Target} player @param {(action: () => unknown) => () => unknown} withRefocus */
function endView(match, player, withRefocus) {
  const { state, snapshot } = match.frame;
  const isWon = state.outcome === "won";
  const fallen = isAlive(player) ? baseOf(snapshot) : player;
  const lastHit = match.recording.log.findLast(({ type, target }) => type === "damage" && target === fallen?.id);
  const total = enemyTotal(match);
  const lookBack = () => {
    let tick = state.tick;
    while ((match.recording.at(tick - 1)?.state.time ?? -Infinity) >= state.time - SECONDS_TO_LOOK_BACK) tick--;
    match.seek(tick);
  };
  return h(
    "div.end",
    { key: "end", class: isWon ? "good" : "bad" },
    h(
      "div",
      { role: "alert" },
      h("h2", isWon ? "Victory" : "Game over"),
      h(
        "p",
        !isWon && lastHit?.source && `${fallen === player ? "Killed by" : "The base fell to"} ${lastHit.source}. `,
        `You beat ${hasRespawns(match.assets) ? state.kills : `${total - enemiesLeft(snapshot)} of ${total}`} in ${rounded(state.time, 1)} s.`,
      ),
      h(
        "div.row",
        button("Play again", withRefocus(restart), { look: "primary", icon: "restart", title: "R" }),
        button(`Rewind ${SECONDS_TO_LOOK_BACK} s`, withRefocus(lookBack), { icon: "back" }),
        button("Keep watching", withRefocus(togglePause), { icon: "eye", title: "P" }),
      ),
    ),
  );
}

/** @param {Match} match @param {(action: () => unknown) => () => unknown} withRefocus wraps an action so that the keyboard's focus returns to the game */
export function hudView(match, withRefocus) {
  const player = playerOf(match.frame.snapshot);
  const isOver = player && match.frame.state.outcome && !match.isRunning;
  const stall = match.fault
    ? notice("bad", `${match.fault.replace(/\.$/, "")}. Trying again…`)
    : match.isWaiting && notice("warn", "Waiting for the service…");
  return [
    player && statusView(match, player),
    isOver && endView(match, player, withRefocus),
    stall && h("div.stalled", { key: "stalled" }, stall),
  ];
}
