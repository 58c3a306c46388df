// What a saved model makes of a class whose files hold less than the district's.
import { filesOfDistrict } from "./any-district.ts";
import { forecastsFrom, savedModelOf } from "./judge.ts";

/** For each kind of class: its expected exits within one spring and within three, over the district's for the same students. */
export async function shortHistoryRatios(district) {
  const { students, last, filesFor, settings } = district;
  const files = filesOfDistrict(district);
  const model = await savedModelOf(files, settings);
  const full = await forecastsFrom({ results: files.results, model });
  const current = students.filter(
    ({ id }) => full.get(id)?.exitBy.length > 0 && full.get(id).years[0] === last + 1,
  );
  const ratiosOf = async (some, first) => {
    const ids = some.map(({ id }) => id);
    const short = await forecastsFrom({ results: filesFor(new Set(ids), first), model });
    const forecast = ids.filter((id) => short.get(id)?.exitBy.length > 0);
    return [1, 3].map((springs) => {
      const [own, districts] = [short, full].map((forecasts) =>
        forecast.reduce((sum, id) => sum + forecasts.get(id).exitBy.slice(0, springs).at(-1), 0),
      );
      return own / districts;
    });
  };
  const beginners = current.filter(({ isBeginner }) => isBeginner);
  const newcomersOf = (spring) =>
    (beginners.length > 0 ? beginners : current).filter(
      ({ entry, entryGrade }) => entry === spring && entryGrade > 0,
    );
  return {
    "last year": await ratiosOf(current, last),
    "last two years": await ratiosOf(current, last - 1),
    "newcomers, one test": await ratiosOf(newcomersOf(last), last),
    "newcomers, two tests": await ratiosOf(newcomersOf(last - 1), last - 1),
    "newcomers, three tests": await ratiosOf(newcomersOf(last - 2), last - 2),
  };
}
