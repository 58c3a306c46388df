// Schools are told apart by name, and by district where two districts each have a school of one name.

import { quote } from "../../base/wording.ts";
import { ignoringCase, type Labels, NO_LABEL, readLabels } from "./labels.ts";
import type { Source } from "./source.ts";

export const inDistrict = (school: string, district: string): string => `${school} (${district})`;

/** Gives a record's school as it is spelled among `schools`, if it is there. */
export function schoolFinder(source: Source, schools: string[]): (record: number) => string | null {
  const byKey = new Map(schools.map((school) => [ignoringCase(school), school]));
  return (record) => {
    const name = source.textIfAny(record, "school");
    const whole = inDistrict(name, source.textIfAny(record, "district"));
    return byKey.get(ignoringCase(whole)) ?? byKey.get(ignoringCase(name)) ?? (name || null);
  };
}

/** A name must be in two districts in one of the `years`, since a district's own name may change. */
export function readSchools(source: Source, years: Float32Array | null): Labels {
  const schools = readLabels(source, "school", ignoringCase);
  const districts = source.has("district") ? readLabels(source, "district", ignoringCase) : null;
  if (!districts || districts.labels.length < 2) return schools;

  const seen = schools.labels.map(() => new Map<number, number>());
  const isShared = new Uint8Array(schools.labels.length);
  source.eachKept((record) => {
    const [school, district, year] = [schools.codes[record], districts.codes[record], years?.[record] ?? 0];
    if (school === NO_LABEL || district === NO_LABEL) return;
    if ((seen[school].get(year) ?? district) !== district) isShared[school] = 1;
    seen[school].set(year, district);
  });
  if (!isShared.includes(1)) return schools;

  const width = districts.labels.length + 1;
  const pairs = schools.codes.map((school, record) =>
    school === NO_LABEL ? NO_LABEL : school * width + (isShared[school] ? districts.codes[record] + 1 : 0),
  );
  const order = [...new Set(pairs)].filter((pair) => pair !== NO_LABEL).sort((a, b) => a - b);
  const labels = order.map((pair) => {
    const [school, district] = [
      schools.labels[Math.floor(pair / width)],
      districts.labels[(pair % width) - 1],
    ];
    return district === undefined ? school : inDistrict(school, district);
  });
  source.ledger.note(
    `Several districts have a school named ${quote(schools.labels[isShared.indexOf(1)])}. Such schools are kept apart, with the district after the name.`,
  );
  const places = new Map(order.map((pair, place) => [pair, place]));
  return { labels, codes: pairs.map((pair) => places.get(pair) ?? NO_LABEL) };
}
