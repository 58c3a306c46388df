// The engine's constants that TypeScript needs too. scripts/build-engine.js writes them to constants.ts.

#include <emscripten/bind.h>

#include "irt/items.h"
#include "numerics/distributions.h"
#include "planning/caseload.h"
#include "srem/predict/forecast_summary.h"

namespace exitcast::js {
namespace {

emscripten::val constants() {
  emscripten::val all = emscripten::val::object();
  all.set("SDS_TO_RANGE_END", -normalQuantile(kRangeTail));
  all.set("MAX_YEARS", kMostSprings);
  all.set("PLANNING_SPRINGS", kPlanningSprings);
  all.set("CASELOAD_SPRINGS", kCaseloadSprings);
  all.set("CASELOAD_LEVELS", kCaseloadLevels);
  all.set("NOWHERE", kNowhere);
  all.set("UNKNOWN_OUTCOME", kUnknownOutcome);
  all.set("NO_DESIGN_ROW", Design::kNoRow);
  all.set("NO_ANSWER", irt::kNoAnswer);
  all.set("MOST_DIMENSIONS", irt::kMostDimensions);
  return all;
}

}  // namespace

EMSCRIPTEN_BINDINGS(constants) { emscripten::function("constants", &constants); }

}  // namespace exitcast::js
