// The tiles of headline figures at the top of the results.
import { pluralize } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isWorthShowing, meanOf } from "./statistics.js";
import { amount, changeView, percent, points, seconds } from "./widgets.js";

/**
 * @typedef {import("./statistics.js").RunFigures} RunFigures
 * @typedef {{value?: number, detail: string}} Figure
 */

/** @param {RunFigures[]} runs @returns {Figure} */
function deathRate(runs) {
  const count = runs.filter((run) => run.playerDeath !== undefined).length;
  return { value: (100 * count) / runs.length, detail: `in ${amount(count)} of ${pluralize(runs.length, "run")}` };
}

/**
 * Returns a function that averages one figure over the runs that have it.
 * @param {keyof RunFigures} key @param {(number: number) => string} format
 */
function meanFigure(key, format) {
  /** @param {RunFigures[]} runs @returns {Figure} */
  return (runs) => {
    const values = runs.flatMap((run) => run[key] ?? []);
    if (values.length === 0) return { detail: "in any run" };
    const [min, max] = [Math.min(...values), Math.max(...values)];
    const isConstant = amount(min) === amount(max);
    const among =
      values.length < runs.length ? `in ${pluralize(values.length, "run")}` : isConstant ? "in every run" : "";
    return {
      value: meanOf(values),
      detail: [!isConstant && `${amount(min)} to ${format(max)}`, among].filter(Boolean).join(", "),
    };
  };
}

/** @param {import("./statistics.js").CurveKey} key @returns {(runs: RunFigures[]) => Figure} */
const damageFigure = (key) => (runs) => {
  const { value, detail } = meanFigure(key, amount)(runs);
  return { value, detail: `by monsters, ${detail}` };
};

/** @type {{key?: keyof RunFigures, label: string, hint: string, format: (number: number) => string, read: (runs: RunFigures[]) => Figure}[]} */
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
    read: meanFigure("sighting", seconds),
  },
  {
    label: "Time to kill",
    hint: "The mean time until a monster took someone's last HP",
    format: seconds,
    read: meanFigure("kill", seconds),
  },
  {
    label: "Damage dealt",
    hint: "The mean damage that all the monsters dealt in a run",
    format: amount,
    read: damageFigure("dealt"),
  },
  {
    label: "Damage taken",
    hint: "The mean damage that all the monsters took in a run",
    format: amount,
    read: damageFigure("taken"),
  },
  {
    key: "healed",
    label: "Healing",
    hint: "The mean HP that all the monsters healed in a run",
    format: amount,
    read: damageFigure("healed"),
  },
  {
    key: "summoned",
    label: "Summoned",
    hint: "The mean number of agents that were summoned in a run",
    format: amount,
    read: meanFigure("summoned", amount),
  },
];

/** @param {import("./statistics.js").Statistics} stats @param {RunFigures[]} [baseline] */
export function figuresView({ runs, hasPlayer }, baseline) {
  const both = [...runs, ...(baseline ?? [])];
  const shown = FIGURES.filter(({ key, read }) => (hasPlayer || read !== deathRate) && isWorthShowing(both, key));
  const tiles = shown.map(({ label, hint, format, read }) => {
    const [{ value, detail }, before] = [read(runs), baseline && read(baseline).value];
    const change =
      value !== undefined && before !== undefined
        ? changeView(value - before, format === percent ? points : format)
        : baseline &&
          value !== before &&
          h("span.balance-change", `was ${before === undefined ? "never" : format(before)}`);
    const headline = h(
      "strong",
      { class: { muted: value === undefined } },
      value === undefined ? "Never" : format(value),
    );
    const rows = [h("dt.overline", label), h("dd.row", headline, change), h("dd.muted", detail)];
    return h("div.balance-figure", { title: hint }, rows);
  });
  return h("dl.balance-figures", { key: "figures", class: { many: tiles.length > 5 } }, tiles);
}
