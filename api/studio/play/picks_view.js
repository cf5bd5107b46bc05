// The part of the "why" panel that lists the selected agent's last picks, with the candidates of one.
import { pluralize, rounded } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { winnerOf } from "./pick_history.js";

/**
 * @typedef {import("./pick_history.js").MadePick} MadePick @typedef {import("./pick_history.js").Candidate} Candidate
 * @typedef {import("./match.js").Match} Match
 */

// Of more candidates than this, only the best few with each verdict are listed.
const MAX_LISTED = 5;
const MAX_OF_A_VERDICT = 2;
const VERDICTS = { chosen: "chosen", score: "outscored", where: "failed where", taken: "taken by an ally" };

/** @param {Api["TraceValue"] | undefined} value */
export const formatValue = (value) =>
  typeof value === "number" ? rounded(value) : String(value).replace("infinity", "∞");

/** A place goes by its coordinates. @param {Match} match @param {{id?: string, position: Vector}} picked */
function nameOfPicked({ assets: { level } }, { id, position }) {
  return id ?? [position.x, position[level.secondAxis]].map((part) => rounded(part ?? 0, 1)).join(", ");
}

/** @param {Candidate} candidate */
const verdictOf = ({ passed_over }) => passed_over ?? "chosen";

/** @param {Match} match @param {MadePick} pick */
function candidatesView(match, { count, candidates }) {
  const withVerdict = (/** @type {string} */ verdict) => candidates.filter((each) => verdictOf(each) === verdict);
  const most = candidates.length > MAX_LISTED ? MAX_OF_A_VERDICT : Infinity;
  const listed = Object.keys(VERDICTS).flatMap((verdict) => withVerdict(verdict).slice(0, most));
  const rows = listed.map((candidate) =>
    h(
      "li",
      h("i", { class: verdictOf(candidate) }),
      h("span.clip", nameOfPicked(match, candidate)),
      h("code", candidate.score !== undefined && formatValue(candidate.score)),
      h("span.muted.clip", VERDICTS[verdictOf(candidate)]),
    ),
  );
  const rest = Object.entries(VERDICTS).map(([verdict, words]) => {
    const { length } = withVerdict(verdict).slice(most);
    return length > 0 && h("span", h("i", { class: verdict }), `${length} more ${words}`);
  });
  const unlisted = count > candidates.length && h("span", `${count - candidates.length} not traced`);
  return h("div.candidates", { key: "/candidates" }, h("ul", rows), h("p.muted", rest, unlisted));
}

/** @param {Match} match @param {import("./pick_history.js").PickHistory} history */
export function picksView(match, history) {
  const { picks, shown } = history;
  if (picks.length === 0) return null;
  const rows = picks.map((pick) => {
    const { name, count, entry } = pick;
    const winner = winnerOf(pick);
    const props = { key: name, type: "button", "aria-label": `Candidates for ${name}`, "aria-current": pick === shown };
    return [
      h(
        "button.item.pick",
        { ...props, onclick: () => (history.chosen = name) },
        h("b.clip", name),
        h(
          "span.grow.clip",
          winner ? nameOfPicked(match, winner) : "none",
          h("span.muted", ` of ${pluralize(count, "candidate")}`),
        ),
        h("span.muted", `${(match.frame.state.time - entry.state.time).toFixed(1)} s ago`),
      ),
      pick === shown && candidatesView(match, pick),
    ];
  });
  const hint = picks.length > 1 && h("span.muted", h("kbd", "V"), " shows the next");
  return h(
    "details.section.last-picks",
    { open: true },
    h("summary.row", icon("chevron"), h("h2.overline.grow", "Last picks"), hint),
    h("div.items", rows),
  );
}
