#include "srem/fit/laplace.h"

#include "numerics/differentiate.h"
#include "numerics/positive_definite.h"
#include "srem/fit/log_posterior.h"
#include "srem/fit/starting_point.h"

namespace exitcast {
namespace {

FitStop explain(Stop stop) {
  switch (stop) {
    case Stop::kConverged:
      return FitStop::kConverged;
    case Stop::kIterationLimit:
      return FitStop::kIterationLimit;
    case Stop::kNoProgress:
      return FitStop::kNoMaximum;
    default:
      return FitStop::kBadStart;
  }
}

// Under separation the likelihood flattens out, so the optimiser stops where some log odds are all but unknown.
bool isSeparated(const PackedData& data, const MatrixXd& covariance) {
  constexpr double kUnknownLogOdds = 30;
  const Layout& layout = data.layout;
  const Index size = layout.hazard.size + layout.scoreTerm.size;
  const MatrixXd own = covariance.block(layout.hazard.start, layout.hazard.start, size, size);
  VectorXd row(size);
  for (const PackedData::Period& period : data.periods) {
    row.head(layout.hazard.size) = data.cohort.occasions.hazard.distinct.row(period.designRow);
    row.tail(layout.scoreTerm.size).setConstant(period.scoreTerm);
    if (row.dot(own.lazyProduct(row)) > kUnknownLogOdds * kUnknownLogOdds) return true;
  }
  return false;
}

// `options.progress` gets the shares from `from` to `to`, of which the curvature takes the last third.
Maximum maximiseFrom(LogPosterior& posterior, const StartingPoint& start, bool isNear, OptimiserOptions options,
                     double from, double to) {
  const Progress progress = options.progress;
  double maximised = 0;
  double most = 0;
  const auto report = [&](double curved) {
    most = std::max(most, maximised * (2 + curved) / 3);
    progress(std::lerp(from, to, most));
  };
  options.progress = [&](double share) {
    maximised = share;
    report(0);
  };
  const Objective objective{.value = posterior.density(),
                            .curvature = [&](const VectorXd& point) { return posterior.curvature(point, report); },
                            .cheapCurvature = !isNear && posterior.hasCheapCurvature(),
                            .restrained = start.point.size() - posterior.data().layout.school.start};
  return maximise(objective, start.point, start.curvature, options);
}

// A large cohort starts from the mode and curvature of some of its schools, and then needs few steps of its own.
Maximum findMode(LogPosterior& posterior, const OptimiserOptions& options) {
  constexpr Index kSampleStudents = 5000;
  constexpr Index kSampleSchools = 40;
  constexpr double kSampleShare = 0.15;
  const PackedData& data = posterior.data();
  StartingPoint start = startingPoint(data, posterior.scales());
  startAtExitRates(data, posterior.prior(), start);
  start.curvature -= posterior.prior().hessian(start.point);
  const Index stride = std::min(data.cohort.students() / kSampleStudents,
                                std::ssize(data.schools) / (data.model.schoolEffects ? kSampleSchools : 1));
  if (stride < 3) return maximiseFrom(posterior, start, false, options, 0, 1);

  posterior.thinSchools(stride);
  const Maximum rough = maximiseFrom(
      posterior, start, false, {.maxIterations = 200, .tolerance = 0.1, .progress = options.progress}, 0, kSampleShare);
  posterior.thinSchools(1);
  const bool isNear = rough.stop == Stop::kConverged;
  if (isNear) start = {.point = rough.point, .curvature = rough.curvature};
  return maximiseFrom(posterior, start, isNear, options, kSampleShare, 1);
}

}  // namespace

LaplaceFit fitLaplace(const Cohort& cohort, const Model& model, const OptimiserOptions& options) {
  LogPosterior posterior(cohort, model, Precision::kFull);
  const Layout& layout = posterior.data().layout;
  const Prior& prior = posterior.prior();
  const Maximum maximum = findMode(posterior, options);

  LaplaceFit fit;
  fit.stop = explain(maximum.stop);
  fit.iterations = maximum.iterations;
  fit.gradientNorm = maximum.gradientNorm;
  VectorXd unused = VectorXd::Zero(layout.size());
  fit.logLikelihood = maximum.value - prior.add(maximum.point, unused);
  fit.mode = maximum.point;
  fit.estimates = layout.natural(maximum.point);
  if (fit.stop != FitStop::kConverged) return fit;

  const MatrixXd covariance = invertPositiveDefinite(maximum.curvature).matrix;
  if (model.priors == Priors::kNone && isSeparated(posterior.data(), covariance)) {
    fit.stop = FitStop::kSeparated;
    return fit;
  }
  fit.covariance = covariance;
  const MatrixXd slopes = jacobian(fit.mode, [&](const Vector<Dual>& point) { return layout.natural(point); });
  fit.standardErrors = (slopes * covariance).cwiseProduct(slopes).rowwise().sum().cwiseSqrt();
  return fit;
}

}  // namespace exitcast
