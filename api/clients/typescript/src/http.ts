import { ProwlError, type Fault } from "./error.js";
import { decode, encode, MEDIA_TYPE } from "./protobuf.js";
import type { Reply, Snapshot } from "./wire.js";

export interface Failure {
  error: ProwlError;
  /** The seconds in the answer's Retry-After header, or 0. */
  retryAfter: number;
}

/** Node's own message is "fetch failed", with the reason in its cause. */
function reasonOf(thrown: unknown): string {
  if (thrown instanceof AggregateError) return reasonOf(thrown.errors[0]);
  if (!(thrown instanceof Error)) return String(thrown);
  return thrown.cause ? reasonOf(thrown.cause) : thrown.message;
}

/** The faults in a refusal's body. A proxy's error page has no faults. */
function faultsIn(bytes: ArrayBuffer): Fault[] {
  try {
    const { errors } = JSON.parse(new TextDecoder().decode(bytes)) as { errors: Partial<Fault>[] };
    return errors.map(({ pointer, code, detail }) => ({
      pointer: String(pointer ?? ""),
      code: String(code ?? "http"),
      detail: String(detail ?? ""),
    }));
  } catch {
    return [];
  }
}

function refusalOf(url: string, response: Response, faults: Fault[], snapshot: Snapshot): ProwlError {
  const { pointer = "", code = "http", detail = response.statusText } = faults.at(0) ?? {};
  const [, list, index] = pointer.split("/");
  const hasIds = list === "agents" || list === "targets" || list === "obstacles";
  const body = hasIds ? (snapshot[list]?.[Number(index)]?.id ?? "") : "";
  const place = [body && `"${body}"`, pointer].filter(Boolean).join(" at ");
  const message = `${url} answered ${response.status}: ${place && `${place}: `}${detail}`;
  return new ProwlError(message, code, response.status, faults, body);
}

function replyOf(response: Response, bytes: ArrayBuffer, { agents }: Snapshot): Reply {
  if (!response.headers.get("Content-Type")?.startsWith(MEDIA_TYPE)) throw new Error("it is not protobuf");
  const reply = decode(bytes);
  if (reply.agents.length !== agents.length || reply.agents.some(({ id }, i) => id !== agents[i].id))
    throw new Error("its agents are not those that were posted");
  return reply;
}

/** The service's tick endpoint. */
export class Endpoint {
  private readonly url: string;
  private readonly headers: Record<string, string> = { "Content-Type": MEDIA_TYPE };

  constructor(
    url: string,
    token: string,
    private readonly timeout: number,
  ) {
    // Errors quote the URL, so it may hold no secret.
    if (!/^https?:\/\/[^/@?#\s][^@?#\s]*$/i.test(url.trim()))
      throw new TypeError("url must be like http://127.0.0.1:8740, with no user, password or query");
    this.url = `${url.trim().replace(/\/+$/, "")}/v1/tick`;
    // Left to fetch, a bad token would be quoted in the error, and so in the game's log.
    if (!/^[!-~]*$/.test(token.trim())) throw new TypeError("token must be ASCII, with no spaces");
    if (token.trim()) this.headers.Authorization = `Bearer ${token.trim()}`;
  }

  /** The promise never rejects. */
  async post(snapshot: Snapshot, stop: AbortController): Promise<Reply | Failure> {
    const { url, headers, timeout } = this;
    const timer = setTimeout(() => stop.abort(), timeout * 1000);
    const failure = (what: string, code: string, status: number, cause: unknown): Failure => ({
      error: new ProwlError(`${url} ${what}`, code, status, [], "", { cause }),
      retryAfter: 0,
    });
    let response: Response, bytes: ArrayBuffer;
    try {
      const body = encode(snapshot);
      response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal: stop.signal });
      bytes = await response.arrayBuffer();
    } catch (cause) {
      return stop.signal.aborted
        ? failure(`gave no answer in ${timeout} s`, "timeout", 0, cause)
        : failure(`could not be reached: ${reasonOf(cause)}`, "network", 0, cause);
    } finally {
      clearTimeout(timer);
    }
    if (response.status !== 200) {
      const error = refusalOf(url, response, faultsIn(bytes), snapshot);
      return { error, retryAfter: Number(response.headers.get("Retry-After")) || 0 };
    }
    try {
      return replyOf(response, bytes, snapshot);
    } catch (cause) {
      return failure(`did not answer as Prowl does: ${reasonOf(cause)}`, "bad_reply", 200, cause);
    }
  }
}
