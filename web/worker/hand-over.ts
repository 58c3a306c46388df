// Replies with large typed arrays, which are moved between threads so that the page's need not copy them.
import { transfer } from "comlink";
import type { AnalysisData } from "../app/index.ts";
import { unpackTexts } from "../base/packed-texts.ts";
import type { AnalysisTransfer } from "./messages.ts";

function buffersIn(value: unknown, found = new Set<ArrayBufferLike>()): Set<ArrayBufferLike> {
  if (ArrayBuffer.isView(value)) return found.add(value.buffer);
  if (typeof value !== "object" || value === null) return found;
  for (const part of value instanceof Map ? value.values() : Object.values(value)) buffersIn(part, found);
  return found;
}

/** The sender's arrays are gone afterwards. */
export function moved<Reply extends object>(reply: Reply): Reply {
  return transfer(reply, [...buffersIn(reply)]);
}

/** Ids and names travel only in the report, where they are packed. */
export function packForTransfer({ report, observed, model, givenTargets }: AnalysisData): AnalysisTransfer {
  Object.assign(observed.cohort, { studentIds: [], studentNames: null });
  const data = { report, observed, model, givenTargets };
  return { data, buffers: [...buffersIn(data)] };
}

export function unpackTransfer({ data }: AnalysisTransfer): AnalysisData {
  const { count, ids, names } = data.report.students;
  const { cohort } = data.observed;
  cohort.studentIds = unpackTexts(ids, count);
  cohort.studentNames = names && unpackTexts(names, count);
  return data;
}
