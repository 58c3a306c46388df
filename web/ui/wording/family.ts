// Every word on the family page, in each language. The Spanish was written by a language model.
import type { DomainResult, Status } from "../../analysis/rules/results.ts";
import type { Domain } from "../../cohort/cohort.ts";
import { nearestFive } from "./chances.ts";

export interface FamilyWording {
  title: string;
  simulated: string;
  grade(grade: number): string;
  spring(year: number): string;
  introduction: string;
  resultsHeading: string;
  domains: Record<Domain, string>;
  level(level: number | string, highest?: number): string;
  overall(level: string, highest: number): string;
  nextGoal(level: string): string;
  furtherGoal: string;
  whatIf: string;
  withoutLevel: Record<DomainResult["state"], string>;
  change(levels: number): string;
  statuses: Record<Status, string>;
  goal: string;

  score(score: string, second: boolean): string;
  cut(score: string): string;
  outlookHeading: string;
  /** `when` is a grade, perhaps with its spring. */
  outlook(ofHundred: string, when: string): string;
  amounts: { few: string; most: string; about(count: number): string };
  icons: { label: string; exit: string; stay: string };
  oneTest: string;
  uncertain: string;
  noForecast: string;
  exited: string;
  focus(domain: string): string;
  helpHeading: string;
  help: string[];
  whoDecides: string;
}

const ENGLISH: FamilyWording = {
  title: "Your child's progress in English",
  simulated: "Example. This student is simulated, and is not a real child.",
  grade: (grade) => (grade === 0 ? "kindergarten" : `grade ${grade}`),
  spring: (year) => `spring ${year}`,
  introduction:
    "Each year, students who are learning English take an English test. It helps the school see when a student is ready to finish English language services.",
  resultsHeading: "The latest test",
  domains: { listening: "Listening", speaking: "Speaking", reading: "Reading", writing: "Writing" },
  level: (level, highest = 5) => `Level ${level} of ${highest}`,
  overall: (level, highest) => `Your child's overall level is ${level} of ${highest}.`,
  nextGoal: (level) =>
    `To finish English language services next year, the overall level must be at least ${level}.`,
  furtherGoal: "Some parts of the test must reach a level of their own too.",
  whatIf: "This estimate uses a rule that the school is only trying out. It is not the real rule.",
  withoutLevel: {
    scored: "Level not known",
    blank: "No score",
    exempt: "Did not need to take this part",
    notAttempted: "Did not take this part",
  },
  change: (levels) =>
    levels === 0
      ? "Same as the year before"
      : `${levels > 0 ? "Up" : "Down"} ${Math.abs(levels)} from the year before`,
  statuses: {
    Emerging: "Your child is starting to learn English.",
    Progressing: "Your child is on the way to the goal.",
    Proficient: "Your child reached level 4 or 5 in each part that they had to take.",
    "Not determined": "This test does not give an overall result.",
  },
  goal: "The goal is level 4 or 5 in every part, in the same year.",

  score: (score, second) => `${second ? "On the second test, your" : "Your"} child scored ${score}.`,
  cut: (score) => `The goal for that grade is ${score}.`,
  outlookHeading: "Looking ahead",
  outlook: (ofHundred, when) =>
    `Of 100 students with scores like your child's, ${ofHundred} finish English language services by the end of ${when}.`,
  amounts: { few: "fewer than 5", most: "more than 95", about: (count) => `about ${count}` },
  icons: { label: "100 students", exit: "Finish by then", stay: "Keep getting help with English" },
  oneTest: "This comes from one test, so the next one may change it a lot.",
  uncertain:
    "This is an estimate from other students. It is not a promise or a limit: your child may need less time, or more.",
  noForecast:
    "We have no estimate of when your child will finish English language services. The teacher can tell you more.",
  exited:
    "Our records show that your child has met the goal, or has finished English language services. Ask the school what comes next.",
  focus: (domain) => `The part where help may matter most now: ${domain}.`,
  helpHeading: "What you can do",
  help: [
    "Keep talking and reading with your child in your home language. That helps with English too.",
    "Ask the teacher what help your child gets, and what you can practice at home.",
    "Ask the school for an interpreter if you would like one.",
  ],
  whoDecides: "This page does not decide anything. The school decides, following your state's rules.",
};

