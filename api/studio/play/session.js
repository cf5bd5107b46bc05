// The one match that this page plays, and what the person has chosen to see of it.
import { documentPath, request } from "../core/api.js";
import { onEdit, tryRefresh } from "../core/catalog.js";
import { runAction } from "../ui/dom.js";
import { chooseFile, download } from "../ui/files.js";
import { formatJson } from "../core/json.js";
import { takeWallEdits } from "./building.js";
import { releaseAll } from "./input.js";
import { Explainer } from "./explainer.js";
import { Match } from "./match.js";
import { PickHistory } from "./pick_history.js";
import { parseSnapshot } from "./game.js";

/** @typedef {{encounter: string, seed: number} | {file: string, snapshot: Snapshot}} Source */

export const session = {
  /** @type {Source | undefined} */
  source: undefined,
  /** @type {Match | undefined} */
  match: undefined,
  /** @type {Explainer | undefined} */
  explainer: undefined,
  /** @type {PickHistory | undefined} */
  pickHistory: undefined,
  /** An agent's id. @type {string | undefined} */
  selected: undefined,
  /** The error that kept the source from being played, if any. */
  failure: "",
  /** Whether the mouse places and removes walls, instead of firing. */
  isBuilding: false,
  layers: { sight: true, routes: true, paths: true, states: true, picks: true },
};

/** @param {{encounter: string, seed: number}} source */
async function spawn({ encounter, seed }) {
  const { text } = await request("POST", `${documentPath("encounters", encounter)}/spawn`, { body: { seed } });
  return parseSnapshot(text);
}

/** @param {Source} source */
export async function play(source) {
  Object.assign(session, { source, failure: "" });
  try {
    const snapshot = "file" in source ? source.snapshot : await spawn(source);
    await tryRefresh();
    const match = await Match.begin(snapshot);
    if (session.source !== source) return;
    const { speed = 1, isInvincible = false, light = 1 } = session.match ?? {};
    Object.assign(match, { speed, isInvincible, light, isRunning: "encounter" in source });
    Object.assign(session, {
      match,
      explainer: new Explainer(match),
      pickHistory: new PickHistory(match),
      isBuilding: Boolean(snapshot.obstacles?.length),
    });
    if (!snapshot.agents.some(({ id }) => id === session.selected)) session.selected = undefined;
    releaseAll();
    takeWallEdits();
    // A document may have been edited while the match was loading.
    runAction(() => match.reloadAssets());
  } catch (error) {
    if (session.source === source)
      Object.assign(session, { match: undefined, failure: /** @type {Error} */ (error).message });
  }
}

export function restart() {
  return session.source && play({ ...session.source });
}

export function togglePause() {
  releaseAll();
  if (session.match?.isRunning) session.match.pause();
  else session.match?.resume();
}

/** Downloads the shown tick's snapshot as it was posted, so posting the file gives the same reply. */
export function saveMoment() {
  const { match, source } = session;
  if (!match || !source) return;
  const name = "file" in source ? source.file.replace(/\.json$/i, "") : source.encounter;
  download(
    `${name}-tick-${match.frame.state.tick}.json`,
    `${formatJson(JSON.parse(match.frame.entry.snapshotText))}\n`,
  );
}

/** A file that the service refuses leaves the match as it was. @param {File} file */
export async function loadMoment(file) {
  await request("POST", "v1/tick", { body: file }).catch((error) => {
    throw Object.assign(error, { message: `${file.name}: ${error.message}` });
  });
  await play({ file: file.name, snapshot: parseSnapshot(await file.text()) });
}

/** Returns whether the person chose a file. */
export async function chooseMoment() {
  const file = await chooseFile(".json,application/json");
  if (file) await loadMoment(file);
  return Boolean(file);
}

onEdit(() => runAction(() => session.match?.reloadAssets()));
