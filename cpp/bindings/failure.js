// Linked into Emscripten's module, whose variables it uses. Code to unwind the stack would be a tenth of the engine,
// so there is none. Calls keep no state, so a failed one is undone by putting back the memory as it was at the start.
{
  const { messageAt } = Module;
  const memory = HEAPU8.slice(0, _sbrk(0));
  const stack = stackSave();
  const tables = [emval_handles, emval_freelist, emval_methodCallers].map((table) => [table, [...table]]);

  const startAfresh = () => {
    HEAPU8.set(memory);
    stackRestore(stack);
    for (const [table, entries] of tables) table.splice(0, table.length, ...entries);
  };

  const errorOf = (name, message) =>
    new Error(
      message === "std::bad_alloc" ? "There is not enough memory for this cohort." : `${name}: ${message}`,
    );

  for (const [name, call] of Object.entries(Module)) {
    if (!call.argCount) continue;
    Module[name] = (input) => {
      try {
        return call(input);
      } catch (thrown) {
        const error = typeof thrown === "number" ? errorOf(name, messageAt(thrown)) : thrown;
        startAfresh();
        throw error;
      }
    };
  }
}