const SPANISH: FamilyWording = {
  title: "El progreso de su hijo o hija en inglés",
  simulated: "Ejemplo. Este estudiante es simulado; no es una persona real.",
  grade: (grade) => (grade === 0 ? "kínder" : `grado ${grade}`),
  spring: (year) => `primavera de ${year}`,
  introduction:
    "Cada año, los estudiantes que están aprendiendo inglés toman un examen de inglés. Así la escuela puede ver cuándo un estudiante está listo para terminar los servicios de apoyo en inglés.",
  resultsHeading: "El examen más reciente",
  domains: { listening: "Escuchar", speaking: "Hablar", reading: "Leer", writing: "Escribir" },
  level: (level, highest = 5) => `Nivel ${level} de ${highest}`,
  overall: (level, highest) => `El nivel general de su hijo o hija es ${level} de ${highest}.`,
  nextGoal: (level) =>
    `Para terminar los servicios de apoyo en inglés el próximo año, el nivel general debe ser al menos ${level}.`,
  furtherGoal: "Algunas partes del examen también deben alcanzar un nivel propio.",
  whatIf: "Este cálculo usa una regla que la escuela solo está probando. No es la regla real.",
  withoutLevel: {
    scored: "No se conoce el nivel",
    blank: "Sin puntaje",
    exempt: "No tenía que tomar esta parte",
    notAttempted: "No tomó esta parte",
  },
  change: (levels) =>
    levels === 0
      ? "Igual que el año anterior"
      : `${levels > 0 ? "Subió" : "Bajó"} ${Math.abs(levels)} desde el año anterior`,
  statuses: {
    Emerging: "Su hijo o hija está empezando a aprender inglés.",
    Progressing: "Su hijo o hija va en camino a la meta.",
    Proficient: "Su hijo o hija alcanzó el nivel 4 o 5 en cada parte que tenía que tomar.",
    "Not determined": "Este examen no da un resultado general.",
  },
  goal: "La meta es el nivel 4 o 5 en todas las partes, en el mismo año.",

  score: (score, second) =>
    `${second ? "En el segundo examen, su" : "Su"} hijo o hija obtuvo ${score} puntos.`,
  cut: (score) => `La meta para ese grado es ${score}.`,
  outlookHeading: "De cara al futuro",
  outlook: (ofHundred, when) =>
    `De cada 100 estudiantes con puntajes como los de su hijo o hija, ${ofHundred} terminan los servicios de apoyo en inglés a más tardar al final del ${when}.`,
  amounts: { few: "menos de 5", most: "más de 95", about: (count) => `unos ${count}` },
  icons: {
    label: "100 estudiantes",
    exit: "Terminan para entonces",
    stay: "Siguen recibiendo apoyo en inglés",
  },
  oneTest: "Esto se basa en un solo examen, así que el próximo puede cambiarlo mucho.",
  uncertain:
    "Es un cálculo basado en otros estudiantes. No es una promesa ni un límite: su hijo o hija puede necesitar menos tiempo, o más.",
  noForecast:
    "No tenemos un cálculo de cuándo su hijo o hija terminará los servicios de apoyo en inglés. Su maestro o maestra puede darle más información.",
  exited:
    "Según nuestros registros, su hijo o hija alcanzó la meta o terminó los servicios de apoyo en inglés. Pregunte en la escuela cuál es el siguiente paso.",
  focus: (domain) => `La parte en la que el apoyo puede ser más importante ahora: ${domain}.`,
  helpHeading: "Lo que usted puede hacer",
  help: [
    "Siga hablando y leyendo con su hijo o hija en el idioma de su hogar. Eso también ayuda con el inglés.",
    "Pregunte al maestro o a la maestra qué apoyo recibe y qué pueden practicar en casa.",
    "Pida un intérprete a la escuela si lo desea.",
  ],
  whoDecides: "Esta hoja no decide nada. La decisión la toma la escuela, según las reglas de su estado.",
};

export const FAMILY_WORDING = { en: ENGLISH, es: SPANISH };
export type Language = keyof typeof FAMILY_WORDING;

export function familyAmount({ amounts }: FamilyWording, probability: number): string {
  const rounded = nearestFive(probability);
  return rounded < 5 ? amounts.few : rounded > 95 ? amounts.most : amounts.about(rounded);
}

export function familySpring(
  words: FamilyWording,
  { grade, year }: { grade: number; year: number | null },
): string {
  return year === null ? words.grade(grade) : `${words.grade(grade)} (${words.spring(year)})`;
}
