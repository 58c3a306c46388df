import { type Labels, NO_LABEL, readLabels } from "./labels.ts";
import type { Source } from "./source.ts";

/** An export's earlier years may give only the school's number, which its other rows give beside the name. */
export function withSchoolsByCode(source: Source, schools: Labels): Labels {
  if (!source.has("school_code")) return schools;
  const { labels, codes } = readLabels(source, "school_code");
  if (schools.labels.length === 0) return { labels, codes };
  const named = new Int32Array(labels.length).fill(NO_LABEL);
  codes.forEach((code, record) => {
    if (code !== NO_LABEL) named[code] = Math.max(named[code], schools.codes[record]);
  });
  codes.forEach((code, record) => {
    if (schools.codes[record] === NO_LABEL) schools.codes[record] = named[code] ?? NO_LABEL;
  });
  return schools;
}
