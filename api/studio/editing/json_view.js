/** It fills the nearest positioned element round it. @param {import("./draft.js").Draft} draft @returns {Content} */
export function jsonView(draft) {
  return draft.text;
}
