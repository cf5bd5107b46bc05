// The sortable table of runs, and the list of problems that the runs reported.
import { linkTo } from "../app/router.js";
import { badge, iconButton, pluralize } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isWorthShowing } from "./statistics.js";
import { amount, card, seconds } from "./widgets.js";

/**
 * @typedef {import("./statistics.js").RunFigures} RunFigures @typedef {import("./statistics.js").Statistics} Statistics
 */

const PAGE_SIZE = 10;
const MAX_PROBLEMS = 10;

/** @param {number | undefined} time */
const timeView = (time) => (time === undefined ? h("span.muted", "never") : seconds(time));

/** @param {string} encounter @param {number} seed */
function seedLink(encounter, seed) {
  const label = `Play seed ${seed}`;
  return h(
    "a.balance-seed",
    { href: linkTo("play", encounter, String(seed)), "aria-label": label, title: label },
    icon("play"),
    seed,
  );
}

/** @type {{key: keyof RunFigures, label: string, view: (run: RunFigures, encounter: string) => Content}[]} */
const COLUMNS = [
  { key: "seed", label: "Seed", view: (run, encounter) => seedLink(encounter, run.seed) },
  {
    key: "playerDeath",
    label: "Player",
    view: ({ playerDeath }) => (playerDeath === undefined ? badge("Survived", "good") : badge("Died", "bad")),
  },
  { key: "sighting", label: "First sighting", view: (run) => timeView(run.sighting) },
  { key: "kill", label: "Time to kill", view: (run) => timeView(run.kill) },
  { key: "dealt", label: "Damage dealt", view: (run) => amount(run.dealt) },
  { key: "taken", label: "Damage taken", view: (run) => amount(run.taken) },
  { key: "healed", label: "Healing", view: (run) => amount(run.healed) },
  { key: "summoned", label: "Summoned", view: (run) => amount(run.summoned) },
  { key: "deaths", label: "Monsters killed", view: (run) => amount(run.deaths) },
];

let order = { key: /** @type {keyof RunFigures} */ ("seed"), sign: 1 };
/** @type {{runs?: RunFigures[], order?: typeof order, sorted: RunFigures[], page: number}} */
let shown = { sorted: [], page: 0 };

/** An event that never happened sorts after every time. @param {RunFigures} a @param {RunFigures} b */
const compare = (a, b) => order.sign * ((a[order.key] ?? Number.MAX_VALUE) - (b[order.key] ?? Number.MAX_VALUE));

/** @param {(typeof COLUMNS)[number]} column */
function heading({ key, label }) {
  const isSorted = order.key === key;
  const onclick = () => (order = { key, sign: isSorted ? -order.sign : 1 });
  return h(
    "th",
    { scope: "col", "aria-sort": isSorted ? (order.sign > 0 ? "ascending" : "descending") : undefined },
    h("button.balance-sort", { type: "button", onclick }, label, isSorted && icon(order.sign > 0 ? "up" : "down")),
  );
}

/** @param {string} encounter @param {Statistics} stats */
export function runsTable(encounter, { runs, hasPlayer }) {
  const columns = COLUMNS.filter(({ key }) => (hasPlayer || key !== "playerDeath") && isWorthShowing(runs, key));
  if (shown.runs !== runs || shown.order !== order) shown = { runs, order, sorted: runs.toSorted(compare), page: 0 };
  const [from, end] = [shown.page * PAGE_SIZE, Math.min((shown.page + 1) * PAGE_SIZE, runs.length)];
  const cellsOf = (/** @type {RunFigures} */ run) => columns.map(({ view }) => h("td", view(run, encounter)));
  const rows = shown.sorted.slice(from, end).map((run) => h("tr", cellsOf(run)));
  const pager = runs.length > PAGE_SIZE && [
    h("span.muted", `${amount(from + 1)}–${amount(end)} of ${amount(runs.length)}`),
    iconButton("left", "Previous page", () => shown.page--, { disabled: from === 0 }),
    iconButton("right", "Next page", () => shown.page++, { disabled: end === runs.length }),
  ];
  const parts = [h("thead", h("tr", columns.map(heading))), h("tbody", rows)];
  return card(
    "Runs",
    pager,
    h("table.table.balance-table.balance-runs", { class: { "with-player": hasPlayer } }, parts),
  );
}

/** @param {string} encounter @param {Statistics} stats */
export function problemsView(encounter, { problemStats, runs }) {
  const items = [...problemStats.values()].slice(0, MAX_PROBLEMS).map((problem) => {
    const { code, agent, detail, time, seed } = problem;
    const when = `in ${amount(problem.runs)} of ${pluralize(runs.length, "run")}, first at ${seconds(time)} of seed`;
    const what = h("span.grow", agent && `${agent}: `, detail);
    return h("div.row", badge(code, "warn"), what, h("span.muted", when), seedLink(encounter, seed));
  });
  const rest =
    problemStats.size > MAX_PROBLEMS && h("p.muted", `And ${amount(problemStats.size - MAX_PROBLEMS)} more.`);
  return items.length > 0 && card("Problems", null, items, rest);
}
