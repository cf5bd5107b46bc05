// The chart and table of damage over time: the mean of the runs, inside a band from the 10th to the 90th percentile.
import { FONT, PALETTE, withAlpha } from "../canvas/palette.js";
import { segments } from "../ui/controls.js";
import { embed, h } from "../ui/dom.js";
import { isWorthShowing, TIME_BUCKETS } from "./statistics.js";
import { amount, card, seconds } from "./widgets.js";

/**
 * @typedef {import("./simulation.js").Results} Results
 * @typedef {import("./statistics.js").CurveKey} CurveKey
 * @typedef {import("chart.js").ChartDataset<"line", Point[]>} Dataset
 */

/** @type {{key: CurveKey, title: string, label: string, colour: string}[]} */
const CURVES = [
  { key: "dealt", title: "Dealt", label: "Dealt by monsters", colour: PALETTE.enemy },
  { key: "taken", title: "Taken", label: "Taken by monsters", colour: PALETTE.player },
  { key: "healed", title: "Healed", label: "Healed by monsters", colour: PALETTE.good },
];
const FORMS = [
  { value: false, label: "Chart" },
  { value: true, label: "Table" },
];
const BUCKETS_PER_ROW = 12;

const canvas = Object.assign(document.createElement("canvas"), { role: "img" });
const container = document.createElement("div");
container.append(canvas);
/** @type {ReturnType<typeof createChart> | undefined} */
let chart;
/** @type {(Results | undefined)[]} */
let plotted = [];
let isTable = false;

/** @param {Results} results */
const curvesOf = ({ stats }) => CURVES.filter(({ key }) => isWorthShowing(stats.runs, key));

/** @param {Results} results @param {number} bucket */
const timeAt = ({ stats }, bucket) => (stats.duration * bucket) / TIME_BUCKETS;

/**
 * @param {Results} results @param {Results} [baseline]
 * @returns {Dataset[]} only the datasets with a label show in the tooltip
 */
function datasetsOf(results, baseline) {
  /** @param {Results} source @param {number[]} values */
  const points = (source, values) => values.map((y, bucket) => ({ x: timeAt(source, bucket), y }));
  return curvesOf(results).flatMap(({ key, label, colour }) => {
    const { mean, low, high } = results.curves[key];
    const line = { borderColor: colour, backgroundColor: colour };
    const edge = { borderWidth: 0, pointHoverRadius: 0, backgroundColor: withAlpha(colour, 0.14) };
    const dashed = { ...line, label: "Baseline", borderWidth: 1.2, borderDash: [4, 4] };
    return [
      { ...line, label, data: points(results, mean), borderWidth: 2 },
      { ...edge, data: points(results, low) },
      { ...edge, data: points(results, high), fill: "-1" },
      ...(baseline ? [{ ...dashed, data: points(baseline, baseline.curves[key].mean) }] : []),
    ];
  });
}

/** @param {Dataset[]} datasets */
function createChart(datasets) {
  Object.assign(Chart.defaults.font, { family: FONT, size: 11 });
  Chart.defaults.color = PALETTE.muted;
  const grid = { color: PALETTE.grid, drawBorder: false, drawTicks: false };
  return new Chart(canvas, {
    type: "line",
    data: { datasets },
    options: {
      animation: false,
      maintainAspectRatio: false,
      locale: "en",
      elements: { point: { radius: 0 } },
      interaction: { mode: "nearest", axis: "x", intersect: false },
      scales: {
        x: {
          type: "linear",
          bounds: "data",
          grid,
          ticks: { padding: 8, maxTicksLimit: 8, callback: (time) => seconds(Number(time)) },
        },
        y: { beginAtZero: true, suggestedMax: 10, grid, ticks: { padding: 8, maxTicksLimit: 6 } },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          backgroundColor: PALETTE.ink,
          padding: 10,
          boxPadding: 4,
          usePointStyle: true,
          filter: ({ dataset }) => Boolean(dataset.label),
          callbacks: {
            title: ([item]) => item && `By ${seconds(item.parsed.x)}`,
            label: ({ dataset, parsed }) => `${dataset.label}: ${amount(parsed.y)}`,
          },
        },
      },
    },
  });
}

/** @param {Results} results @param {Results} [baseline] */
function plot(results, baseline) {
  if (!container.isConnected || (plotted[0] === results && plotted[1] === baseline)) return;
  plotted = [results, baseline];
  const ends = curvesOf(results).map(({ key, label }) => `${label}: ${amount(results.curves[key].mean[TIME_BUCKETS])}`);
  canvas.ariaLabel = `Mean damage by ${seconds(results.stats.duration)}. ${ends.join(". ")}. The table has the rest.`;
  // The chart is recreated, since an open tooltip would keep references to the old datasets.
  chart?.destroy();
  chart = createChart(datasetsOf(results, baseline));
}

/** @param {Results} results @param {Results} [baseline] */
function chartView(results, baseline) {
  plot(results, baseline);
  return [
    embed("div.balance-plot", "plot", container, () => plot(results, baseline)),
    h(
      "div.balance-legend",
      curvesOf(results).map(({ label, colour }) => h("span", h("i", { style: { color: colour } }), label)),
      h("span", h("i.band"), "8 runs in 10"),
      baseline && h("span", h("i.dashed"), "Baseline"),
    ),
  ];
}

/** @param {Results} results @param {Results} [baseline] */
function tableView(results, baseline) {
  /** @param {Results} other @param {CurveKey} key @param {number} bucket */
  const meanThen = (other, key, bucket) =>
    other.curves[key].mean[Math.round((bucket * results.stats.duration) / other.stats.duration)];
  const rows = Array.from({ length: TIME_BUCKETS / BUCKETS_PER_ROW }, (_, row) => {
    const bucket = (row + 1) * BUCKETS_PER_ROW;
    const cells = curvesOf(results).map(({ key }) => {
      const [{ mean, low, high }, old] = [results.curves[key], baseline && meanThen(baseline, key, bucket)];
      return [
        h("td", amount(mean[bucket])),
        h("td.muted", `${amount(low[bucket])}–${amount(high[bucket])}`),
        baseline && h("td.muted", old === undefined ? "–" : amount(old)),
      ];
    });
    return h("tr", h("th", { scope: "row" }, seconds(timeAt(results, bucket))), cells);
  });
  const titles = curvesOf(results).flatMap(({ title }) => [title, "8 in 10", ...(baseline ? ["Baseline"] : [])]);
  const headings = ["By", ...titles].map((title) => h("th", { scope: "col" }, title));
  const props = { "aria-label": "Mean damage so far" };
  return h("table.table.balance-table", props, h("thead", h("tr", headings)), h("tbody", rows));
}

/** @param {Results} results @param {Results} [baseline] */
export function damageChart(results, baseline) {
  const forms = segments("Form", FORMS, isTable, (value) => (isTable = value));
  return card("Damage over time", forms, (isTable ? tableView : chartView)(results, baseline));
}
