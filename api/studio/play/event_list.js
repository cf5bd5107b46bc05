// The panel that lists the match's events.
import { rounded, section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { session } from "./session.js";

/** @typedef {import("./recording.js").LoggedEvent} LoggedEvent */

const MAX_LISTED = 40;

/** @param {TickEvent} event @returns {string | undefined} */
function describe({ type, target, name, amount }) {
  /** @type {Partial<Record<TickEvent["type"], string>>} */
  const texts = {
    spotted: `spotted ${target}`,
    lost: `lost ${target}`,
    skill: `began ${name}`,
    fire: `fired ${name}`,
    damage: `hit ${target} for ${rounded(amount ?? 0, 1)}`,
    heal: `healed ${target} for ${rounded(amount ?? 0, 1)}`,
    spawn: `summoned ${target}`,
    died: "died",
    respawn: "respawned",
    open_door: `asked to open ${name}`,
    custom: `emitted ${name}`,
  };
  return texts[type];
}

/** Sums the HP of an effect, which come tick after tick, into one event. @param {LoggedEvent[]} events */
function summed(events) {
  /** @type {Map<string, {sum: LoggedEvent, tick: number}>} */
  const runs = new Map();
  return events.flatMap((event) => {
    const { type, source, target, name, projectile, tick, amount = 0 } = event;
    if ((type !== "damage" && type !== "heal") || projectile) return event;
    const key = `${type} ${source} ${target} ${name}`;
    const run = runs.get(key);
    const sum = run?.tick === tick - 1 ? run.sum : { ...event, amount: 0 };
    sum.amount = (sum.amount ?? 0) + amount;
    runs.set(key, { sum, tick });
    return sum === run?.sum ? [] : sum;
  });
}

/** The events up to the shown tick; with an agent selected, only its own. @param {import("./match.js").Match} match */
export function eventsView(match) {
  const { selected } = session;
  const isListed = (/** @type {LoggedEvent} */ event) =>
    event.tick <= match.frame.state.tick &&
    !["impact", "despawn"].includes(event.type) &&
    (!selected || event.source === selected || event.target === selected);
  const events = summed(match.recording.log.filter(isListed)).slice(-MAX_LISTED).reverse();
  const rows = events.map((event) => {
    const onclick = () => {
      match.seek(event.tick);
      if (match.scene.agents.some(({ id }) => id === event.source)) session.selected = event.source;
    };
    return h(
      "button.item.event",
      { key: event.serial, type: "button", class: event.type, title: "Go back to this tick", onclick },
      h("code.muted", event.time.toFixed(1)),
      h("span.clip", event.source, " ", h("span", describe(event))),
    );
  });
  return h(
    "div.scroll.events",
    { key: "events" },
    section("Events", null, rows.length > 0 ? h("div.items", rows) : h("p.muted", "None yet.")),
  );
}
