// The sidebar with the form of a simulation's settings.
import { navigate } from "../app/router.js";
import { knownIds } from "../editing/documents.js";
import { draftOf } from "../editing/drafts.js";
import { button, checkbox, iconButton, section, select, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { playersOf, SETTINGS, validateSetup, TOUR } from "./setup.js";
import { runButton } from "./widgets.js";

/**
 * @typedef {import("./experiment.js").Experiment} Experiment
 * @typedef {import("./inputs.js").Inputs} Inputs
 * @typedef {import("./setup.js").Setup} Setup
 * @typedef {import("./setup.js").Setting} Setting
 */

/** The text typed into each field, so that a redraw does not turn "1." into "1". @type {Map<Setting, string>} */
const typed = new Map();

/** @param {string} text */
const numberIn = (text) => (text.trim() === "" ? NaN : Number(text));

/** @param {Setup} setup @param {Setting} name @param {string | undefined} error */
function settingField(setup, name, error) {
  const [{ label, unit }, text] = [SETTINGS[name], typed.get(name) ?? ""];
  const set = (/** @type {string} */ value) => {
    typed.set(name, value);
    setup[name] = numberIn(value);
  };
  const shown = Object.is(numberIn(text), setup[name]) ? text : String(setup[name]);
  const input = textInput(label, shown, set, { "aria-invalid": Boolean(error), inputmode: "decimal" });
  return h(
    "label.balance-field",
    { key: name },
    label,
    input,
    h("span.balance-unit", unit),
    error && h("p.fault", { role: "alert" }, error),
  );
}

/** @param {Setup} setup @param {Inputs} inputs @param {(name: Setting) => View} field */
function playerSection(setup, inputs, field) {
  const targets = playersOf(inputs);
  if (targets.length === 0)
    return section(
      "Player",
      null,
      h("p.muted", "This encounter has no target, so the monsters are left to themselves."),
    );
  const own = inputs.documents.filter(({ kind }) => kind === "paths").map(({ id }) => id);
  const paths = [...new Set([...own, ...knownIds("paths"), setup.path])].filter((id) => id && id !== TOUR);
  const ways = [
    { value: "", label: "Stands still" },
    { value: TOUR, label: "Visits each enemy group" },
    ...paths.map((id) => ({ value: id, label: `Walks ${id}` })),
  ];
  return section(
    targets.length > 1 ? `Each of ${targets.length} players` : "Player",
    null,
    select("Movement", ways, setup.path, (path) => (setup.path = path)),
    setup.path && field("speed"),
    checkbox("Strikes back", setup.strikes, (isOn) => (setup.strikes = isOn)),
    setup.strikes && [field("damage"), field("range"), field("interval")],
    targets.some((target) => target?.hp == null) && h("p.muted", "A target with no hp never dies."),
  );
}

/** @param {Experiment} experiment @param {Inputs} inputs @param {Setup} setup */
function draftsSection(experiment, inputs, setup) {
  const drafts = new Set([...inputs.documents.map(({ kind, id }) => draftOf(kind, id)), draftOf("paths", setup.path)]);
  const ids = [...drafts].flatMap((draft) => (draft?.isChanged ? draft.id : []));
  const toggle = (/** @type {boolean} */ isOn) => {
    experiment.usesDrafts = isOn;
    return experiment.load();
  };
  const box = checkbox("Try unsaved changes", experiment.usesDrafts, toggle);
  return ids.length > 0 && section("Drafts", null, box, h("p.muted", `To ${ids.join(", ")}.`));
}

/** @param {Experiment} experiment @param {Inputs} inputs @param {Setup} setup */
function settings(experiment, inputs, setup) {
  const errors = validateSetup(setup, inputs);
  const field = (/** @type {Setting} */ name) => settingField(setup, name, errors.get(name));
  const reset = iconButton("restart", "Reset to the suggested setup", () => experiment.resetSetup());
  return [
    section("Runs", reset, field("seeds"), field("duration")),
    playerSection(setup, inputs, field),
    draftsSection(experiment, inputs, setup),
  ];
}

/** @param {Experiment} experiment */
export function setupView(experiment) {
  const { id, inputs, setup } = experiment;
  const description = inputs?.encounter.description;
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    event.key === "Enter" && event.target instanceof HTMLInputElement && experiment.run();
  return h(
    "aside.sidebar.balance-setup",
    { "aria-label": "Setup", onkeydown },
    h(
      "div.scroll",
      section(
        "Encounter",
        null,
        select("Encounter", [...new Set([...knownIds("encounters"), id])], id, (other) => navigate("balance", other)),
        typeof description === "string" && h("p.muted", description),
      ),
      inputs && setup && settings(experiment, inputs, setup),
    ),
    h(
      "footer",
      experiment.progress
        ? button("Cancel", () => experiment.cancel(), { icon: "close" })
        : runButton(experiment, "Run", "Ctrl+Enter"),
    ),
  );
}
