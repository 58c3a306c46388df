// Ways to spoil any input that is made of numbers, arrays, matrices and objects.
import fc from "fast-check";

const ODD_NUMBERS = [
  ...[Number.NaN, Infinity, -Infinity, 0, -1, 1, 2, 0.5, 7, 100, -100, 1e-300, 1e-9],
  ...[1e9, -1e9, 2 ** 31 - 1, -(2 ** 31), 1e18, 1e300, -1e300],
];

type Change = [label: string, change: (value) => unknown];
type Mutation = { label: string; path: string[]; change: Change[1] };

const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);
const isNumbers = (value) => isList(value) && typeof value[0] !== "object";
const isObject = (value) => typeof value === "object" && value !== null;
const isMatrix = (value) => isObject(value) && "rows" in value && "columns" in value;

/** Of the same kind as `list`, whose entries it repeats. */
const resized = (list, length: number) =>
  list.constructor.from({ length: Math.max(0, length) }, (_, at) => list[at % list.length] ?? 0);

function reshaped(matrix, rows: number, columns: number) {
  return { rows, columns, values: resized(matrix.values, rows * columns) };
}

/** Every array at once, so that their lengths still agree. */
function cutTo(value, length: number) {
  if (isMatrix(value)) return reshaped(value, Math.min(value.rows, length), value.columns);
  if (isNumbers(value)) return value.slice(0, length);
  if (isList(value)) return value.map((entry) => cutTo(entry, length));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, cutTo(entry, length)]));
}

function changesTo(value, odd: number, place: number): Change[] {
  if (typeof value === "boolean") return [["flipped", (old) => !old]];
  if (typeof value === "number") return [[`= ${odd}`, () => odd]];
  if (!isObject(value)) return [];
  const changes = [0, 1].map((length): Change => [`cut to ${length}`, (old) => cutTo(old, length)]);
  for (const step of [-1, 1]) {
    if (isList(value)) changes.push([`length by ${step}`, (old) => resized(old, old.length + step)]);
    if (!isMatrix(value)) continue;
    changes.push(
      [`rows by ${step}`, (old) => reshaped(old, old.rows + step, old.columns)],
      [`columns by ${step}`, (old) => reshaped(old, old.rows, old.columns + step)],
    );
  }
  if (isMatrix(value)) changes.push(["without columns", (old) => reshaped(old, old.rows, 0)]);
  if (isNumbers(value)) {
    const at = place % value.length;
    changes.push(
      [`[${at}] = ${odd}`, (old) => old.map((entry, index) => (index === at ? odd : entry))],
      [`all = ${odd}`, (old) => old.map(() => odd)],
      [`times ${odd}`, (old) => old.map((entry) => entry * odd)],
    );
  }
  return changes;
}

/** Only into the first two entries of a list. */
function partsOf(value, path: string[] = []): [string[], unknown][] {
  const keys = isObject(value) && !isNumbers(value) ? Object.keys(value) : [];
  const inner = keys.slice(0, isList(value) ? 2 : undefined);
  return [[path, value], ...inner.flatMap((key) => partsOf(value[key], [...path, key]))];
}

export function mutationsOf(input: unknown): fc.Arbitrary<Mutation[]> {
  const parts = partsOf(input).filter(([, value]) => changesTo(value, 0, 0).length > 0);
  const one = fc
    .tuple(fc.constantFrom(...parts), fc.constantFrom(...ODD_NUMBERS), fc.nat())
    .chain(([[path, value], odd, place]) =>
      fc
        .constantFrom(...changesTo(value, odd, place))
        .map(([label, change]) => ({ label: `${path.join(".")} ${label}`, path, change })),
    );
  return fc.uniqueArray(one, { minLength: 1, maxLength: 2, selector: ({ path }) => path.join() });
}

function changed(value, { path: [key, ...path], change }: Omit<Mutation, "label">) {
  if (key === undefined) return change(value);
  // An earlier mutation may have taken the part away.
  if (!isObject(value) || value[key] === undefined) return value;
  return Object.assign(isList(value) ? [...value] : { ...value }, {
    [key]: changed(value[key], { path, change }),
  });
}

/** A copy. Wholes change before their parts, so that no matrix is reshaped to a spoiled size. */
export function mutated(input: unknown, mutations: Mutation[]): unknown {
  return mutations.toSorted((a, b) => a.path.length - b.path.length).reduce(changed, input);
}
