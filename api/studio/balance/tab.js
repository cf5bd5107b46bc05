// Balance: an encounter played over many seeds, and summed up.
import { showRoute } from "../app/router.js";
import { onEdit, usualId } from "../core/library.js";
import { knownIds } from "../editing/documents.js";
import { placeholder } from "../ui/controls.js";
import { attempt, h } from "../ui/dom.js";
import { Bench } from "./bench.js";
import { resultsView } from "./results_view.js";
import { setupView } from "./setup_view.js";

/** Each keeps its results while another is shown. @type {Map<string, Bench>} */
const benches = new Map();
/** @type {Bench | undefined} */
let bench;
let isShown = false;

/** @param {string} [wanted] */
async function open(wanted) {
  const id = wanted || usualId(knownIds("encounters"), bench?.id);
  bench = id ? (benches.get(id) ?? new Bench(id)) : undefined;
  if (!bench) return;
  benches.set(bench.id, bench);
  showRoute("balance", bench.id);
  await bench.load();
}

onEdit(() => isShown && attempt(() => (bench ? bench.load() : open())));

/** @type {Tab} */
export const tab = {
  enter([id]) {
    isShown = true;
    return attempt(() => open(id));
  },
  leave() {
    isShown = false;
  },
  view() {
    if (!bench)
      return placeholder("group", "No encounters yet", h("p", null, "Make one under World, and then balance it here."));
    return [setupView(bench), resultsView(bench)];
  },
  onKey(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) attempt(() => bench?.run());
  },
};
