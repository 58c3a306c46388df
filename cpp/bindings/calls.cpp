// The module's three functions, which web/engine/engine.ts and scripts/build-engine.js use.

#include "bindings/calls.h"

#include <new>
#include <stdexcept>

namespace exitcast::js {
namespace {

std::map<std::string, Call>& calls() {
  static std::map<std::string, Call> all;
  return all;
}

val callNames() {
  const val names = val::array();
  for (const auto& [name, call] : calls()) names.call<void>("push", name);
  return names;
}

val runCall(const std::string& name, const val& input) {
  val outcome = val::object();
  const auto fail = [&](const char* failure, const std::exception& error) {
    outcome.set("failure", val(failure));
    outcome.set("message", val(error.what()));
  };
  try {
    outcome.set("result", calls().at(name).run(input));
  } catch (const std::invalid_argument& error) {
    fail("invalidArgument", error);
  } catch (const std::domain_error& error) {
    fail("numerical", error);
  } catch (const std::bad_alloc& error) {
    fail("outOfMemory", error);
  } catch (const std::length_error& error) {
    fail("outOfMemory", error);
  } catch (const std::exception& error) {
    fail("internal", error);
  }
  return outcome;
}

constexpr const char* kFixedDeclarations = R"(
/** Row by row. A missing number is NaN, here and throughout. */
export interface Matrix<Values = Float64Array> {
  rows: number;
  columns: number;
  values: Values;
}

/** Any list of numbers will do for a typed array that goes in. */
export type Input<T> = T extends Float64Array | Int32Array
  ? ArrayLike<number>
  : T extends (share: number) => void
    ? T
    : { [Field in keyof T]: Input<T[Field]> };

export type Failure = "invalidArgument" | "numerical" | "outOfMemory" | "internal";

export default function createModule(): Promise<{
  callNames(): (keyof Calls)[];
  runCall(name: keyof Calls, input: unknown): { result: unknown } | { failure: Failure; message: string };
  declarations(): string;
  stackSave(): number;
  stackRestore(pointer: number): void;
}>;
)";

// The text of engine.d.ts.
std::string declarations() {
  Interfaces interfaces;
  std::string text = "\nexport interface Calls {\n";
  for (const auto& [name, call] : calls()) {
    text.append("  ").append(name).append("(input: Input<").append(call.inputType(interfaces)).append(">): ");
    text.append(call.resultType(interfaces)).append(";\n");
  }
  text.append("}\n");
  for (const auto& [name, body] : interfaces)
    text.append("\nexport interface ").append(name).append(" {\n").append(body).append("}\n");
  return text + kFixedDeclarations;
}

}  // namespace

void addCall(const char* name, const Call& call) {
  requireField(calls().try_emplace(name, call).second, name, "is exposed twice");
}

EMSCRIPTEN_BINDINGS(calls) {
  emscripten::function("callNames", &callNames);
  emscripten::function("runCall", &runCall);
  emscripten::function("declarations", &declarations);
}

}  // namespace exitcast::js
