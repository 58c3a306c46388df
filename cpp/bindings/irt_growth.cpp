#include "bindings/irt_values.h"
#include "irt/shrinkage.h"
#include "irt/true_scores.h"
#include "numerics/intervals.h"

namespace exitcast::js {
namespace {

struct GrowthFromAbilitiesInput {
  irt::ItemBank bank;
  irt::Abilities abilities;
};

irt::GrowthPercentiles growthFromAbilities(const GrowthFromAbilitiesInput& input) {
  const irt::ItemBank& bank = input.bank;
  irt::requireValid(bank);
  validate(input.abilities);
  const MatrixXd scales = bank.sds.lazyProduct(bank.sds.transpose());
  return irt::growthPercentiles({bank.means, scales.cwiseProduct(bank.correlation), input.abilities});
}

struct Measure {
  RowMatrix scores;
  Nullable<RowMatrix> errors;
};

struct GrowthFromScoresInput {
  std::vector<Measure> measures;
  // For the measures that have no errors.
  std::optional<double> reliability;
  // Of each measure, where they are to be modelled jointly.
  std::optional<VectorXd> weights;
};

// Growth in the mean of the measures, or in their weighted sum. Null when there is no fit.
Nullable<irt::GrowthPercentiles> growthFromScores(const GrowthFromScoresInput& input) {
  std::vector<irt::MeasuredScores> measures;
  measures.reserve(input.measures.size());
  for (const auto& [scores, errors] : input.measures)
    measures.push_back(
        {scores, errors ? *errors : irt::errorsAtReliability(scores, input.reliability.value_or(kMissing))});
  const std::optional<irt::Achievement> achievement =
      input.weights ? irt::estimateJointly(measures, *input.weights) : irt::estimateTrueScores(irt::meanOf(measures));
  if (!achievement) return std::nullopt;
  return irt::growthPercentiles(*achievement);
}

struct GrowthSummaryInput {
  // That of each student's peer group.
  VectorXd correlations;
  VectorXd percentiles;
  VectorXd errors;
  VectorXi group;
  Index groups = 0;
};

struct GrowthSummary {
  double correlation = 0;
  double reliability = 0;
  VectorXi students;
  VectorXd means;
  VectorXd errors;
};

GrowthSummary summariseGrowth(const GrowthSummaryInput& input) {
  const std::vector<irt::GroupMean> groups = irt::groupMeans(input.percentiles, input.group, input.groups);
  return {.correlation = momentsOfVector(input.correlations).mean,
          .reliability = irt::percentileReliability(input.errors),
          .students = columnOf<int>(groups, &irt::GroupMean::students),
          .means = columnOf<double>(groups, &irt::GroupMean::mean),
          .errors = columnOf<double>(groups, &irt::GroupMean::error)};
}

}  // namespace

EMSCRIPTEN_BINDINGS(irt_growth) {
  expose("growthFromAbilities", &growthFromAbilities);
  expose("growthFromScores", &growthFromScores);
  expose("undoShrinkage", &irt::undoShrinkage);
  expose("summariseGrowth", &summariseGrowth);
  expose("plannedReliability", &irt::plannedReliability);
}

}  // namespace exitcast::js
