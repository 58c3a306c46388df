#include "irt/remainder.h"

#include <algorithm>

#include "numerics/distributions.h"
#include "numerics/halton.h"
#include "numerics/positive_definite.h"

namespace exitcast::irt {
namespace {

constexpr Index kPointsPerStudent = 192;
constexpr Index kPoints = 128 * kPointsPerStudent;
// True posteriors have heavier tails than their normal approximations.
constexpr double kProposalSd = 1.3;

// The true likelihood over its normal approximation. Between nodes, the log-likelihood is the cubic through the nearest
// four.
double likelihoodRatio(const Evidence& evidence, const VectorXd& logLikelihoods, double z) {
  const Axis& axis = *evidence.axis;
  z = std::clamp(z, axis.at(1), axis.at(axis.nodes() - 3));
  const double position = z / axis.step + static_cast<double>(axis.reach);
  const Index node = std::max<Index>(1, static_cast<Index>(position));
  const double t = position - static_cast<double>(node);
  const double* y = &logLikelihoods[node - 1];
  const double logLikelihood =
      t * (t - 1) * ((t + 1) * y[3] - (t - 2) * y[0]) / 6 + (t + 1) * (t - 2) * ((t - 1) * y[1] - t * y[2]) / 2;
  return std::exp(logLikelihood - evidence.logConstant -
                  z * (evidence.factor->shift - 0.5 * evidence.factor->precision * z));
}

}  // namespace

Remainder::Remainder(Index dimensions) : points_(haltonPoints(dimensions, kPoints)), weights_(kPoints) {
  for (double& value : points_.reshaped()) value = kProposalSd * normalQuantile(value);
  const double volume = std::pow(kProposalSd, static_cast<double>(dimensions));
  for (Index point = 0; point < kPoints; ++point) {
    weights_[point] =
        volume * std::exp(-0.5 * (1 - 1 / (kProposalSd * kProposalSd)) * points_.col(point).squaredNorm());
  }
}

// The missing factor is the mean product of the axes' likelihood ratios. Each ratio alone has a mean of exactly 1,
// so taking those out leaves only their small interactions to be sampled.
double Remainder::of(const AbilityPosterior& posterior) {
  if (posterior.evidence().size() < 2) return 0;
  MatrixXd covariance = posterior.covariance();
  covariance.diagonal().array() += 1e-8;
  const MatrixXd factor = choleskyFactor(covariance);
  VectorXd products = VectorXd::Ones(kPointsPerStudent);
  VectorXd sums = VectorXd::Ones(kPointsPerStudent);
  for (const Evidence* evidence : posterior.evidence()) {
    const VectorXd loadings = factor.transpose().lazyProduct(evidence->axis->direction);
    const double centre = posterior.mean().dot(evidence->axis->direction);
    VectorXd logLikelihoods(evidence->axis->nodes());
    for (Index node = 0; node < logLikelihoods.size(); ++node) logLikelihoods[node] = evidence->logLikelihoodAt(node);
    for (Index point = 0; point < kPointsPerStudent; ++point) {
      const double ratio =
          likelihoodRatio(*evidence, logLikelihoods, centre + loadings.dot(points_.col(next_ + point)));
      products[point] *= ratio;
      sums[point] += ratio - 1;
    }
  }
  const double interaction = weights_.segment(next_, kPointsPerStudent).dot(products - sums) / kPointsPerStudent;
  next_ = (next_ + kPointsPerStudent) % kPoints;
  return std::log1p(std::max(interaction, -0.5));
}

}  // namespace exitcast::irt
