// When each state happens: the share of a monster's agents in it, stacked, from the start of a run to its end.
import { h } from "../ui/dom.js";
import { percent, seconds } from "./parts.js";
import { meanOf, STEPS } from "./tally.js";

// Few enough that a state which comes and goes each second reads as a share, not as flicker.
const COLUMNS = 30;
const COLUMN_WIDTH = 0.88;

/** How many agents are in a state, in each column. @param {Int32Array | undefined} arrivals */
function crowdsOf(arrivals) {
  let agents = 0;
  const counts = Array.from({ length: STEPS }, (_, step) => (agents += arrivals?.[step] ?? 0));
  const steps = STEPS / COLUMNS;
  return Array.from({ length: COLUMNS }, (_, column) => meanOf(counts.slice(column * steps, (column + 1) * steps)));
}

/**
 * @param {import("./tally.js").Breed} breed @param {import("./tally.js").Tally} tally
 * @param {{state: string, colour: string}[]} layers from the bottom up
 */
export function statesStrip({ count, arrivals }, { runs, duration }, layers) {
  const tops = Array.from({ length: COLUMNS }, () => 100);
  const areas = layers.flatMap(({ state, colour }) => {
    const shares = crowdsOf(arrivals.get(state)).map((crowd) => (100 * crowd) / (count * runs.length));
    const boxes = shares.map((share, x) => `M${x} ${(tops[x] -= share)}h${COLUMN_WIDTH}v${share}H${x}z`);
    const most = Math.max(...shares);
    const text = `${state}: at most ${percent(most)}, from ${seconds((duration * shares.indexOf(most)) / COLUMNS)}`;
    return most > 0 ? { text, colour, outline: boxes.join("") } : [];
  });
  const label = `States over time. ${areas.map(({ text }) => text).join(". ")}.`;
  return h(
    "div.balance-strip",
    null,
    h(
      "svg",
      {
        viewBox: `0 0 ${COLUMNS - 1 + COLUMN_WIDTH} 100`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": label,
      },
      areas.map(({ text, colour, outline }) =>
        h("path", { d: outline, style: { fill: colour } }, h("title", null, text)),
      ),
    ),
    h(
      "div.row",
      { "aria-hidden": true },
      [0, 0.5, 1].map((share) => h("span", null, seconds(share * duration))),
    ),
  );
}
