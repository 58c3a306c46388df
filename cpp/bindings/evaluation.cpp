#include "bindings/evaluation_values.h"
#include "evaluation/survival.h"
#include "evaluation/track_record.h"
#include "evaluation/year_variation.h"
#include "landmark/baseline.h"
#include "numerics/intervals.h"

namespace exitcast::js {
namespace {

val discrimination(const val& input) {
  return write(discriminate(readDoubles(input["chances"]), readInts(input["outcomes"])));
}

FollowUp readFollowUp(const val& input) {
  return {.periods = readInts(input["periods"]), .events = readInts(input["events"])};
}

CheckedForecasts readChecked(const val& input) {
  return {.chances = readDoubles(input["chances"]),
          .followUp = readFollowUp(input),
          .person = readInts(input["person"]),
          .horizon = readCount(input["horizon"])};
}

LastScores readLastScores(const val& input) {
  return {.score = readDoubles(input["score"]), .groups = readMatrix<int>(input["groups"])};
}

val writeSkill(const Skill& skill) {
  return object({{"auc", writeRange(skill.auc)}, {"brier", writeRange(skill.brier)}});
}

val writeRate(const Rate& rate) {
  return object({{"share", writeRange(rate.share)}, {"cases", val(rate.cases)}, {"people", val(rate.people)}});
}

val record(const val& input) {
  const TrackRecord result = trackRecord(readChecked(input), readDoubles(input["baseline"]), readSeed(input["seed"]));
  return object({{"model", write(result.model)},
                 {"baseline", write(result.baseline)},
                 {"modelSkill", writeSkill(result.modelSkill)},
                 {"baselineSkill", writeSkill(result.baselineSkill)},
                 {"gain", writeSkill(result.gain)}});
}

val groupRecords(const val& input) {
  val records = val::array();
  for (const GroupRecord& one :
       recordByGroup(readChecked(input), readInts(input["group"]), readCount(input["groups"]))) {
    records.call<void>("push", object({{"meanChance", val(one.meanChance)},
                                       {"events", writeRate(one.events)},
                                       {"missed", writeRate(one.missed)},
                                       {"falseAlarms", writeRate(one.falseAlarms)}}));
  }
  return records;
}

val baseline(const val& input) {
  return writeMatrix(lastScoreBaseline(readLastScores(input["training"]), readFollowUp(input["training"]),
                                       readLastScores(input["targets"])));
}

val survival(const val& input) {
  const SurvivalCurve curve = kaplanMeier(readInts(input["periods"]), readInts(input["events"]),
                                          input["asInterval"].isTrue() ? kIntervalTail : kRangeTail);
  return object({{"atRisk", write(curve.atRisk)},
                 {"surviving", write(curve.surviving)},
                 {"median", val(curve.median)},
                 {"earliestMedian", val(curve.earliestMedian)},
                 {"latestMedian", val(curve.latestMedian)}});
}

val totalDifference(const val& input) {
  const VectorXd terms = readDoubles(input["terms"]);
  const VectorXd less = readDoubles(input["less"]);
  require(terms.size() == less.size(), "both totals must be over the same units");
  return write(totalOf(terms - less));
}

val groupMeans(const val& input) {
  return write(meansByGroup(readDoubles(input["values"]), readInts(input["group"]), readCount(input["groups"])));
}

val yearVariation(const val& input) {
  const VectorXd past = pastYearShifts({.chances = readDoubles(input["chances"]),
                                        .outcomes = readInts(input["outcomes"]),
                                        .year = readInts(input["year"])});
  return object({{"past", write(past)},
                 {"shifts", writeMatrix(drawYearShifts(past, readCount(input["yearsAhead"]), readCount(input["draws"]),
                                                       readSeed(input["seed"])))}});
}

val quantiles(const val& input) {
  return writeMatrix(quantilesByGroup(readDoubles(input["values"]), readInts(input["group"]),
                                      readCount(input["groups"]), readDoubles(input["probabilities"])));
}

}  // namespace

EMSCRIPTEN_BINDINGS(evaluation) {
  emscripten::function("discriminate", &discrimination);
  emscripten::function("trackRecord", &record);
  emscripten::function("recordByGroup", &groupRecords);
  emscripten::function("meansByGroup", &groupMeans);
  emscripten::function("totalDifference", &totalDifference);
  emscripten::function("lastScoreBaseline", &baseline);
  emscripten::function("kaplanMeier", &survival);
  emscripten::function("yearVariation", &yearVariation);
  emscripten::function("quantilesByGroup", &quantiles);
}

}  // namespace exitcast::js
