// A line for each child, on a scale that the whole list shares.

import { scaleLinear } from "d3-scale";
import type { VNode } from "preact";
import type { Report } from "../../../analysis/planning/results.ts";
import type { Picture } from "../../../analysis/students/picture.ts";
import type { StudentSummary } from "../../../analysis/students/student-table.ts";
import { indices } from "../../../base/arrays.ts";
import { levelsOf } from "../../../standards/test-definition.ts";
import { TARGET_MARK } from "../../charts/key.tsx";
import { wordsFor } from "../../wording/kinds.ts";
import { score, signed } from "../../wording/numbers.ts";

export interface ClassScale {
  title: string;
  /** As a percent of the width. */
  x(place: number): string;
  lines: number[];
  labels: [place: number, text: string][];
  words(place: number): string;
  /** Where exit is for the whole list, if it is in one place. */
  exit: number | null;
  /** The marks that some line has. */
  has: Record<"past" | "old" | "target" | "likely", boolean>;
}

const placesOf = ({ past, now, target, likely, exit }: Picture): number[] =>
  [...past, now, target, likely?.low, likely?.high, exit].filter((place) => typeof place === "number");

/** Null where there is nothing to draw. */
export function classScaleOf(
  { test, students: table }: Report,
  students: StudentSummary[],
): ClassScale | null {
  const pictures = students.flatMap(({ picture }) => picture ?? []);
  if (pictures.every(({ now }) => now === null)) return null;
  const { unit } = table.pictures;
  const exits = new Set(pictures.flatMap(({ exit }) => exit ?? []));
  const across = (low: number, high: number) => {
    const percent = scaleLinear([low, high], [3, 97]).clamp(true);
    return (place: number) => `${percent(place).toFixed(1)}%`;
  };
  const shared = {
    exit: exits.size === 1 ? [...exits][0] : null,
    has: {
      past: pictures.some(({ past, beforeReset }) => past.length > beforeReset),
      old: pictures.some(({ beforeReset }) => beforeReset > 0),
      target: pictures.some(({ target }) => target !== null),
      likely: pictures.some(({ likely }) => likely !== null),
    },
  };
  if (unit === "points" || unit === "points from the cut") {
    const places = pictures.flatMap(placesOf);
    const range = scaleLinear([Math.min(...places) - 1, Math.max(...places) + 1], [0, 1]);
    const [low, high] = range.domain();
    const words =
      unit === "points"
        ? (place: number) => score(Math.round(place))
        : (place: number) => signed(Math.round(place));
    const lines = range.ticks(5);
    const title = unit === "points" ? "Score" : "Points from next spring's cut";
    return {
      ...shared,
      title,
      x: across(low, high),
      lines,
      labels: lines.map((place) => [place, words(place)]),
      words,
    };
  }
  const { highest = 5 } = levelsOf(test, table.judged[0]) ?? {};
  const levels = indices(highest + 1, 1);
  const isNew = students.some(({ comingReset }) => comingReset !== null);
  const title = wordsFor(test).pictureTitle(test, isNew);
  // A whole level is a stretch, and is named in its middle.
  return unit === "tenths"
    ? {
        ...shared,
        title,
        x: across(1, highest),
        lines: levels,
        labels: levels.map((level) => [level, String(level)]),
        words: (place) => place.toFixed(1),
      }
    : {
        ...shared,
        title,
        x: across(1, highest + 1),
        lines: [...levels, highest + 1],
        labels: levels.map((level) => [level + 0.5, String(level)]),
        words: (place) => String(Math.floor(place)),
      };
}

export function ScaleLabels({ scale: { x, labels, exit } }: { scale: ClassScale }): VNode {
  return (
    <svg class="scale-labels" aria-hidden="true">
      {labels.map(([place, text]) => (
        <text key={place} x={x(place)} y="90%">
          {text}
        </text>
      ))}
      {exit !== null && (
        <text class="exit" x={x(exit)} y="38%">
          Exit
        </text>
      )}
    </svg>
  );
}

const MIDDLE = "58%";

export function PictureKey({ scale: { has } }: { scale: ClassScale }): VNode {
  const entries: [isDrawn: boolean, meaning: string, mark: VNode][] = [
    [has.old, "old levels", <circle key="old" class="past old" r={3} />],
    [has.past, "earlier", <circle key="past" class="past" r={3} />],
    [true, "now", <circle key="now" class="now" r={5.5} />],
    [has.target, "target", <path key="target" class="target" d={TARGET_MARK} />],
    [
      has.likely,
      "likely next spring",
      <rect key="likely" class="likely" x={-8} y={-5} width={16} height={10} rx={5} />,
    ],
  ];
  return (
    <ul class="key picture-key">
      {entries.map(
        ([isDrawn, meaning, mark]) =>
          isDrawn && (
            <li key={meaning}>
              <svg width={18} height={12} viewBox="-9 -6 18 12" aria-hidden="true">
                {mark}
              </svg>
              {meaning}
            </li>
          ),
      )}
    </ul>
  );
}

export function PictureLine({ scale, picture }: { scale: ClassScale; picture: Picture | null }): VNode {
  const { x, lines, labels, words } = scale;
  const {
    past = [],
    beforeReset = 0,
    now = null,
    target = null,
    likely = null,
    exit = scale.exit,
  } = picture ?? {};
  const path = now === null ? past : [...past, now];
  const summary = [
    now === null ? "No result" : `Now ${words(now)}`,
    now !== null &&
      past.length > beforeReset &&
      `${["Lower than", "The same as", "Higher than"][Math.sign(now - past[past.length - 1]) + 1]} the test before`,
    likely && `Likely ${words(likely.low)} to ${words(likely.high)} next spring`,
  ];
  return (
    <svg class="picture" role="img" aria-label={summary.filter(Boolean).join(". ")}>
      {lines.map((place) => (
        <line key={place} class="grid" x1={x(place)} x2={x(place)} y2="100%" />
      ))}
      {labels.map(([place, text]) => (
        <text key={place} x={x(place)} y="100%" dy="0.9em">
          {text}
        </text>
      ))}
      {likely && (
        <rect
          class="likely"
          x={x(likely.low)}
          y={MIDDLE}
          width={`${Math.max(1, Number.parseFloat(x(likely.high)) - Number.parseFloat(x(likely.low)))}%`}
          height={12}
          rx={6}
          transform="translate(0 -6)"
        />
      )}
      {exit !== null && <line class="exit" x1={x(exit)} x2={x(exit)} y2="100%" />}
      {path.length > 1 && (
        <line class="past" x1={x(Math.min(...path))} x2={x(Math.max(...path))} y1={MIDDLE} y2={MIDDLE} />
      )}
      {past.map((place, at) => (
        <circle key={at} class={at < beforeReset ? "past old" : "past"} cx={x(place)} cy={MIDDLE} r={3} />
      ))}
      {now !== null && <circle class="now" cx={x(now)} cy={MIDDLE} r={6.5} />}
      {target !== null && (
        <svg x={x(target)} y="22%" overflow="visible" aria-hidden="true">
          <path class="target" d={TARGET_MARK} />
        </svg>
      )}
    </svg>
  );
}
