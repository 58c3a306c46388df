import type { VNode } from "preact";
import { filledIcons, ofHundred } from "../../wording/chances.ts";

const PER_ROW = 20;
const CELL = { width: 20, height: 27 };
const PERSON = "M10,2.5a4,4 0 1 0 0.01,0zM3,23v-4a7,6.5 0 0 1 14,0v4z";

interface IconArrayProps {
  probability: number;
  /** In place of the teachers' wording. */
  words?: { label: string; exit: string; stay: string };
}

export function IconArray({ probability, words }: IconArrayProps): VNode {
  const filled = filledIcons(probability);
  const rows = 100 / PER_ROW;
  return (
    <div class="icon-array">
      <svg
        role="img"
        aria-label={
          words?.label ??
          `100 figures, of which ${ofHundred(probability)} are filled to show students who exit.`
        }
        viewBox={`0 0 ${PER_ROW * CELL.width} ${rows * CELL.height}`}
      >
        {Array.from({ length: 100 }, (_, index) => (
          // Filled down the columns, so that each five is one column and the whole reads like a bar.
          <path
            key={index}
            class={index < filled ? "person exits" : "person"}
            d={PERSON}
            transform={`translate(${Math.floor(index / rows) * CELL.width} ${(index % rows) * CELL.height})`}
          />
        ))}
      </svg>
      <ul class="key">
        <Meaning look="person exits" text={words?.exit ?? "Exit by then"} />
        <Meaning look="person" text={words?.stay ?? "Still English learners"} />
      </ul>
    </div>
  );
}

function Meaning({ look, text }: { look: string; text: string }): VNode {
  return (
    <li>
      <svg width={14} height={19} viewBox={`0 0 ${CELL.width} ${CELL.height}`} aria-hidden="true">
        <path class={look} d={PERSON} />
      </svg>
      {text}
    </li>
  );
}
