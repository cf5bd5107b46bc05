// The monsters that a monster names.
import { asArray, textOr } from "./json.js";

/** @param {Json} monster a document, which need not be valid @returns {string[]} */
export const summonsOf = (monster) => asArray(monster?.skills).flatMap((skill) => textOr(skill?.monster) || []);
