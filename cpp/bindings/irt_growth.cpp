#include "bindings/irt_values.h"
#include "irt/true_scores.h"
#include "numerics/intervals.h"

namespace exitcast::js {
namespace {

val writeGrowth(const irt::Achievement& achievement) {
  const irt::GrowthPercentiles growth = irt::growthPercentiles(achievement);
  return object({{"percentiles", write(growth.percentiles)},
                 {"errors", write(growth.errors)},
                 {"correlation", val(growth.correlation)}});
}

val growthFromAbilities(const val& input) {
  const irt::ItemBank bank = readBank(input["bank"]);
  const MatrixXd scales = bank.sds.lazyProduct(bank.sds.transpose());
  return writeGrowth({bank.means, scales.cwiseProduct(bank.correlation), readAbilities(input["abilities"])});
}

val growthFromScores(const val& input) {
  const val given = input["measures"];
  std::vector<irt::MeasuredScores> measures;
  for (int index = 0; index < given["length"].as<int>(); ++index) {
    const RowMatrix scores = readMatrix(given[index]["scores"]);
    const val errors = given[index]["errors"];
    measures.push_back({scores, errors.isNull() ? irt::errorsAtReliability(scores, input["reliability"].as<double>())
                                                : readMatrix(errors)});
  }
  const std::optional<irt::Achievement> achievement = irt::estimateTrueScores(irt::meanOf(measures));
  return achievement ? writeGrowth(*achievement) : val::null();
}

val summariseGrowth(const val& input) {
  const std::vector<irt::GroupMean> groups =
      irt::groupMeans(readDoubles(input["percentiles"]), readInts(input["group"]), readCount(input["groups"]));
  return object({{"correlation", val(momentsOfVector(readDoubles(input["correlations"])).mean)},
                 {"reliability", val(irt::percentileReliability(readDoubles(input["errors"])))},
                 {"students", writeField<int>(groups, &irt::GroupMean::students)},
                 {"means", writeField<double>(groups, &irt::GroupMean::mean)},
                 {"errors", writeField<double>(groups, &irt::GroupMean::error)}});
}

val plannedReliability(const val& plan) {
  return val(irt::plannedReliability({.testReliability = plan["testReliability"].as<double>(),
                                      .correlation = plan["correlation"].as<double>(),
                                      .priorYears = readCount(plan["priorYears"]),
                                      .fading = plan["fading"].isTrue()}));
}

}  // namespace

EMSCRIPTEN_BINDINGS(irt_growth) {
  emscripten::function("growthFromAbilities", &growthFromAbilities);
  emscripten::function("growthFromScores", &growthFromScores);
  emscripten::function("summariseGrowth", &summariseGrowth);
  emscripten::function("plannedReliability", &plannedReliability);
}

}  // namespace exitcast::js
