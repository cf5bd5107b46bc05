// Takes a level file that is dropped anywhere on the page. The rest is loaded only when one is.
import { attempt } from "../ui/dom.js";
import { toast } from "../ui/toasts.js";

/** @param {DragEvent} event */
const hasFiles = (event) => event.dataTransfer?.types.includes("Files") ?? false;

/** @param {File[]} files */
async function take(files) {
  if (files.length !== 1) return toast("Drop one level file at a time.", "bad");
  const { takeDropped } = await import("./upload.js");
  await takeDropped(files[0]);
}

export function acceptDroppedLevels() {
  // Each element that a drag crosses is entered before the last is left.
  let depth = 0;
  const setDepth = (/** @type {number} */ value) => {
    depth = Math.max(value, 0);
    document.body.classList.toggle("dropping", depth > 0);
  };
  addEventListener("dragenter", (event) => hasFiles(event) && setDepth(depth + 1));
  addEventListener("dragleave", (event) => hasFiles(event) && setDepth(depth - 1));
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setDepth(0);
    attempt(() => take([...(event.dataTransfer?.files ?? [])]));
  });
}
