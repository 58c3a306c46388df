import type { VNode } from "preact";
import { filledIcons } from "../../wording/chances.ts";

const PER_ROW = 20;
const CELL = { width: 20, height: 27 };
const ROWS = 100 / PER_ROW;

const personAt = (x: number, y: number): string =>
  `M${x + 10},${y + 2.5}a4,4 0 1 0 0.01,0zM${x + 3},${y + 23}v-4a7,6.5 0 0 1 14,0v4z`;

// Filled down the columns, so that each five is one column and the whole reads like a bar. They are joined into two
// paths, since a school's pages would otherwise hold a hundred thousand elements.
const FIGURES = Array.from({ length: 100 }, (_, index) =>
  personAt(Math.floor(index / ROWS) * CELL.width, (index % ROWS) * CELL.height),
);

interface IconArrayProps {
  probability: number;
  /** For teachers, one line. For families, a key. */
  caption?: string;
  words?: { label: string; exit: string; stay: string };
}

export function IconArray({ probability, caption, words }: IconArrayProps): VNode {
  const filled = filledIcons(probability);
  return (
    <div class="icon-array">
      <svg
        role="img"
        aria-label={words?.label ?? `100 figures. ${caption}.`}
        viewBox={`0 0 ${PER_ROW * CELL.width} ${ROWS * CELL.height}`}
      >
        <path class="person exits" d={FIGURES.slice(0, filled).join("")} />
        <path class="person" d={FIGURES.slice(filled).join("")} />
      </svg>
      {words ? (
        <ul class="key">
          <Meaning look="person exits" text={words.exit} />
          <Meaning look="person" text={words.stay} />
        </ul>
      ) : (
        <p>{caption}</p>
      )}
    </div>
  );
}

function Meaning({ look, text }: { look: string; text: string }): VNode {
  return (
    <li>
      <svg width={14} height={19} viewBox={`0 0 ${CELL.width} ${CELL.height}`} aria-hidden="true">
        <path class={look} d={personAt(0, 0)} />
      </svg>
      {text}
    </li>
  );
}
