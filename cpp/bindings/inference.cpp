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

// What every call here starts from.
struct Approximated {
  Cohort cohort;
  Model model;
  Normal normal;

  explicit Approximated(const val& input)
      : cohort(readCohort(input["cohort"])),
        model(readModel(input["model"])),
        normal(varianceCappedNormal(Layout(cohort, model), readDoubles(input["fit"]["mode"]),
                                    readMatrix(input["fit"]["covariance"]))) {}
};

val intervalsOfLaplace(const val& input) {
  return write(laplaceIntervals(Layout(readCohort(input["cohort"]), readModel(input["model"])),
                                readDoubles(input["fit"]["estimates"]), readDoubles(input["fit"]["standardErrors"])));
}

val check(const val& input) {
  const Approximated given(input);
  LogPosterior posterior(given.cohort, given.model, Precision::kForDraws);
  const int draws = readCount(input["draws"]);
  const ApproximationCheck result =
      checkApproximation(posterior.density(), given.normal, draws, readSeed(input["seed"]));
  return object({{"paretoK", val(result.paretoK)},
                 {"paretoKLimit", val(paretoKLimit(draws))},
                 {"largestShift", val(result.largestShift)}});
}

val variational(const val& input) {
  const Approximated given(input);
  LogPosterior posterior(given.cohort, given.model, Precision::kFull);
  const VariationalFit fit = fitVariational(posterior.density(), given.normal,
                                            {.pairs = readCount(input["pairs"]),
                                             .seed = readSeed(input["seed"]),
                                             .progress = readProgress(input["progress"])});
  return object({{"converged", val(fit.converged)},
                 {"iterations", val(fit.iterations)},
                 {"mode", write(fit.normal.mean)},
                 {"covariance", writeMatrix(timesTranspose(fit.normal.factor))}});
}

val chain(const val& input) {
  const Approximated given(input);
  // Above any seed that a user can give, so that no two chains share their random numbers.
  const std::uint64_t stream = (readSeed(input["chain"]) + 1) << 40U;
  const Chain result = samplePosterior(given.cohort, given.model, given.normal,
                                       {.warmup = readCount(input["warmup"]),
                                        .draws = readCount(input["draws"]),
                                        .targetAcceptance = input["targetAcceptance"].as<double>(),
                                        .seed = stream + readSeed(input["seed"]),
                                        .progress = readProgress(input["progress"])});
  return object({{"draws", writeMatrix(result.draws.transpose())},
                 {"divergences", val(result.divergences)},
                 {"gradients", val(result.gradients)},
                 {"corrected", val(result.corrected)}});
}

val drawNormal(const val& input) {
  const Normal normal = Approximated(input).normal;
  const MatrixXd deviations =
      normal.factor * Random(readSeed(input["seed"])).balancedNormals(normal.size(), readCount(input["draws"]));
  return writeMatrix((deviations.colwise() + normal.mean).transpose());
}

val summariseDraws(const val& input) {
  const Layout layout(readCohort(input["cohort"]), readModel(input["model"]));
  RowMatrix draws = readMatrix(input["draws"]);
  require(draws.cols() == layout.size(), "the draws must match the model");
  for (auto draw : draws.rowwise()) draw = layout.natural<double>(draw.transpose()).transpose();
  const int chains = readCount(input["chains"]);
  std::vector<Moments> moments;
  std::vector<Range> intervals;
  std::vector<Convergence> convergence;
  for (const VectorXd parameter : draws.colwise()) {
    moments.push_back(momentsOfVector(parameter));
    intervals.push_back(intervalAround(moments.back().mean, parameter));
    if (chains > 0) convergence.push_back(diagnoseChains(parameter, chains));
  }
  return object({{"natural", writeMatrix(draws)},
                 {"means", write(intervals)},
                 {"sd", writeField<double>(moments, &Moments::sd)},
                 {"rHat", writeField<double>(convergence, &Convergence::rHat)},
                 {"bulkSize", writeField<double>(convergence, &Convergence::bulkSize)},
                 {"tailSize", writeField<double>(convergence, &Convergence::tailSize)}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(inference) {
  emscripten::function("laplaceIntervals", &intervalsOfLaplace);
  emscripten::function("checkApproximation", &check);
  emscripten::function("fitVariational", &variational);
  emscripten::function("sampleChain", &chain);
  emscripten::function("drawNormal", &drawNormal);
  emscripten::function("summariseDraws", &summariseDraws);
}

}  // namespace exitcast::js
