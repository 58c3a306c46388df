import type { VNode } from "preact";

/** Made up. Each has a name, levels up to now, the target, next spring's range, and the chances of target and exit. */
const ROWS = [
  ["Amina", [2.1, 3.2, 4.4], 4.6, [4.3, 5.3], 75, 55],
  ["Bao", [1.9, 3, 4.1], 4.3, [4, 5], 70, 25],
  ["Diego", [1.6, 2.7, 3.6], 3.9, [3.6, 4.6], 70, 5],
  ["Elif", [1.8, 2.8], 3, [2.9, 4], 85, "<5"],
  ["Ivan", [1.7], 2.3, [2, 3.3], 70, "<5"],
] as const;

const EXIT_LEVEL = 4.8;
const x = (level: number): number => 20 + 56 * level;

/** What the list looks like, for someone who has not seen it. */
export function SampleList(): VNode {
  return (
    <svg
      class="sample-list"
      viewBox="0 0 520 236"
      role="img"
      aria-label="A made-up class. Each student has a line with their past levels, their target, where next spring is likely to fall, and their chances of meeting the target and of exit."
    >
      <g class="heads">
        {[1, 2, 3, 4].map((level) => (
          <text key={level} x={x(level)} y={22} text-anchor="middle">
            {level}
          </text>
        ))}
        <text y={22}>Level</text>
        <text x={x(EXIT_LEVEL)} y={22} text-anchor="middle">
          Exit
        </text>
        <text x={420} y={22} text-anchor="end">
          Meets target
        </text>
        <text x={520} y={22} text-anchor="end">
          Exits in spring
        </text>
        <text y={230}>● now ▼ target ▬ likely next spring</text>
        <text x={520} y={230} text-anchor="end">
          Made-up students
        </text>
      </g>
      {ROWS.map(([name, levels, target, [low, high], meets, exits], row) => (
        <g key={name} transform={`translate(0 ${52 + 36 * row})`}>
          <path class="rule" d="M0 -20H520" />
          <text class="name" y={5}>
            {name}
          </text>
          <rect class="range" x={x(low)} y={-7} width={x(high) - x(low)} height={14} rx={7} />
          <path class="past" d={`M${x(levels[0])} 0H${x(levels[levels.length - 1])}`} />
          {levels.map((level, at) => (
            <circle
              key={level}
              class={at === levels.length - 1 ? "now" : "past"}
              cx={x(level)}
              r={at === levels.length - 1 ? 6 : 2.5}
            />
          ))}
          <path d={`M${x(target)} -7l-5 -8h10z`} />
          <text x={420} y={5} text-anchor="end">
            {meets}%
          </text>
          <text x={520} y={5} text-anchor="end">
            {exits}%
          </text>
        </g>
      ))}
      <path class="exit" d={`M${x(EXIT_LEVEL)} 32V212`} />
    </svg>
  );
}
