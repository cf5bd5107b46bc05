// The names that a monster's fields may hold, for the forms to offer.
import { isObject, textOr } from "../core/json.js";
import { skillNames, subtree } from "./branches.js";

/** @typedef {import("./editor.js").BrainEditor} BrainEditor */

const BUILT_IN_PICKS = ["target", "self", "clue", "home", "leash"];
const FUNCTIONS = "abs angle chance clamp distance has max min off_facing random sees tagged".split(" ");

/** The values of one field over all nodes. @param {BrainEditor} editor @param {(node: Json) => Json} read */
function usedNames({ root }, read) {
  return [...new Set(subtree(root).flatMap(({ node }) => textOr(read(node)) || []))];
}

/** The picks that the brain makes, and then the built-in ones. @param {BrainEditor} editor */
export const pickNames = (editor) => [...new Set([...usedNames(editor, (node) => node?.as), ...BUILT_IN_PICKS])];

/** What `as` may be, besides a new name. @param {BrainEditor} editor */
export const settablePicks = (editor) => pickNames(editor).filter((name) => !BUILT_IN_PICKS.includes(name, 1));

/** @param {BrainEditor} editor */
export const claimNames = (editor) => usedNames(editor, (node) => node?.claim?.name);

/** Returns the names that the expression at a pointer can read. @param {BrainEditor} editor @param {string} pointer */
export function readableNames(editor, pointer) {
  const { draft, types, branch } = editor;
  const inTransition = /\/(transitions|any_state)\/\d+\/when$/.test(pointer);
  const inPick = branch.node?.do === "pick" && /\/(where|score)$/.test(pointer);
  /** @type {string[]} */
  const ofCandidate = types.of({ do: "pick" })?.schema.field("where").keywords.examples ?? [];
  const picks = pickNames(editor);
  const names = [
    ...(inPick ? ofCandidate : []),
    ...types.common.field("when").keywords.examples,
    ...(inTransition ? types.common.field("transitions").item.field("when").keywords.examples : []),
    ...Object.keys(isObject(draft.value.params) ? draft.value.params : {}),
    ...skillNames(draft.value).map((skill) => `ready(${skill})`),
    ...picks.flatMap((pick) => ofCandidate.map((name) => name.replace("it", () => pick))),
    ...FUNCTIONS.map((name) => `${name}(`),
  ];
  return [...new Set(names)];
}
