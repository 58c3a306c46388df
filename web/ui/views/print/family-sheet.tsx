import type { VNode } from "preact";
import { type Wording, withNumbersInOrder } from "../../../analysis/families/languages.ts";
import { type Families, type Notice, noticeOf } from "../../../analysis/families/notice.ts";
import { type Say, sayingIn } from "../../../analysis/families/phrases.ts";
import { capitalised } from "../../../base/wording.ts";
import { LevelMeter } from "../../parts/level-meter.tsx";
import { namesHidden } from "../../state/preferences.ts";
import { shownName } from "../../wording/names.ts";
import { IconArray } from "../student/icon-array.tsx";

const HELP = ["help_home", "help_teacher", "help_interpreter"] as const;

/** How many Latin letters fit on a sheet at full size, with room to spare for a wider font. */
const ROOM = 1550;
const LONGEST_LARGE_NAME = 40;
const DOUBLE_WIDTH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;

/** A wordy language gets smaller type, so that no child runs on to a second page. */
function scaleFor(texts: (string | null | undefined)[]): number {
  const { length } = texts
    .join("")
    .replace(/\p{Mn}/gu, "")
    .replace(DOUBLE_WIDTH, "  ");
  return Math.min(1, (ROOM / length) ** 0.4);
}

function Heading({
  notice,
  entry,
  district,
  say,
}: {
  notice: Notice;
  entry: number;
  district: string;
  say: Say;
}): VNode {
  const { student, testedIn } = notice;
  const { id, school } = student;
  const name = namesHidden.value ? shownName(student, entry) : student.name;
  const isCode = school !== null && /^\P{L}*(\p{L}{1,3}\P{L}*\d\P{L}*)?$/u.test(school);
  const facts: [label: string | false, value: string | false | null][] = [
    [say("student_id"), !name && id],
    [isCode && say("school_code"), school],
    [false, testedIn && capitalised(testedIn)],
  ];
  return (
    <div class="sheet-heading">
      {district && (
        <p>
          <strong>
            <bdi>{district}</bdi>
          </strong>
        </p>
      )}
      {name && <p>{say("title")}</p>}
      <h2 class={name && name.length > LONGEST_LARGE_NAME ? "long" : undefined}>
        <bdi>{name ?? say("title")}</bdi>
      </h2>
      <p>
        {facts
          .filter(([, value]) => value)
          .map(([label, value], at) => (
            <span key={at}>
              {at > 0 && " · "}
              {label && `${label}: `}
              <bdi>{value}</bdi>
            </span>
          ))}
      </p>
    </div>
  );
}

export function FamilySheet({
  families,
  entry,
  wording,
}: {
  families: Families;
  entry: number;
  wording: Wording;
}): VNode {
  const say = sayingIn(wording.phrases);
  const notice = noticeOf(families, entry, wording);
  const {
    student,
    warnings,
    result,
    change,
    domains,
    caveat,
    goal,
    goalCaveat,
    requirement,
    focus,
    outlook,
  } = notice;
  const { district, report } = families;
  const scale = scaleFor([
    ...[district.name, district.contact, student.name, student.name, student.school, ...warnings],
    ...[result, change, caveat, goal, goalCaveat, requirement, focus, outlook?.text, outlook?.caveat],
    ...domains.flatMap((domain) => [domain.text, domain.change]),
    ...(["introduction", "who_decides", ...HELP] as const).map((key) => say(key)),
  ]);
  return (
    <article class="sheet family" lang={wording.tag} dir={wording.direction} style={{ "--scale": scale }}>
      {warnings.map((warning) => (
        <p key={warning} class="source example">
          {warning}
        </p>
      ))}
      <Heading
        notice={notice}
        entry={entry}
        district={withNumbersInOrder(district.name, wording.direction)}
        say={say}
      />
      <p>{say("introduction")}</p>
      <h3>
        {say("results_heading")}
        {report.test.name && student.tests > 0 && (
          <>
            {" "}
            · <bdi>{report.test.name}</bdi>
          </>
        )}
      </h3>
      <p>
        <strong>{result}</strong> {change && (student.wasReset ? change : `(${change})`)}
      </p>
      {domains.length > 0 && (
        <ul class="domains">
          {domains.map(({ name, level, highest, text, change: moved }, at) => (
            <li key={at}>
              <strong>{name}</strong>
              <p>{text}</p>
              {level !== null && <LevelMeter level={level} highest={highest} />}
              {moved && <p class="quiet">{moved}</p>}
            </li>
          ))}
        </ul>
      )}
      {caveat && <p class="quiet">{caveat}</p>}
      {requirement && (
        <>
          <h3>{say("goals_heading")}</h3>
          <p>
            {goal && <strong>{goal}</strong>} {goalCaveat} {requirement} {focus}
          </p>
        </>
      )}
      {outlook && (
        <>
          <h3>{say("outlook_heading")}</h3>
          <div class="sheet-outlook">
            <p>
              <strong>{outlook.text}</strong> {outlook.caveat}
            </p>
            <IconArray
              probability={outlook.chance}
              words={{ label: say("figures"), exit: say("figures_exit"), stay: say("figures_stay") }}
            />
          </div>
        </>
      )}
      <h3>{say("help_heading")}</h3>
      <ul class="sentences">
        {HELP.map((key) => (
          <li key={key}>{say(key)}</li>
        ))}
      </ul>
      {district.contact && (
        <p>
          <strong>{say("contact")}</strong>{" "}
          <bdi class="contact">{withNumbersInOrder(district.contact, wording.direction)}</bdi>
        </p>
      )}
      <p class="sheet-footing">{say("who_decides")}</p>
    </article>
  );
}
