import { transfer } from "comlink";

/** For a reply with large typed arrays. They are copied here, so that the page's thread need not copy them. */
export function handOver<Reply extends object>(reply: Reply): Reply {
  const buffers: ArrayBufferLike[] = [];
  const copied = (value: unknown): unknown => {
    if (ArrayBuffer.isView(value)) {
      const copy = (value as Uint8Array).slice();
      buffers.push(copy.buffer);
      return copy;
    }
    if (Array.isArray(value)) return value.map(copied);
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, copied(field)]));
  };
  return transfer(copied(reply) as Reply, buffers);
}
