// One level file on its way to the service.
import { onlyAt, pathOf, Problem, request } from "../core/api.js";
import { listingOf, refresh } from "../core/library.js";
import { closeDraft } from "../editing/drafts.js";
import { redraw } from "../ui/dom.js";
import { FORMATS, OWN_FORMAT } from "./formats.js";

export class Transfer {
  id = "";
  format = "";
  /** The formats that the file may be in. @type {string[]} */
  likely = [];
  /** @type {Record<string, string>} */
  parameters = {};
  /** Whether the person has set the format or a parameter. */
  isAdjusted = false;
  /** How much has been sent, from 0 to 1. */
  share = 0;
  /** Why the last try failed. @type {Fault[]} */
  faults = [];
  wasStopped = false;
  /** @type {AbortController | undefined} */
  #sending;

  /** @param {File} file @param {string[]} likely */
  constructor(file, likely) {
    this.file = file;
    this.setFile(file, likely);
  }

  /** @param {File} file @param {string[]} likely */
  setFile(file, likely) {
    Object.assign(this, { file, likely, faults: [], wasStopped: false });
    if (likely.length > 0 && !likely.includes(this.format)) this.format = likely.length === 1 ? likely[0] : "";
  }

  get isSending() {
    return this.#sending !== undefined;
  }

  /** Takes the settings of a map that was uploaded before, if this file may be of its format. @param {Listing} [listing] */
  copySettings(listing) {
    if (!listing?.format || (this.likely.length > 0 && !this.likely.includes(listing.format))) return;
    this.format = listing.format;
    this.parameters = { ...listing.parameters };
  }

  /** @param {string} id */
  rename(id) {
    this.id = id;
    if (!this.isAdjusted) this.copySettings(listingOf("maps", id));
  }

  get #path() {
    const names = FORMATS[this.format]?.parameters ?? [];
    const given = names.map((name) => [name, this.parameters[name]?.trim() ?? ""]).filter(([, value]) => value);
    const query = [["format", this.format], ...given].map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    return pathOf("maps", this.id) + (this.format === OWN_FORMAT ? "" : `?${query.join("&")}`);
  }

  /** Says whether it was stored. @param {number} revision the one that the person agreed to replace, or 0 */
  async send(revision) {
    const { signal } = (this.#sending = new AbortController());
    Object.assign(this, { share: 0, faults: [], wasStopped: false });
    const onProgress = (/** @type {number} */ share) => {
      this.share = share;
      redraw();
    };
    try {
      await request("PUT", this.#path, { body: this.file, headers: onlyAt(revision), signal, onProgress });
      await refresh();
      closeDraft("maps", this.id);
      return true;
    } catch (error) {
      if (error instanceof Problem) this.faults = this.#faultsOf(error);
      else if (!signal.aborted) throw error;
      await refresh();
      return false;
    } finally {
      this.#sending = undefined;
    }
  }

  /** @param {Problem} problem */
  #faultsOf({ status, errors }) {
    const fault = (/** @type {string} */ detail) => [{ pointer: "", code: "", detail }];
    if (status === 412) return fault(`Someone else has just changed ${this.id}. Nothing was replaced.`);
    // A browser will not read a file that has changed since it was chosen.
    if (status === 0) return fault("It could not be sent. If the file has changed since, drop it again.");
    return errors;
  }

  stop() {
    this.wasStopped = this.isSending;
    this.#sending?.abort();
  }
}
