#include "bindings/srem_values.h"
#include "evaluation/approximation_check.h"
#include "evaluation/convergence.h"
#include "evaluation/pareto_smoothing.h"
#include "numerics/intervals.h"
#include "numerics/positive_definite.h"
#include "numerics/random.h"
#include "numerics/variational.h"
#include "srem/fit/laplace_intervals.h"
#include "srem/fit/log_posterior.h"
#include "srem/fit/mcmc.h"
#include "srem/fit/normal_approximation.h"

namespace exitcast::js {
namespace {

template <class Input>
Normal normalOf(const Input& input) {
  return varianceCappedNormal(Layout(input.cohort, input.model), input.fit.mode, input.fit.covariance);
}

struct Estimates {
  VectorXd estimates;
  VectorXd standardErrors;
};

struct LaplaceIntervalsInput {
  Cohort cohort;
  Model model;
  Estimates fit;
};

std::vector<Range> intervalsOfLaplace(const LaplaceIntervalsInput& input) {
  return laplaceIntervals(Layout(input.cohort, input.model), input.fit.estimates, input.fit.standardErrors);
}

struct NormalDrawsInput {
  Cohort cohort;
  Model model;
  Approximation fit;
  std::uint64_t seed = 0;
  Index draws = 0;
};

// A row per draw.
RowMatrix drawNormal(const NormalDrawsInput& input) {
  const Normal normal = normalOf(input);
  const MatrixXd deviations = normal.factor * Random(input.seed).balancedNormals(normal.size(), input.draws);
  return (deviations.colwise() + normal.mean).transpose();
}

struct ApproximationCheckResult {
  double paretoK = 0;
  double paretoKLimit = 0;
  double largestShift = 0;
};

ApproximationCheckResult check(const NormalDrawsInput& input) {
  const Normal normal = normalOf(input);
  LogPosterior posterior(input.cohort, input.model, Precision::kForDraws);
  const ApproximationCheck result = checkApproximation(posterior.density(), normal, input.draws, input.seed);
  return {.paretoK = result.paretoK, .paretoKLimit = paretoKLimit(input.draws), .largestShift = result.largestShift};
}

struct VariationalInput {
  Cohort cohort;
  Model model;
  Approximation fit;
  std::uint64_t seed = 0;
  int pairs = 0;
  Progress progress;
};

struct VariationalResult {
  bool converged = false;
  int iterations = 0;
  VectorXd mode;
  MatrixXd covariance;
};

VariationalResult variational(const VariationalInput& input) {
  const Normal normal = normalOf(input);
  LogPosterior posterior(input.cohort, input.model, Precision::kFull);
  const VariationalFit fit = fitVariational(posterior.density(), normal,
                                            {.pairs = input.pairs, .seed = input.seed, .progress = input.progress});
  return {.converged = fit.converged,
          .iterations = fit.iterations,
          .mode = fit.normal.mean,
          .covariance = timesTranspose(fit.normal.factor)};
}

struct ChainInput {
  Cohort cohort;
  Model model;
  Approximation fit;
  std::uint64_t seed = 0;
  int chain = 0;
  int warmup = 0;
  int draws = 0;
  double targetAcceptance = 0;
  Progress progress;
};

// Its draws have a row each.
Chain chain(const ChainInput& input) {
  // Above any seed that a user can give, so that no two chains share their random numbers.
  const std::uint64_t stream = (static_cast<std::uint64_t>(input.chain) + 1) << 40U;
  Chain result = samplePosterior(input.cohort, input.model, normalOf(input),
                                 {.warmup = input.warmup,
                                  .draws = input.draws,
                                  .targetAcceptance = input.targetAcceptance,
                                  .seed = stream + input.seed,
                                  .progress = input.progress});
  result.draws.transposeInPlace();
  return result;
}

struct DrawSummaryInput {
  Cohort cohort;
  Model model;
  RowMatrix draws;
  // Zero for independent draws.
  int chains = 0;
};

struct DrawSummary {
  // The draws, with SDs and correlations as people read them.
  RowMatrix natural;
  std::vector<Range> means;
  VectorXd sd;
  // These three are empty without chains.
  VectorXd rHat;
  VectorXd bulkSize;
  VectorXd tailSize;
};

DrawSummary summariseDraws(const DrawSummaryInput& input) {
  const Layout layout(input.cohort, input.model);
  RowMatrix draws = input.draws;
  require(draws.cols() == layout.size(), "the draws must match the model");
  for (auto draw : draws.rowwise()) draw = layout.natural<double>(draw.transpose()).transpose();
  std::vector<Moments> moments;
  std::vector<Range> intervals;
  std::vector<Convergence> convergence;
  for (const VectorXd parameter : draws.colwise()) {
    moments.push_back(momentsOfVector(parameter));
    intervals.push_back(intervalAround(moments.back().mean, parameter));
    if (input.chains > 0) convergence.push_back(diagnoseChains(parameter, input.chains));
  }
  return {.natural = draws,
          .means = intervals,
          .sd = columnOf<double>(moments, &Moments::sd),
          .rHat = columnOf<double>(convergence, &Convergence::rHat),
          .bulkSize = columnOf<double>(convergence, &Convergence::bulkSize),
          .tailSize = columnOf<double>(convergence, &Convergence::tailSize)};
}

}  // namespace

EMSCRIPTEN_BINDINGS(inference) {
  expose("laplaceIntervals", &intervalsOfLaplace);
  expose("drawNormal", &drawNormal);
  expose("checkApproximation", &check);
  expose("fitVariational", &variational);
  expose("sampleChain", &chain);
  expose("summariseDraws", &summariseDraws);
}

}  // namespace exitcast::js
