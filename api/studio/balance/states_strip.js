// A stacked column chart of the share of a monster's agents in each state, from the start of a run to its end.
import { h } from "../ui/dom.js";
import { meanOf, TIME_BUCKETS } from "./statistics.js";
import { percent, seconds } from "./widgets.js";

// Columns are wide enough to average out a state that comes and goes each second.
const COLUMNS = 30;
const COLUMN_WIDTH = 0.88;

/**
 * Returns the mean number of agents in a state for each column, by a prefix sum of the deltas.
 * @param {Int32Array | undefined} stateDeltas
 */
function agentCounts(stateDeltas) {
  let agents = 0;
  const counts = Array.from({ length: TIME_BUCKETS }, (_, bucket) => (agents += stateDeltas?.[bucket] ?? 0));
  const bucketsPerColumn = TIME_BUCKETS / COLUMNS;
  return Array.from({ length: COLUMNS }, (_, column) =>
    meanOf(counts.slice(column * bucketsPerColumn, (column + 1) * bucketsPerColumn)),
  );
}

/**
 * @param {import("./statistics.js").MonsterStats} group @param {import("./statistics.js").Statistics} stats
 * @param {{state: string, colour: string}[]} layers in order from the bottom up
 */
export function statesStrip({ count, stateDeltas }, { duration }, layers) {
  const tops = Array.from({ length: COLUMNS }, () => 100);
  const areas = layers.flatMap(({ state, colour }) => {
    const fractions = agentCounts(stateDeltas.get(state)).map((agents) => (100 * agents) / count);
    const boxes = fractions.map((fraction, x) => `M${x} ${(tops[x] -= fraction)}h${COLUMN_WIDTH}v${fraction}H${x}z`);
    const max = Math.max(...fractions);
    const text = `${state}: at most ${percent(max)}, from ${seconds((duration * fractions.indexOf(max)) / COLUMNS)}`;
    return max > 0 ? { text, colour, outline: boxes.join("") } : [];
  });
  const label = `States over time. ${areas.map(({ text }) => text).join(". ")}.`;
  const viewBox = `0 0 ${COLUMNS - 1 + COLUMN_WIDTH} 100`;
  const paths = areas.map(({ text, colour, outline }) =>
    h("path", { d: outline, style: { fill: colour } }, h("title", text)),
  );
  const chart = h("svg", { viewBox, preserveAspectRatio: "none", role: "img", "aria-label": label }, paths);
  const ticks = [0, 0.5, 1].map((fraction) => h("span", seconds(fraction * duration)));
  return h("div.balance-strip", chart, h("div.row", { "aria-hidden": true }, ticks));
}
