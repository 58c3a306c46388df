#include "bindings/srem_values.h"
#include "srem/fit/exit_threshold.h"
#include "srem/model/exit_rule.h"
#include "srem/model/parameters.h"

namespace exitcast::js {
namespace {

struct FitInput {
  Cohort cohort;
  Model model;
  Progress progress;
};

LaplaceFit fit(const FitInput& input) { return fitLaplace(input.cohort, input.model, {.progress = input.progress}); }

struct DrawInput {
  Cohort cohort;
  Model model;
  Approximation fit;
  // A row per draw of MCMC, which is then thinned, and `fit` is not used.
  std::optional<RowMatrix> sample;
  Index draws = 0;
  std::uint64_t seed = 0;
  Progress progress;
};

Posterior draw(const DrawInput& input) {
  const DrawOptions options{.draws = input.draws, .seed = input.seed, .progress = input.progress};
  return input.sample ? thinPosterior(input.cohort, input.model, input.sample->transpose(), options)
                      : drawPosterior(input.cohort, input.model, input.fit.mode, input.fit.covariance, options);
}

struct ParameterDrawsInput {
  Cohort cohort;
  Model model;
  Approximation fit;
  Index draws = 0;
  int batches = 1;
  std::uint64_t seed = 0;
};

// A row per draw.
MatrixXd parameterDraws(const ParameterDrawsInput& input) {
  const DrawOptions options{.draws = input.draws, .seed = input.seed};
  return drawParameters(input.cohort, input.model, input.fit.mode, input.fit.covariance, options, input.batches)
      .transpose();
}

struct ModelShape {
  Model model;
  Index scores = 0;
  Index growthColumns = 0;
  Index hazardColumns = 0;
};

ParameterBlocks parameterBlocks(const ModelShape& shape) {
  constexpr Index kMostScores = 32;
  require(shape.scores > 0 && shape.scores <= kMostScores, "a model has 1 to 32 scores");
  return Layout(shape.model, shape.scores, shape.growthColumns, shape.hazardColumns).blocks();
}

struct ScoredOutcomes {
  VectorXi group;
  VectorXd score;
  VectorXi outcome;
};

struct ExitThresholdsInput {
  ScoredOutcomes cases;
  Index groups = 0;
};

Nullable<VectorXd> exitThresholds(const ExitThresholdsInput& input) {
  const auto& [group, score, outcome] = input.cases;
  require(score.size() == group.size() && outcome.size() == group.size(), "each case needs a score and an outcome");
  std::vector<ScoredOutcome> cases;
  cases.reserve(group.size());
  for (Index i = 0; i < group.size(); ++i)
    cases.push_back({.group = group[i], .score = score[i], .event = outcome[i] == 1});
  const std::optional<VectorXd> cuts = findExitThresholds(cases, input.groups);
  if (!cuts) return std::nullopt;
  return *cuts;
}

struct MeetsRuleInput {
  RowMatrix weights;
  RowMatrix cuts;
  RowMatrix scores;
};

VectorXd applyRule(const MeetsRuleInput& input) {
  const auto& [weights, cuts, scores] = input;
  require(cuts.rows() == scores.rows() && cuts.cols() == weights.rows() && scores.cols() == weights.cols() &&
              scores.cols() > 0,
          "the rule must fit the scores");
  VectorXd met(scores.rows());
  for (Index row = 0; row < met.size(); ++row)
    met[row] = meetsRule(weights, cuts.row(row).data(), scores.row(row).data());
  return met;
}

}  // namespace

EMSCRIPTEN_BINDINGS(srem_fit) {
  expose("fitLaplace", &fit);
  expose("drawPosterior", &draw);
  expose("drawParameters", &parameterDraws);
  expose("parameterBlocks", &parameterBlocks);
  expose("findExitThresholds", &exitThresholds);
  expose("meetsRule", &applyRule);
  expose("independentColumns", &independentColumns);
}

}  // namespace exitcast::js
