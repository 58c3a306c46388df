import type { VNode } from "preact";
import { changePhrase } from "../../../analysis/families/phrases.ts";
import type { DomainResult, LevelChances, Profile, Status } from "../../../analysis/rules/results.ts";
import type { AboutTest } from "../../../analysis/students/results.ts";
import { countOf } from "../../../base/wording.ts";
import { DOMAINS } from "../../../cohort/cohort.ts";
import { Card } from "../../parts/card.tsx";
import { LevelMeter } from "../../parts/level-meter.tsx";
import { EXIT_LEVEL } from "../../parts/levels.tsx";
import { chance } from "../../wording/chances.ts";
import { score } from "../../wording/numbers.ts";
import { capitalised, SCORE_STATES } from "../../wording/students.ts";

const MEANINGS: Record<Status, string> = {
  Proficient: "Level 4 or 5 in every domain that is not exempt.",
  Progressing: "Proficient takes level 4 or 5 in every domain, in the same year.",
  Emerging: "Level 1 or 2 in every domain that is not exempt.",
  "Not determined": "",
};

interface ProfileProps {
  test: AboutTest;
  profile: Profile;
  spring: string;
  changes: (number | null)[] | null;
  chances: LevelChances | null;
}

// A level or status that is less likely than this is not worth a mention.
const WORTH_MENTIONING = 0.075;

function likelyOnes(chances: [name: string, probability: number][]): string {
  return chances
    .filter(([, probability]) => probability >= WORTH_MENTIONING)
    .map(([name, probability]) => `${name} (${chance(probability)})`.replaceAll(" ", "\u00a0"))
    .join(" or ");
}

export function ProfileCard({ test, profile, spring, changes, chances }: ProfileProps): VNode {
  return (
    <Card title={`${test.name ? `${test.name} profile` : "Profile"}, ${spring}`}>
      <p>
        <strong>{profile.status}.</strong> {profile.reason ?? MEANINGS[profile.status]}
        {profile.furthestDomain &&
          ` ${capitalised(profile.furthestDomain)} is furthest from level ${EXIT_LEVEL}.`}
      </p>
      {chances?.status && (
        <p>
          No test is exact. Allowing for this one's margin of error, the student's true status is{" "}
          {likelyOnes(Object.entries(chances.status))}.
        </p>
      )}
      <ul class="domains">
        {DOMAINS.map((domain, at) => (
          <li key={domain}>
            <h3>{capitalised(domain)}</h3>
            <DomainLevel names={test.levels?.names} result={profile.domains[domain]} />
            {typeof changes?.[at] === "number" && <p class="quiet">{changePhrase(changes[at])}</p>}
            {chances?.levels[domain] && (
              <p class="quiet">
                Could truly be{" "}
                {likelyOnes(
                  chances.levels[domain].map((probability, index) => [`level ${index + 1}`, probability]),
                )}
              </p>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}

function DomainLevel({ result, names }: { result: DomainResult; names?: string[] }): VNode {
  const { level, pointsNeeded } = result;
  if (level === null) {
    return (
      <>
        <p class="value">{SCORE_STATES[result.state].words}</p>
        {result.score !== null && <p class="quiet">Score {score(result.score)}</p>}
      </>
    );
  }
  return (
    <>
      <p class="value">Level {level}</p>
      <LevelMeter level={level} />
      <p class="quiet">
        {[names?.[level - 1], result.score !== null && `score ${score(result.score)}`]
          .filter(Boolean)
          .join(", ")}
      </p>
      {(pointsNeeded !== null || level >= EXIT_LEVEL) && (
        <p>
          {pointsNeeded
            ? `${countOf(Math.round(pointsNeeded), "point")} to level ${EXIT_LEVEL}`
            : `Has reached level ${EXIT_LEVEL}`}
        </p>
      )}
    </>
  );
}
