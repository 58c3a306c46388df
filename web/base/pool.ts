export type ShareDone = (share: number) => void;

/** By name: what each kind of task takes and gives. Both are plain values. */
export type TaskTypes = Record<string, { input: unknown; result: unknown }>;

/** Runs a task as soon as a thread is free. */
export type Pool<Tasks extends TaskTypes> = <Name extends keyof Tasks>(
  name: Name,
  input: Tasks[Name]["input"],
  progress: ShareDone,
) => Promise<Tasks[Name]["result"]>;

/** Results are in the order of `inputs`. */
export function runAll<Tasks extends TaskTypes, Name extends keyof Tasks>(
  pool: Pool<Tasks>,
  name: Name,
  inputs: Tasks[Name]["input"][],
  progress: ShareDone,
): Promise<Tasks[Name]["result"][]> {
  const shares = inputs.map(() => 0);
  progress(0);
  return Promise.all(
    inputs.map(async (input, index) => {
      const report = (share: number): void => {
        shares[index] = share;
        progress(shares.reduce((sum, one) => sum + one) / shares.length);
      };
      const result = await pool(name, input, report);
      report(1);
      return result;
    }),
  );
}
