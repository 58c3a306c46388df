#include "bindings/evaluation_values.h"
#include "evaluation/calibration.h"
#include "evaluation/survival.h"
#include "evaluation/year_variation.h"

namespace exitcast::js {
namespace {

val discrimination(const val& input) {
  return write(discriminate(readDoubles(input["chances"]), readInts(input["outcomes"])));
}

val calibration(const val& input) {
  const GroupCalibration result = calibrateByGroup(readDoubles(input["chances"]), readInts(input["outcomes"]),
                                                   readInts(input["group"]), input["groups"].as<int>());
  return object({{"cases", write(result.cases)},
                 {"meanChance", write(result.meanChance)},
                 {"eventShare", write(result.eventShare)}});
}

val baseline(const val& input) {
  const int groups = input["groups"].as<int>();
  const GroupedLogistic regression(readScoredOutcomes(input["training"]), groups);
  const VectorXi group = readInts(input["targets"]["group"]);
  VectorXd chances = readDoubles(input["targets"]["score"]);
  require(group.size() == chances.size() && allWithin(group, 0, groups), "each target needs a group");
  for (Index i = 0; i < chances.size(); ++i) chances[i] = regression.chance(group[i], chances[i]);
  return write(chances);
}

val survival(const val& input) {
  const SurvivalCurve curve = kaplanMeier(readInts(input["periods"]), readInts(input["events"]));
  return object(
      {{"atRisk", write(curve.atRisk)}, {"surviving", write(curve.surviving)}, {"median", val(curve.median)}});
}

val yearVariation(const val& input) {
  const VectorXd past = pastYearShifts({.chances = readDoubles(input["chances"]),
                                        .outcomes = readInts(input["outcomes"]),
                                        .year = readInts(input["year"])});
  return object({{"past", write(past)},
                 {"shifts", writeMatrix(drawYearShifts(past, input["yearsAhead"].as<int>(), input["draws"].as<int>(),
                                                       readSeed(input["seed"])))}});
}

val quantiles(const val& input) {
  return writeMatrix(quantilesByGroup(readDoubles(input["values"]), readInts(input["group"]), input["groups"].as<int>(),
                                      readDoubles(input["probabilities"])));
}

}  // namespace

EMSCRIPTEN_BINDINGS(evaluation) {
  emscripten::function("discriminate", &discrimination);
  emscripten::function("calibrateByGroup", &calibration);
  emscripten::function("lastScoreBaseline", &baseline);
  emscripten::function("kaplanMeier", &survival);
  emscripten::function("yearVariation", &yearVariation);
  emscripten::function("quantilesByGroup", &quantiles);
}

}  // namespace exitcast::js
