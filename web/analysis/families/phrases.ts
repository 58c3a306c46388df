// Every word on the family page. Translators' files hold these keys, so a key keeps its meaning and its placeholders.

export const ENGLISH = {
  title: "Your child's progress in English",
  student_id: "Student ID",
  school_code: "School code",
  kindergarten: "kindergarten",
  grade: "grade {grade}",
  grade_and_spring: "{grade} (spring {year})",
  introduction:
    "Each year, students who are learning English take an English test. It helps the school see when a student is ready to finish English language services.",
  results_heading: "The latest test",
  listening: "Listening",
  speaking: "Speaking",
  reading: "Reading",
  writing: "Writing",
  level: "Level {level} of {highest}",
  overall_level: "Your child's overall level is {level} of {highest}.",
  level_estimated:
    "Levels on this page may be estimates from the scores. The state's report has the official ones.",
  level_unknown: "Level not known",
  no_score: "No score",
  exempt: "Did not need to take this part",
  not_attempted: "Did not take this part",
  same: "Same as the year before",
  up: "Up {levels} from the year before",
  down: "Down {levels} from the year before",
  emerging: "Your child is starting to learn English.",
  progressing: "Your child is on the way to the goal.",
  proficient: "Your child reached level 4 or 5 in each part that they had to take.",
  not_determined: "This test does not give an overall result.",
  score: "Your child scored {score}.",
  second_score: "On the second test, your child scored {score}.",
  goals_heading: "What your child is working toward",
  goal_level: "This year's goal is an overall level of {level}.",
  goal_level_again: "This year's goal is to keep an overall level of {level} or higher, on a harder test.",
  goal_upper_half: "This year's goal is the upper half of overall level {level}.",
  goal_score: "This year's goal is a score of {score}.",
  goal_one_part: "This year's goal is level 3 in at least one part.",
  goal_two_parts: "This year's goal is to go up a level, or be at the highest, in at least two parts.",
  goal_every_part: "This year's goal is level {level} or higher in every part.",
  goal_every_and_one: "This year's goal is level 2 or higher in every part, with level 3 in at least one.",
  not_tested: "We have no result from the yearly test for your child yet.",
  exit_level:
    "To finish English language services after the next test, the overall level must be at least {level}.",
  exit_score: "To finish English language services after the next test, the score must be at least {score}.",
  exit_domains:
    "To finish English language services, a student needs level 4 or 5 in every part, in the same year.",
  exit_parts_too: "Some parts of the test must reach a level of their own too.",
  exit_second_too: "The second test has a goal of its own.",
  exit_unknown: "Ask the school what your child needs to finish English language services.",
  focus: "The part where help may matter most now: {part}.",
  exited:
    "Our records show that your child has met the goal, or has finished English language services. Ask the school what comes next.",
  outlook_heading: "Looking ahead",
  outlook:
    "Of 100 students with scores like your child's, {amount} finish English language services by the end of {when}.",
  few: "fewer than 5",
  most: "more than 95",
  about: "about {count}",
  figures: "100 students",
  figures_exit: "Finish by then",
  figures_stay: "Keep getting help with English",
  uncertain:
    "This is an estimate from other students. It is not a promise or a limit: your child may need less time, or more.",
  one_test: "This comes from one test, so the next one may change it a lot.",
  help_heading: "What you can do",
  help_home: "Keep talking and reading with your child in your home language. That helps with English too.",
  help_teacher: "Ask the teacher what help your child gets, and what you can practice at home.",
  help_interpreter: "Ask the school for an interpreter if you would like one.",
  contact: "Questions? Contact:",
  who_decides: "This page does not decide anything. The school decides, following your state's rules.",
  simulated: "Example. This student is simulated, and is not a real child.",
  what_if: "This estimate uses a rule that the school is only trying out. It is not the real rule.",
  levels_reset:
    "It was {level} the year before. The levels have been reset since then, so the two cannot be compared.",
  level_before: "Was {level}, on the old levels",
  levels_ahead: "The levels are being reset. On the new ones, the latest result would be level {level}.",
  goal_unsure:
    "We do not have your child's first result, so the state's goal may be different. Ask the school.",
  other_test: "On the test called {test}, your child's overall level was {level}.",
  overall_estimated:
    "From the parts that your child took, we estimate an overall level of about {level}. An estimate is not an official result, and cannot end English language services.",
  from_six_states: "It draws on students in six states, tested before the pandemic and the new test.",
};

