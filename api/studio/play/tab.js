// The Play tab. Its route is an encounter, and then a seed.
import { linkTo, replaceRoute } from "../app/router.js";
import { idsOf, defaultId } from "../core/catalog.js";
import { button, checkbox, iconButton, placeholder, select } from "../ui/controls.js";
import { runAction, h, isTyping } from "../ui/dom.js";
import { hudView, keysView } from "./hud.js";
import { aimWith, press, releaseAll } from "./input.js";
import { actionBarView, actionOfKey } from "./action_bar.js";
import { agentListView } from "./agent_list.js";
import { beginStroke, endStroke, extendStroke } from "./building.js";
import { eventsView } from "./event_list.js";
import { MatchCanvas } from "./match_canvas.js";
import { chooseMoment, play, restart, saveMoment, session, togglePause } from "./session.js";
import { playbackBarView } from "./playback_bar.js";
import { explanationView } from "./explanation_view.js";

/** @type {[keyof typeof session.layers, import("../ui/icons.js").IconName, string][]} */
const LAYERS = [
  ["sight", "eye", "Sight cones"],
  ["routes", "route", "Routes"],
  ["paths", "path", "Patrol paths and markers"],
  ["states", "brain", "States"],
  ["picks", "marker", "Picks"],
];

const matchCanvas = new MatchCanvas("The match");
export const { viewport } = matchCanvas;
let isByPointer = true;

addEventListener("pointerdown", () => (isByPointer = true));
addEventListener("keydown", (event) => (isByPointer &&= event.key !== "Tab"));

/**
 * Wraps an action so that the focus returns to the canvas, or Space would press the clicked button again. A person who
 * moves by Tab keeps their focus.
 * @param {() => unknown} action
 */
const withRefocus = (action) => () => {
  if (isByPointer || document.activeElement?.closest(".end")) viewport.canvas.focus();
  return action();
};

/** A builder's pointer is no aim, so Space still fires at the nearest enemy. @param {PointerEvent} event */
function track(event) {
  matchCanvas.findPointer = () => viewport.pointAt(event);
  aimWith(session.isBuilding ? undefined : matchCanvas.findPointer);
}

viewport.canvas.addEventListener("pointermove", (event) => {
  track(event);
  if (session.match?.isRunning && session.isBuilding && event.buttons & 1)
    extendStroke(session.match.assets, viewport.pointAt(event));
  else endStroke();
});
viewport.canvas.addEventListener("pointerleave", () => (matchCanvas.findPointer = undefined));
viewport.canvas.addEventListener("pointerdown", (event) => {
  track(event);
  const { match, isBuilding } = session;
  if (event.button === 0 && match?.isRunning)
    return isBuilding
      ? beginStroke(match.assets, match.frame.snapshot.obstacles ?? [], viewport.pointAt(event))
      : press("Mouse");
  const clicked = matchCanvas.agentAt(viewport.pointAt(event))?.id;
  runAction(() => (session.selected = clicked ?? (event.button === 0 ? undefined : session.selected)));
});

/** @param {string} encounter @param {number} seed */
function playEncounter(encounter, seed) {
  replaceRoute("play", encounter, String(seed));
  return play({ encounter, seed });
}

async function loadFile() {
  if (await chooseMoment()) replaceRoute("play");
}

function toggleBuilding() {
  session.isBuilding = !session.isBuilding;
}

/** @param {number} by */
function selectNext(by) {
  const ids = session.match?.scene.agents.map(({ id }) => id) ?? [];
  const now = ids.indexOf(session.selected ?? "");
  session.selected = ids.at((now < 0 ? Math.min(by, 0) : now + by) % ids.length);
}

/** By physical key, like the player's keys, so that no layout makes them clash. @type {Map<string, () => unknown>} */
const COMMANDS = new Map([
  ["KeyP", togglePause],
  ["KeyR", restart],
  ["KeyT", toggleBuilding],
  ["Comma", () => session.match?.seek(session.match.frame.state.tick - 1)],
  ["Period", () => session.match?.step()],
  ["KeyN", () => selectNext(1)],
  ["KeyB", () => selectNext(-1)],
  ["KeyV", () => session.pickHistory?.showNext()],
  ["Escape", () => (session.selected = undefined)],
  ["KeyF", () => (matchCanvas.isFollowing = !matchCanvas.isFollowing)],
  ["NumpadAdd", () => viewport.zoomBy(1.25)],
  ["Equal", () => viewport.zoomBy(1.25)],
  ["NumpadSubtract", () => viewport.zoomBy(0.8)],
  ["Minus", () => viewport.zoomBy(0.8)],
]);

