// Runs a simulation in batches of seeds. The batch size adapts, to stay within the service's limits and report
// progress.
import { clamp } from "../canvas/geometry.js";
import { Problem, requestJson } from "../core/api.js";
import { refresh } from "../core/catalog.js";
import { keysOf } from "../core/json.js";
import { draftOf } from "../editing/drafts.js";
import { changedSince, loadVersion } from "./inputs.js";
import { MAX_WORK, scriptsOf, TICK_SECONDS, TOUR, workOfRun } from "./setup.js";
import { curveOf, Statistics } from "./statistics.js";

const BATCH_MILLISECONDS = 400;
const MAX_GROWTH = 8;

/**
 * @typedef {import("./inputs.js").DocumentVersion} DocumentVersion
 * @typedef {import("./setup.js").Setup} Setup
 * @typedef {object} Results
 * @property {Setup} setup
 * @property {DocumentVersion[]} documents
 * @property {Statistics} stats
 * @property {Record<import("./statistics.js").CurveKey, import("./statistics.js").Curve>} curves
 * @property {Date} time
 * @property {string} [stop] why the simulation stopped before its last seed
 */

/** @param {DocumentVersion[]} documents */
function draftsOf(documents) {
  /** @type {Record<string, {id: string, document: Json}[]>} */
  const drafts = {};
  for (const { kind, id, value } of documents.filter(({ isDraft }) => isDraft)) {
    if (draftOf(kind, id)?.isBroken) throw new Problem(400, `Your draft of ${id} is not valid JSON.`);
    (drafts[kind] ??= []).push({ id, document: value });
  }
  return drafts;
}

/**
 * Rewrites a refusal to name each draft by its id, since the service's pointer gives only its index.
 * @param {unknown} error @param {ReturnType<typeof draftsOf>} drafts
 */
function withDraftIds(error, drafts) {
  if (!(error instanceof Problem)) return error;
  const details = error.errors.slice(0, 3).map(({ pointer, detail }) => {
    const [field, kind, index] = keysOf(pointer ?? "");
    const draft = field === "drafts" && drafts[kind]?.[Number(index)];
    return draft ? `In your draft of ${draft.id}: ${detail}` : detail;
  });
  return new Problem(error.status, details.join("\n"));
}

/**
 * Runs the simulation. If it is cancelled or fails part of the way through, it returns the runs that finished.
 * @param {import("./inputs.js").Inputs} inputs @param {Setup} setup
 * @param {{usesDrafts: boolean, signal: AbortSignal, onProgress: (seeds: number) => void}} options
 * @returns {Promise<Results>}
 */
export async function simulate(inputs, setup, { usesDrafts, signal, onProgress }) {
  const isListed =
    ["", TOUR].includes(setup.path) || inputs.documents.some(({ kind, id }) => kind === "paths" && id === setup.path);
  const documents = isListed
    ? inputs.documents
    : [...inputs.documents, await loadVersion("paths", setup.path, usesDrafts)];
  const drafts = draftsOf(documents);
  const body = {
    encounter: inputs.id,
    duration: setup.duration,
    dt: TICK_SECONDS,
    scripts: scriptsOf(setup, inputs),
    drafts,
  };
  const largestBatch = Math.floor(MAX_WORK / workOfRun(inputs, setup.duration));
  const [stats, stored] = [new Statistics(), documents.filter(({ isDraft }) => !isDraft)];
  let size = 1;
  let revision;
  let stop;
  try {
    while (stats.runs.length < setup.seeds) {
      const [done, start] = [stats.runs.length, performance.now()];
      const seeds = Array.from({ length: Math.min(size, setup.seeds - done) }, (_, i) => done + i + 1);
      const response = await requestJson("POST", "v1/simulate", { body: { ...body, seeds }, signal });
      const growth = Math.min(BATCH_MILLISECONDS / (performance.now() - start), MAX_GROWTH);
      size = clamp(Math.floor(size * growth), 1, largestBatch);
      // Runs from before and after an edit must not be averaged together.
      if (response.revision !== revision) {
        await refresh();
        const [edited] = changedSince(stored, false);
        if (edited) throw new Problem(409, `Someone changed ${edited} while it was being played.`);
      }
      revision = response.revision;
      stats.add(response);
      onProgress(stats.runs.length);
    }
  } catch (error) {
    if (stats.runs.length === 0 || !(signal.aborted || error instanceof Problem)) throw withDraftIds(error, drafts);
    stop = signal.aborted ? "You cancelled the rest." : /** @type {Problem} */ (error).message;
  }
  const { dealt, taken, healed } = stats.totals;
  const curves = { dealt: curveOf(dealt), taken: curveOf(taken), healed: curveOf(healed) };
  return { setup, documents, stats, curves, time: new Date(), stop };
}