export type PhraseKey = keyof typeof ENGLISH;
export type Phrases = Record<PhraseKey, string>;

export const PHRASE_KEYS = Object.keys(ENGLISH) as PhraseKey[];

/** Older translations lack these, and are whole without them: a page then leaves out what would need one. */
export const LATER_PHRASES = {
  levels_reset: "",
  level_before: "",
  levels_ahead: "",
  goal_unsure: "",
  goal_two_parts: "",
  other_test: "",
  overall_estimated: "",
  from_six_states: "",
};

/** Written by a language model. */
export const SPANISH: Phrases = {
  title: "El progreso de su hijo o hija en inglés",
  student_id: "Número de estudiante",
  school_code: "Código de la escuela",
  kindergarten: "kínder",
  grade: "grado {grade}",
  grade_and_spring: "{grade} (primavera de {year})",
  introduction:
    "Cada año, los estudiantes que están aprendiendo inglés toman un examen de inglés. Así la escuela puede ver cuándo un estudiante está listo para terminar los servicios de apoyo en inglés.",
  results_heading: "El examen más reciente",
  listening: "Escuchar",
  speaking: "Hablar",
  reading: "Leer",
  writing: "Escribir",
  level: "Nivel {level} de {highest}",
  overall_level: "El nivel general de su hijo o hija es {level} de {highest}.",
  level_estimated:
    "Los niveles de esta hoja pueden ser cálculos basados en los puntajes. El informe del estado tiene los niveles oficiales.",
  level_unknown: "No se conoce el nivel",
  no_score: "Sin puntaje",
  exempt: "No tenía que tomar esta parte",
  not_attempted: "No tomó esta parte",
  same: "Igual que el año anterior",
  up: "Subió {levels} desde el año anterior",
  down: "Bajó {levels} desde el año anterior",
  emerging: "Su hijo o hija está empezando a aprender inglés.",
  progressing: "Su hijo o hija va en camino a la meta.",
  proficient: "Su hijo o hija alcanzó el nivel 4 o 5 en cada parte que tenía que tomar.",
  not_determined: "Este examen no da un resultado general.",
  score: "Su hijo o hija obtuvo {score} puntos.",
  second_score: "En el segundo examen, su hijo o hija obtuvo {score} puntos.",
  goals_heading: "Las metas de su hijo o hija",
  goal_level: "La meta de este año es un nivel general de {level}.",
  goal_level_again:
    "La meta de este año es mantener un nivel general de {level} o más, en un examen más difícil.",
  goal_upper_half: "La meta de este año es la mitad superior del nivel general {level}.",
  goal_score: "La meta de este año es un puntaje de {score}.",
  goal_one_part: "La meta de este año es el nivel 3 en al menos una parte.",
  goal_two_parts: "La meta de este año es subir un nivel, o estar en el más alto, en al menos dos partes.",
  goal_every_part: "La meta de este año es el nivel {level} o más en todas las partes.",
  goal_every_and_one:
    "La meta de este año es el nivel 2 o más en todas las partes, con el nivel 3 en al menos una.",
  not_tested: "Todavía no tenemos un resultado del examen anual de su hijo o hija.",
  exit_level:
    "Para terminar los servicios de apoyo en inglés después del próximo examen, el nivel general debe ser al menos {level}.",
  exit_score:
    "Para terminar los servicios de apoyo en inglés después del próximo examen, el puntaje debe ser al menos {score}.",
  exit_domains:
    "Para terminar los servicios de apoyo en inglés, se necesita el nivel 4 o 5 en todas las partes, en el mismo año.",
  exit_parts_too: "Algunas partes del examen también deben alcanzar un nivel propio.",
  exit_second_too: "El segundo examen tiene su propia meta.",
  exit_unknown:
    "Pregunte en la escuela qué necesita su hijo o hija para terminar los servicios de apoyo en inglés.",
  focus: "La parte en la que el apoyo puede ser más importante ahora: {part}.",
  exited:
    "Según nuestros registros, su hijo o hija alcanzó la meta o terminó los servicios de apoyo en inglés. Pregunte en la escuela cuál es el siguiente paso.",
  outlook_heading: "De cara al futuro",
  outlook:
    "De cada 100 estudiantes con puntajes como los de su hijo o hija, {amount} terminan los servicios de apoyo en inglés a más tardar al final del {when}.",
  few: "menos de 5",
  most: "más de 95",
  about: "unos {count}",
  figures: "100 estudiantes",
  figures_exit: "Terminan para entonces",
  figures_stay: "Siguen recibiendo apoyo en inglés",
  uncertain:
    "Es un cálculo basado en otros estudiantes. No es una promesa ni un límite: su hijo o hija puede necesitar menos tiempo, o más.",
  one_test: "Esto se basa en un solo examen, así que el próximo puede cambiarlo mucho.",
  help_heading: "Lo que usted puede hacer",
  help_home:
    "Siga hablando y leyendo con su hijo o hija en el idioma de su hogar. Eso también ayuda con el inglés.",
  help_teacher: "Pregunte al maestro o a la maestra qué apoyo recibe y qué pueden practicar en casa.",
  help_interpreter: "Pida un intérprete a la escuela si lo desea.",
  contact: "¿Tiene preguntas? Comuníquese con:",
  who_decides: "Esta hoja no decide nada. La decisión la toma la escuela, según las reglas de su estado.",
  simulated: "Ejemplo. Este estudiante es simulado; no es una persona real.",
  what_if: "Este cálculo usa una regla que la escuela solo está probando. No es la regla real.",
  levels_reset:
    "El año anterior fue {level}. Desde entonces los niveles cambiaron, así que no se pueden comparar.",
  level_before: "Antes {level}, con los niveles anteriores",
  levels_ahead:
    "Los niveles van a cambiar. Con los nuevos, el resultado más reciente sería el nivel {level}.",
  goal_unsure:
    "No tenemos el primer resultado de su hijo o hija, así que la meta del estado puede ser otra. Pregunte a la escuela.",
  other_test: "En el examen llamado {test}, el nivel general de su hijo o hija fue {level}.",
  overall_estimated:
    "Con las partes que tomó su hijo o hija, calculamos un nivel general aproximado de {level}. Este cálculo no es un resultado oficial y no puede dar fin a los servicios de inglés.",
  from_six_states: "Usa datos de estudiantes de seis estados, de antes de la pandemia y del examen nuevo.",
};