function toolbar() {
  const { source, match, layers } = session;
  const playing = source && "encounter" in source ? source : undefined;
  const loaded = source && "file" in source ? [{ value: "", label: source.file }] : [];
  // The encounter that is playing may have been deleted.
  const ids = new Set([...idsOf("encounters"), ...(playing ? [playing.encounter] : [])]);
  const choose = (/** @type {string} */ id) => withRefocus(() => id && playEncounter(id, 1))();
  return h(
    "div.toolbar",
    { key: "toolbar" },
    select("Encounter", [...loaded, ...ids], playing?.encounter ?? "", choose, { class: "encounter" }),
    button("Restart", withRefocus(restart), { icon: "restart", title: "R" }),
    playing &&
      button(
        `Seed ${playing.seed}`,
        withRefocus(() => playEncounter(playing.encounter, playing.seed + 1)),
        { look: "quiet", title: "Play the next seed" },
      ),
    match?.scene.player &&
      checkbox("Invincible", match.isInvincible, (isOn) => withRefocus(() => (match.isInvincible = isOn))()),
    match && checkbox("Build", session.isBuilding, withRefocus(toggleBuilding)),
    h("span.grow"),
    h(
      "div.row.layers",
      { key: "layers" },
      LAYERS.map(([name, icon, label]) =>
        iconButton(
          icon,
          label,
          withRefocus(() => (session.layers = { ...layers, [name]: !layers[name] })),
          { pressed: layers[name] },
        ),
      ),
      iconButton(
        "target",
        "Follow the fight",
        withRefocus(() => (matchCanvas.isFollowing = !matchCanvas.isFollowing)),
        { pressed: matchCanvas.isFollowing, keys: "F" },
      ),
    ),
    iconButton("download", "Save this moment", withRefocus(saveMoment), { disabled: !match }),
    iconButton("upload", "Load a snapshot", withRefocus(loadFile)),
  );
}

function nothingView() {
  if (session.failure)
    return placeholder("warning", "It cannot be played", h("p", session.failure), button("Try again", restart));
  if (session.source) return h("div.placeholder", { role: "status" }, "Loading…");
  return placeholder(
    "group",
    "There is no encounter to play",
    h("a.button", { href: linkTo("world") }, "Make one in World"),
  );
}

/** @type {Tab} */
export const tab = {
  enter([encounter, seedText], isRevisit) {
    const { source } = session;
    const playing = source && "encounter" in source ? source : undefined;
    const seed = Number.isSafeInteger(Number(seedText)) ? Number(seedText) : 1;
    const isGoingOn = isRevisit && session.match && encounter === playing?.encounter && seed === playing.seed;
    if (encounter && !isGoingOn) return playEncounter(encounter, seed);
    if (playing) return replaceRoute("play", playing.encounter, String(playing.seed));
    const first = defaultId(idsOf("encounters"));
    if (first && !source) return playEncounter(first, seed);
  },

  leave: releaseAll,

  view() {
    const { match, selected } = session;
    if (!match) return h("div.workspace", toolbar(), nothingView());
    const actor = match.scene.agents.find(({ id }) => id === selected);
    const picture = h(
      "div.fill.picture",
      { key: "picture", class: { aiming: match.isRunning } },
      matchCanvas.view(withRefocus(() => {})),
      hudView(match, withRefocus),
    );
    return [
      h(
        "div.workspace",
        toolbar(),
        picture,
        keysView(match),
        actionBarView(match, withRefocus),
        playbackBarView(match, withRefocus),
      ),
      h(
        "aside.inspector",
        { "aria-label": "Why" },
        actor ? explanationView(match, actor) : agentListView(match),
        eventsView(match),
      ),
    ];
  },

  onKey(event) {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    // The control that was last clicked, such as the time bar or an event, must not take the game's keys.
    if (isByPointer && session.match?.isRunning) viewport.canvas.focus();
    // These keys belong to a control that has the focus.
    const isControls =
      /^(Space|Arrow)/.test(event.code) &&
      ![viewport.canvas, document.body].includes(/** @type {HTMLElement} */ (document.activeElement));
    if (isControls) return;
    if (press(event.code)) return event.preventDefault();
    // A held key must not toggle, nor ask for steps faster than they come.
    if (event.repeat && (["KeyP", "KeyR", "KeyF", "KeyT"].includes(event.code) || session.match?.isStepping)) return;
    const { match } = session;
    const action = match && !event.repeat && actionOfKey(match, event.code);
    const at = matchCanvas.findPointer?.();
    if (action) return runAction(() => action.run(match, { at, agent: at && matchCanvas.agentAt(at) }));
    const command = COMMANDS.get(event.code);
    if (command) runAction(command);
  },
};
