// The panel that lists the match's agents.
import { badge, notice, section } from "../ui/controls.js";
import { h, inputValue } from "../ui/dom.js";
import { healthBar } from "./hud.js";
import { activityOf } from "./scene.js";
import { session } from "./session.js";

/** @typedef {import("./match.js").Match} Match */

const MAX_LISTED = 12;

let filter = "";

/** @param {import("./scene.js").AgentActor} actor */
function agentRow(actor) {
  return h(
    "button.item.agent",
    { key: actor.id, type: "button", "aria-label": actor.id, onclick: () => (session.selected = actor.id) },
    h("span.dot", { style: { background: actor.isAlive ? actor.colour : "var(--edge)" }, title: actor.stance }),
    h("span.clip", actor.id),
    h("span.clip.agent-state", { class: { alert: Boolean(actor.decision.target) } }, activityOf(actor)),
    healthBar(actor),
  );
}

/** @param {Match} match */
function searchView({ scene: { agents } }) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const actor of agents) counts.set(activityOf(actor), (counts.get(activityOf(actor)) ?? 0) + 1);
  const oninput = (/** @type {Event} */ event) => (filter = inputValue(event));
  return [
    h(
      "div.state-counts",
      [...counts]
        .sort()
        .slice(0, MAX_LISTED)
        .map(([state, count]) => badge(`${state} ${count}`)),
    ),
    h("input.input", {
      key: "filter",
      "aria-label": "Find an agent",
      placeholder: "Find by id or state",
      value: filter,
      oninput,
    }),
  ];
}

/** @param {Match} match */
export function agentListView(match) {
  const { agents } = match.scene;
  const isLong = agents.length > MAX_LISTED;
  const words = isLong ? filter.trim().toLowerCase() : "";
  const found = agents.filter((actor) => `${actor.id} ${activityOf(actor)}`.toLowerCase().includes(words));
  const { problems } = match.frame.reply;
  return h(
    "div.scroll.agent-list",
    { key: "agents" },
    section(
      `Agents · ${agents.length}`,
      h("span.muted", "Pick one to ask why"),
      isLong && searchView(match),
      h("div.items", { key: "agents" }, found.slice(0, MAX_LISTED).map(agentRow)),
      found.length > MAX_LISTED && h("p.muted", `and ${found.length - MAX_LISTED} more`),
      problems.length > 0 &&
        notice(
          "warn",
          `${problems[0].agent ?? ""} ${problems[0].detail}`,
          problems.length > 1 && ` (and ${problems.length - 1} more)`,
        ),
    ),
  );
}
