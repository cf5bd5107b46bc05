// A tick as the messages of api/tick.proto. They have the fields of the JSON, so the rest of the package uses its types.
// Only `memory` and `trace` differ, as bytes and as text, and the package passes both on unread.
import { PbfReader, PbfWriter } from "pbf";
import { readReply, writeSnapshot } from "../generated/tick.js";
import type { Obstacle, Reply, Snapshot } from "./wire.js";

export const MEDIA_TYPE = "application/x-protobuf";

/** A world posts the same list of obstacles until one changes. */
const encodedObstacles = new WeakMap<Obstacle[], Uint8Array>();

function write(fields: Partial<Snapshot>): Uint8Array<ArrayBuffer> {
  const writer = new PbfWriter();
  writeSnapshot(fields as object, writer);
  return writer.finish() as Uint8Array<ArrayBuffer>;
}

/** Protobuf reads two messages in a row as one that has the fields of both. */
export function encode({ obstacles, ...rest }: Snapshot): Uint8Array<ArrayBuffer> {
  const head = write(rest);
  if (!obstacles) return head;
  const tail = encodedObstacles.get(obstacles) ?? write({ obstacles });
  encodedObstacles.set(obstacles, tail);
  const whole = new Uint8Array(head.length + tail.length);
  whole.set(head);
  whole.set(tail, head.length);
  return whole;
}

export const decode = (bytes: ArrayBuffer) => readReply(new PbfReader(new Uint8Array(bytes))) as object as Reply;
