// The headline figures.
import { counted } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { amount, changeView, percent, points, seconds } from "./parts.js";
import { meanOf } from "./tally.js";

/**
 * @typedef {import("./tally.js").Run} Run
 * @typedef {{value?: number, detail: string}} Reading
 */

/** @param {Run[]} runs @returns {Reading} */
function deathRate(runs) {
  const count = runs.filter((run) => run.playerDeath !== undefined).length;
  return { value: (100 * count) / runs.length, detail: `in ${amount(count)} of ${counted(runs.length, "run")}` };
}

/** Over the runs in which it happened. @param {keyof Run} key @param {(number: number) => string} format */
function meanReading(key, format) {
  /** @param {Run[]} runs @returns {Reading} */
  return (runs) => {
    const values = runs.flatMap((run) => run[key] ?? []);
    if (values.length === 0) return { detail: "in any run" };
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const isEven = amount(least) === amount(most);
    const among = values.length < runs.length ? `in ${counted(values.length, "run")}` : isEven ? "in every run" : "";
    return {
      value: meanOf(values),
      detail: [!isEven && `${amount(least)} to ${format(most)}`, among].filter(Boolean).join(", "),
    };
  };
}

/** @param {"dealt" | "taken"} key @returns {(runs: Run[]) => Reading} */
const damageReading = (key) => (runs) => {
  const { value, detail } = meanReading(key, amount)(runs);
  return { value, detail: `by monsters, ${detail}` };
};

const FIGURES = [
  {
    label: "Player died",
    hint: "The share of runs in which a target lost its last HP",
    format: percent,
    read: deathRate,
  },
  {
    label: "First sighting",
    hint: "The mean time until a monster took a target",
    format: seconds,
    read: meanReading("sighting", seconds),
  },
  {
    label: "Time to kill",
    hint: "The mean time until a monster took someone's last HP",
    format: seconds,
    read: meanReading("kill", seconds),
  },
  {
    label: "Damage dealt",
    hint: "The mean damage that all the monsters dealt in a run",
    format: amount,
    read: damageReading("dealt"),
  },
  {
    label: "Damage taken",
    hint: "The mean damage that all the monsters took in a run",
    format: amount,
    read: damageReading("taken"),
  },
];

/** @param {import("./tally.js").Tally} tally @param {Run[]} [baseline] */
export function figuresView({ runs, hasPlayer }, baseline) {
  const tiles = FIGURES.filter(({ read }) => hasPlayer || read !== deathRate).map(({ label, hint, format, read }) => {
    const [{ value, detail }, before] = [read(runs), baseline && read(baseline).value];
    const change =
      value !== undefined && before !== undefined
        ? changeView(value - before, format === percent ? points : format)
        : baseline &&
          value !== before &&
          h("span.balance-change", null, `was ${before === undefined ? "never" : format(before)}`);
    return h(
      "div.balance-figure",
      { title: hint },
      h("dt", null, label),
      h(
        "dd.row",
        null,
        h("strong", { class: { muted: value === undefined } }, value === undefined ? "Never" : format(value)),
        change,
      ),
      h("dd.muted", null, detail),
    );
  });
  return h("dl.balance-figures", { key: "figures" }, tiles);
}
