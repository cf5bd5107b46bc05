// The shell: the bar at the top, and the tab under it.
import { connection, keepFresh, refresh } from "../core/library.js";
import { askToken, forgetToken, token } from "../core/token.js";
import { unsavedDrafts } from "../editing/drafts.js";
import { badge, button, iconButton, placeholder } from "../ui/controls.js";
import { dialogsView, isDialogOpen } from "../ui/dialogs.js";
import { attempt, h, mount } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { messageOf, toast, toastsView } from "../ui/toasts.js";
import { acceptDroppedFiles } from "./drop.js";
import { currentRoute, linkTo } from "./router.js";

/**
 * @type {{name: string, label: string, icon: import("../ui/icons.js").IconName, edits: Kind[],
 *   load: () => Promise<{tab: Tab}>}[]}
 */
const TABS = [
  { name: "play", label: "Play", icon: "play", edits: [], load: () => import("../play/tab.js") },
  { name: "brains", label: "Brains", icon: "brain", edits: ["monsters"], load: () => import("../brains/tab.js") },
  {
    name: "world",
    label: "World",
    icon: "map",
    edits: ["maps", "paths", "encounters"],
    load: () => import("../world/tab.js"),
  },
  { name: "balance", label: "Balance", icon: "balance", edits: [], load: () => import("../balance/tab.js") },
];

let chosen = TABS[0];
/** @type {Tab | undefined} */
let shown;
let hasStarted = false;

async function follow() {
  if (!hasStarted) return;
  const [name, ...route] = currentRoute();
  const wanted = (chosen = TABS.find((entry) => entry.name === name) ?? TABS[0]);
  // The route may name what was stored a moment ago.
  const [{ tab }] = await Promise.all([wanted.load(), refresh()]);
  if (wanted !== chosen) return;
  if (tab !== shown) shown?.leave?.();
  shown = tab;
  document.title = `${wanted.label} · Prowl Studio`;
  await tab.enter(route);
}

async function start() {
  await refresh({ isUnasked: false });
  if (connection.fault || hasStarted) return;
  hasStarted = true;
  keepFresh();
  await follow();
}

async function changeToken() {
  if (await askToken("Use another token.")) await start();
}

function signOut() {
  forgetToken();
  location.reload();
}

/** @param {(typeof TABS)[number]} entry */
function tabLink(entry) {
  const isUnsaved = entry.edits.length > 0 && unsavedDrafts(...entry.edits).length > 0;
  return h(
    "a",
    { href: linkTo(entry.name), "aria-current": entry === chosen && "page" },
    icon(entry.icon),
    entry.label,
    isUnsaved && h("span.dot", { role: "img", "aria-label": "unsaved" }),
  );
}

function bar() {
  return h(
    "header.bar",
    null,
    h("h1", null, h("img", { src: "studio/style/logo.svg", alt: "" }), "Prowl", h("span", null, "Studio")),
    h("nav.tabs", { "aria-label": "Views" }, TABS.map(tabLink)),
    h("span.grow"),
    connection.fault ? badge(connection.fault, "bad") : hasStarted && h("span.online", null, location.host),
    token() && [iconButton("key", "Use another token", changeToken), button("Sign out", signOut, { look: "quiet" })],
  );
}

function body() {
  if (shown) return shown.view();
  if (!connection.fault) return null;
  return placeholder(
    "key",
    "Not connected",
    h("p", null, connection.fault),
    button("Try again", start, { look: "primary" }),
  );
}

const page = () =>
  h(
    "div.studio",
    null,
    bar(),
    h("main", { key: shown ? chosen.name : "" }, body()),
    h("div", { key: "dialogs" }, dialogsView()),
    toastsView(),
  );

mount(/** @type {Element} */ (document.getElementById("studio")), page, (error) => {
  if (error instanceof DOMException && error.name === "AbortError") return;
  if (!(error instanceof Error && "status" in error)) console.error(error);
  toast(messageOf(error), "bad");
});
addEventListener("hashchange", () => attempt(follow));
addEventListener("keydown", (event) => isDialogOpen() || event.defaultPrevented || shown?.onKey?.(event));
acceptDroppedFiles();
attempt(start);
