/** @type {Tab} */
export const tab = { enter() {}, view: () => null };