export const TRANSLATORS_NOTES: Partial<Phrases> = {
  student_id: "Comes before the number.",
  school_code: "Comes before the number.",
  grade: "{grade} is 1 to 12.",
  grade_and_spring: "{grade} is your phrase for a grade or for kindergarten.",
  level: "As in: Level 3 of 5.",
  up: "{levels} is a change in level, such as 1 or 0.4.",
  down: "{levels} is a change in level, such as 1 or 0.4.",
  levels_reset: "Follows the overall level.",
  level_before: "Stands under the level in one part.",
  goal_unsure: "Follows the goal. Without it, such a goal is left off the page.",
  overall_estimated:
    "For a test that lacks a part. Without it, the goal and the forecast are left off that page.",
  from_six_states: "Follows the phrase that says that the forecast is an estimate.",
  goal_level: "For the coming test.",
  goal_level_again: "For a child who is at that level already.",
  focus: "{part} is listening, speaking, reading or writing.",
  outlook: "{amount} is one of the next three phrases. {when} is as in: grade 5 (spring 2028).",
  about: "{count} is 5 to 95.",
  figures: "Describes a picture of 100 figures.",
  figures_exit: "The picture's filled figures.",
  figures_stay: "The picture's other figures.",
  contact: "Comes before a name and a phone number.",
  simulated: "Only on examples.",
};

export const PLACEHOLDER = /\{(\w+)\}/g;

export const placeholdersIn = (text: string): string[] => [...new Set(text.match(PLACEHOLDER))];

export type Say = (key: PhraseKey, values?: Record<string, string | number>) => string;

export function sayingIn(phrases: Phrases): Say {
  return (key, values = {}) => phrases[key].replace(PLACEHOLDER, (_, name) => String(values[name]));
}

export function changePhrase(levels: number, say: Say = sayingIn(ENGLISH)): string {
  return levels === 0 ? say("same") : say(levels > 0 ? "up" : "down", { levels: Math.abs(levels) });
}
