#include "srem/laplace.h"

#include "numerics/differentiate.h"
#include "numerics/positive_definite.h"
#include "srem/log_posterior.h"
#include "srem/starting_point.h"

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
bool isSeparated(const Arrangement& data, const MatrixXd& covariance) {
  constexpr double kUnknownLogOdds = 30;
  const Layout& layout = data.layout;
  const Index size = layout.hazard.size + layout.scoreTerm.size;
  const MatrixXd own = covariance.block(layout.hazard.start, layout.hazard.start, size, size);
  VectorXd row(size);
  for (const Arrangement::Period& period : data.periods) {
    row.head(layout.hazard.size) = data.cohort.occasions.hazard.distinct.row(period.designRow);
    row.tail(layout.scoreTerm.size).setConstant(period.scoreTerm);
    if (row.dot(own.lazyProduct(row)) > kUnknownLogOdds * kUnknownLogOdds) return true;
  }
  return false;
}

}  // namespace

LaplaceFit fitLaplace(const Cohort& cohort, const Model& model, const OptimiserOptions& options) {
  LogPosterior posterior(cohort, model, Precision::kFull);
  const Layout& layout = posterior.data().layout;
  const Prior& prior = posterior.prior();
  const StartingPoint start = startingPoint(posterior.data(), posterior.scales());
  const Objective objective{.value = posterior.density(),
                            .curvature = [&](const VectorXd& point) { return posterior.curvature(point); },
                            .cheapCurvature = posterior.hasCheapCurvature()};
  const Maximum maximum = maximise(objective, start.point, start.curvature - prior.hessian(start.point), options);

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
