// The panel that explains the selected agent: what it senses, and its brain with the running branch highlighted.
import { linkTo } from "../app/router.js";
import { childPointer, isOmitted, asArray } from "../core/json.js";
import { badge, iconButton, notice, pluralize, rounded, section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { effectText, healthBar } from "./hud.js";
import { formatValue, picksView } from "./picks_view.js";
import { activityOf } from "./scene.js";
import { session } from "./session.js";

/** @typedef {import("./scene.js").AgentActor} AgentActor @typedef {import("./explainer.js").Explanation} Explanation */

// In a brain of more nodes than this, branches that took no part in the think are folded. If more nodes than this took
// part, every branch but the running one is folded.
const MAX_UNFOLDED = 40;

/** The folded branches that the person opened, by their links. @type {Set<string>} */
const opened = new Set();

/** @param {Api["TraceStep"]} step */
function stepView({ step, expression, value, values = [], detail, candidate_count: count = 0 }) {
  if (step === "pick") return h("div.why-note", pluralize(count, "candidate"));
  if (expression === undefined) return detail && h("div.why-note", `${step.replace("_", " ")}: ${detail}`);
  const isTruth = typeof value === "boolean";
  const readings = [...new Map(values.map((reading) => [reading.name, reading.value]))].filter(
    ([name]) => name !== expression || !isTruth,
  );
  return h(
    "div.why-test",
    { class: isTruth && (value ? "good" : "bad") },
    h(
      "span.why-verdict",
      { role: "img", "aria-label": isTruth ? String(value) : step },
      isTruth ? icon(value ? "check" : "close") : "=",
    ),
    h(
      "div",
      h("code", isTruth ? expression : `${step} ${expression} = ${formatValue(value)}`),
      detail && h("div.why-detail", detail),
      h(
        "div.why-values",
        readings.map(([name, read]) => h("code", `${name} `, h("b", formatValue(read)))),
      ),
    ),
  );
}

/** @param {Json} node @returns {number} */
const sizeOf = (node) => asArray(node.children).reduce((sum, child) => sum + sizeOf(child), 1);

/** @param {string} link @param {number} count of the nodes below it */
function foldButton(link, count) {
  const onclick = () => opened.delete(link) || opened.add(link);
  const props = { type: "button", "aria-expanded": opened.has(link), onclick };
  return h("button.why-fold", props, icon("chevron"), `${count} below`);
}

/** @param {AgentActor} actor @param {Explanation} explanation */
function brainView({ posted }, { monster, trace, think }) {
  /** The steps of each node. A think may test one condition again, and the last time counts. @type {Map<string, Map<string, Api["TraceStep"]>>} */
  const steps = new Map();
  for (const step of (think?.trace ?? trace).steps)
    steps.set(
      step.node,
      (steps.get(step.node) ?? new Map()).set(`${step.step} ${step.detail} ${step.expression}`, step),
    );
  const folds = sizeOf(monster.brain) > MAX_UNFOLDED;
  /** @param {Json} node @param {string} pointer @returns {View} */
  const nodeView = (node, pointer) => {
    const own = [...(steps.get(pointer)?.values() ?? [])];
    const isRunning = trace.running.includes(pointer) || trace.won?.node === pointer;
    const ending = own.findLast(({ step }) => (isRunning ? ["holds"] : ["succeeded", "failed"]).includes(step))?.step;
    const isUntested = !isOmitted(node.when) && !own.some(({ step }) => step === "when");
    const link = linkTo("brains", posted.monster, pointer);
    const mayFold = folds && !isRunning && (own.length === 0 || steps.size > MAX_UNFOLDED);
    const children = mayFold && !opened.has(link) ? [] : asArray(node.children);
    return h(
      "li",
      { class: { running: isRunning, untried: !isRunning && own.length === 0 } },
      h(
        "a.why-node",
        { href: link, title: "Edit this node" },
        node.name && h("b.clip", node.name),
        h(
          "code.clip",
          [node.do, node.skill ?? node.event ?? node.task ?? node.as ?? node.pick, node.on && `on ${node.on}`]
            .filter(Boolean)
            .join(" "),
        ),
        h("span.why-ending", trace.won?.node === pointer ? "running" : ending),
      ),
      isUntested && h("div.why-test", h("span.why-verdict", "·"), h("code.muted", String(node.when))),
      own.map(stepView),
      mayFold && sizeOf(node) > 1 && foldButton(link, sizeOf(node) - 1),
      children.length > 0 &&
        h(
          "ul",
          children.map((child, i) => nodeView(child, childPointer(pointer, "children", i))),
        ),
    );
  };
  return h("ul.why-brain", nodeView(monster.brain, "/brain"));
}

/** @param {AgentActor} actor @param {Trace | undefined} trace */
function factsView({ decision, effects }, trace) {
  const { target, heard, clue, alarm, enemy_count } = trace?.sensed ?? {};
  const knows = [
    decision.suspicion && `suspicion ${Math.round(100 * decision.suspicion)}%`,
    heard && `hears ${heard.id || "a noise"}`,
    clue && `clue: ${clue.kind.replace("_", " ")}, ${clue.age.toFixed(1)} s old`,
    alarm && "alarm",
  ];
  const { link } = decision;
  const lists = {
    Route: [
      trace?.goal_cut_off && "the goal is cut off",
      trace?.waits_for && `waits for ${trace.waits_for}`,
      link && `${[link.kind, link.id].filter(Boolean).join(" ")} ${Math.round(100 * link.progress)}%`,
      trace?.links?.length && `by ${trace.links.join(", ")}`,
      trace?.area && `in ${trace.area}`,
    ].filter(Boolean),
    Effects: effects.map(effectText),
    Tokens: (trace?.claims ?? []).map(
      ({ name, on, held }) => `${held ? "holds" : "waits for"} ${name}${on ? ` on ${on}` : ""}`,
    ),
    Picks: (trace?.picks ?? []).map(({ name, id }) => (id ? `${name}: ${id}` : name)),
  };
  const filled = Object.entries(lists).filter(([, parts]) => parts.length > 0);
  const facts = {
    Action: decision.skill
      ? `${decision.skill}, ${decision.phase} for ${rounded(decision.phase_left ?? 0)} s`
      : [decision.action, decision.task].filter(Boolean).join(" "),
    Target: target
      ? `${target.id}, ${target.distance.toFixed(1)} away, ${target.visible ? "seen" : "unseen"}`
      : trace && "none",
    Senses: trace && [`sees ${enemy_count}`, ...knows].filter(Boolean).join(" · "),
    ...Object.fromEntries(filled.map(([name, parts]) => [name, parts.join(" · ")])),
  };
  return h(
    "dl.facts",
    Object.entries(facts).map(([name, text]) => [h("dt", name), h("dd.clip", { title: text }, text)]),
  );
}

/** @param {Explanation} explanation */
function lastThought({ trace, think }) {
  if (trace.thought) return null;
  return h(
    "span.muted.clip",
    { title: trace.why_not },
    think ? `thought ${think.secondsAgo.toFixed(2)} s ago` : trace.why_not,
  );
}

/** @param {import("./match.js").Match} match @param {AgentActor} actor */
export function explanationView(match, actor) {
  const explanation = session.explainer?.explanation?.id === actor.id ? session.explainer.explanation : undefined;
  const isStale = explanation?.isSinceEdited && !match.isRunning;
  const isCurrent = explanation?.entry === match.frame.entry && explanation.monster === actor.monster;
  const isBehind = !match.isRunning && !isCurrent && Boolean(actor.monster);
  return h(
    "div.scroll.why",
    { key: "why", "aria-busy": isBehind },
    h(
      "section.section",
      h(
        "header.row",
        iconButton("left", "All agents", () => (session.selected = undefined), { keys: "Esc" }),
        h("strong.grow.clip", { title: actor.id }, actor.id),
        h("a.button", { href: linkTo("brains", actor.posted.monster) }, icon("edit"), "Edit brain"),
      ),
      h(
        "div.row",
        healthBar(actor),
        h(
          "span.why-state.clip",
          actor.stance !== "enemy" && [badge(actor.stance), " "],
          badge(activityOf(actor), "warn"),
        ),
      ),
      factsView(actor, explanation?.trace),
      match.frame.reply.problems.map(({ agent, detail }) => agent === actor.id && notice("warn", detail)),
      isStale &&
        notice("info", "Documents were edited after this tick. The brain below shows how it would decide now."),
    ),
    h("div", session.pickHistory && picksView(match, session.pickHistory)),
    explanation?.monster && section("Brain", lastThought(explanation), brainView(actor, explanation)),
  );
}
