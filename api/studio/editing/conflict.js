/** Says whether to save again. @param {import("./draft.js").Draft} draft @returns {Promise<boolean>} */
export async function resolveConflict(draft) {
  return !draft;
}
