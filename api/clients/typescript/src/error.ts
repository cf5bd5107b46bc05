import type { Schemas } from "./wire.js";

export type Fault = Readonly<Pick<Schemas["Fault"], "pointer" | "code" | "detail">>;

/** A tick that failed. The world tries again by itself. */
export class ProwlError extends Error {
  override readonly name = "ProwlError";

  constructor(
    message: string,
    /** `timeout`, `network`, `bad_reply`, `http`, or the code of the service's first fault. */
    readonly code: string,
    /** The HTTP status, or 0 with no answer. */
    readonly status = 0,
    readonly faults: readonly Fault[] = [],
    /** The id of the agent, target or obstacle that the first fault is in, or "". */
    readonly body = "",
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}
