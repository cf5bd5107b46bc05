// The chart of time in each state. Its bars lie in a table, so a screen reader needs no other version.
import { SERIES } from "../canvas/palette.js";
import { badge, pluralize } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { statesStrip } from "./states_strip.js";
import { card, changeView, percent, points, seconds } from "./widgets.js";

/** @typedef {import("./statistics.js").Statistics} Statistics */

/**
 * Returns each state's mean seconds, and its percentage of the whole time.
 * @param {Statistics | undefined} stats @param {string} key
 */
function timesOf(stats, key) {
  const group = stats?.groups.get(key);
  const states = [...(group?.seconds ?? [])];
  const total = states.reduce((sum, [, time]) => sum + time, 0);
  return new Map(
    states.map(([state, time]) => [state, { time: time / (group?.count ?? 1), fraction: (100 * time) / total }]),
  );
}

/**
 * @param {string} key @param {import("./statistics.js").MonsterStats} group @param {Statistics} stats
 * @param {Statistics} [baseline]
 */
function groupView(key, group, stats, baseline) {
  const { monster, team, count } = group;
  const [now, before] = [timesOf(stats, key), timesOf(baseline, key)];
  // Colours are assigned in order of name, so that a state keeps its colour when its rank changes.
  const names = [...new Set([...now.keys(), ...before.keys()])].sort();
  const colourOf = (/** @type {string} */ state) =>
    state === "dead" ? "var(--edge)" : SERIES[names.filter((name) => name !== "dead").indexOf(state) % SERIES.length];
  const shareOf = (/** @type {string} */ state) => now.get(state)?.fraction ?? 0;
  const ranked = names.toSorted((a, b) => shareOf(b) - shareOf(a));
  const rows = ranked.map((state) => {
    const old = before.get(state)?.fraction ?? 0;
    const bar = h(
      "div.balance-bar",
      h("span", { style: { width: `${shareOf(state)}%`, background: colourOf(state) } }),
      before.size > 0 && h("i", { style: { left: `${old}%` }, title: `Baseline: ${percent(old)}` }),
    );
    return h(
      "tr",
      h("th.clip", { scope: "row", title: state }, state),
      h("td", bar),
      h("td.muted", seconds(now.get(state)?.time ?? 0)),
      h("td", percent(shareOf(state))),
      before.size > 0 && h("td", changeView(shareOf(state) - old, points)),
    );
  });
  const layers = ranked.toReversed().map((state) => ({ state, colour: colourOf(state) }));
  const isShared = [...stats.groups.values()].some((other) => other.team !== team);
  return [
    h(
      "h3.row",
      h("span.clip", monster),
      isShared && badge(team),
      h("span.muted", pluralize(Number((count / stats.runs.length).toFixed(1)), "agent")),
    ),
    statesStrip(group, stats, layers),
    h("table.balance-states", { "aria-label": `States of ${monster}` }, h("tbody", rows)),
  ];
}

/** @param {Statistics} stats @param {Statistics} [baseline] */
export function statesChart(stats, baseline) {
  const groups = [...stats.groups].map(([key, group]) => groupView(key, group, stats, baseline));
  return card(
    "Time in each state",
    h("span.muted", "Mean for one agent"),
    h("div.balance-monsters", groups.length > 0 ? groups : h("p.muted", "This encounter has no monsters.")),
  );
}
