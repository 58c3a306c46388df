#pragma once

#include <span>

#include "irt/item_tables.h"
#include "numerics/gaussian_belief.h"

namespace exitcast::irt {

// What one student's answers say along one axis.
struct Evidence {
  const Axis* axis = nullptr;
  // The normal factor that stands in for the likelihood, and the log of the constant that goes with it.
  GaussianFactor* factor = nullptr;
  double logConstant = 0;
  // At each node. `likelihood` has been divided by exp(peak).
  VectorXd logLikelihood;
  VectorXd likelihood;
  double peak = 0;
  // The posterior of z, with this axis's true likelihood. It is negligible outside nodes first to end - 1.
  VectorXd weights;
  Index first = 0;
  Index end = 0;
};

// One student's standardised abilities, by expectation propagation (Minka 2001). Each axis's likelihood is
// replaced by the normal factor that gives the same posterior mean and variance, found by a one-dimensional
// sum, so the cost grows with the number of axes and not exponentially. With one axis it is exact.
class AbilityPosterior {
 public:
  // Sweeps stop when no mean or variance moves by more than `tolerance` of its SD or itself.
  explicit AbilityPosterior(const ItemTables& tables, double tolerance = 1e-3);

  // `factors` has one entry per axis. It is the starting point, and is left as the result.
  void fit(const int* answers, std::span<GaussianFactor> factors);

  [[nodiscard]] const VectorXd& mean() const { return belief_.mean(); }
  [[nodiscard]] const MatrixXd& covariance() const { return belief_.covariance(); }
  [[nodiscard]] double logLikelihood() const { return logLikelihood_; }
  // For the axes on which the student answered something.
  [[nodiscard]] const std::vector<Evidence*>& evidence() const { return answered_; }

  // The posterior of one of those axes under the prior and its own answers alone. It overwrites the axis's weights.
  static GaussianBelief::Marginal alone(Evidence& evidence);

 private:
  bool gather(const int* answers, Evidence& evidence) const;
  bool rebuildBelief();
  double update(Evidence& evidence, double damping);

  const ItemTables& tables_;
  double tolerance_;
  std::vector<Evidence> byAxis_;
  std::vector<Evidence*> answered_;
  GaussianBelief belief_;
  double logLikelihood_ = 0;
};

}  // namespace exitcast::irt
