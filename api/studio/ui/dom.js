// Views are functions of plain state. Vue only turns their answers into changes to the page.

/** @type {() => View} */
let page = () => h("div");
/** @type {(error: unknown) => void} */
let report = console.error;
const renderer = new Vue({ render: () => page() });
const LIVE_PROPERTIES = new Set(["value", "checked"]);

/** @param {Element} place @param {() => View} view @param {(error: unknown) => void} onError */
export function mount(place, view, onError) {
  page = view;
  report = onError;
  renderer.$mount(place);
}

/** Draws the page again once the current task ends. Handlers given to `h` need not call it. */
export function redraw() {
  renderer.$forceUpdate();
}

/** Resolves once the page shows the current state. */
export function drawn() {
  redraw();
  return renderer.$nextTick();
}

/**
 * Runs something that the person asked for. It shows any failure, and redraws before and after any wait.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    redraw();
    await action();
  } catch (error) {
    report(error);
  }
  redraw();
}

/** Vue sets a list's value before it changes the options. @param {View} _ @param {View} view */
function chooseAgain(_, { elm, data }) {
  const [list, value] = [/** @type {HTMLSelectElement} */ (elm), String(data?.domProps?.value ?? "")];
  if (list.value !== value) list.value = value;
}

/**
 * An element, such as h("button.primary", { onclick }, "Save"). Text in it is always text.
 * Props are attributes, handlers, `class`, `style` (an object), `key`, and `mounted`, which is given the element.
 * @param {string} selector @param {Record<string, any> | null} [props] @param {Content[]} children
 * @returns {View}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  /** @type {Record<string, any>} */
  const data = { staticClass: classes.join(" ") || undefined, attrs: {}, domProps: {}, on: {} };
  for (const [name, value] of Object.entries(props ?? {})) {
    if (name === "class" || name === "style") data[name] = value;
    // Vue looks keys up in a plain object, where "constructor" is taken.
    else if (name === "key") data.key = value === undefined ? value : `:${value}`;
    else if (name === "mounted") data.hook = { insert: (/** @type {View} */ view) => value(view.elm) };
    else if (LIVE_PROPERTIES.has(name)) data.domProps[name] = value;
    else if (name.startsWith("aria-") && typeof value === "boolean") data.attrs[name] = String(value);
    else if (!name.startsWith("on")) data.attrs[name] = value;
    else if (value) data.on[name.slice(2)] = (/** @type {Event} */ event) => void attempt(() => value(event));
  }
  if (tag === "select" && "value" in data.domProps) data.hook = { ...data.hook, postpatch: chooseAgain };
  return renderer.$createElement(tag, data, /** @type {any} */ (children));
}

/**
 * A place for an element that draws itself, such as a canvas.
 * @param {string} selector @param {string} key @param {Element} element @param {() => void} [onPlaced]
 */
export function embed(selector, key, element, onPlaced) {
  const mounted = (/** @type {Element} */ place) => {
    place.append(element);
    onPlaced?.();
  };
  return h(selector, { key, mounted });
}

/** Whether a key press belongs to a control that takes text or a choice. @param {Event} event */
export function isTyping({ target }) {
  return (
    target instanceof Element &&
    target.matches("textarea, select, input:not([type=checkbox], [type=range], [type=radio])")
  );
}

/** @param {Event} event */
export function valueOf({ target }) {
  return /** @type {HTMLInputElement} */ (target).value;
}
