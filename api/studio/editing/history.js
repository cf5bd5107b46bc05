/** @param {Kind} kind @param {string} id @returns {Promise<void>} */
export async function showHistory(kind, id) {
  void [kind, id];
}
