#pragma once

#include <span>

#include "irt/item_tables.h"
#include "numerics/gaussian_belief.h"

namespace exitcast::irt {

// The likelihood times a normal `cavity`, summed over the nodes. The cavity's density is taken as 1 at the node
// that lies `offset` from its mean.
struct Tilted {
  GaussianBelief::Marginal cavity;
  double offset = 0;
  double mass = 0;
};

// What one student's answers say along one axis.
struct Evidence {
  const Axis* axis = nullptr;
  // The normal factor that stands in for the likelihood, and the log of the constant that goes with it.
  GaussianFactor* factor = nullptr;
  double logConstant = 0;
  // At each node, divided by exp(peak).
  VectorXd likelihood;
  double peak = 0;
  // The posterior of z from this axis's answers and no others.
  GaussianBelief::Marginal alone;
  // The latest, if there was anything to learn.
  Tilted tilted;
  // The posterior of z, with this axis's true likelihood. It is negligible outside nodes first to end - 1.
  VectorXd weights;
  Index first = 0;
  Index end = 0;

  [[nodiscard]] double logLikelihoodAt(Index node) const { return peak + std::log(likelihood[node]); }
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
  // From scratch, and for the mean, the covariance and each axis's `alone` only.
  void fitMoments(const int* answers, std::span<GaussianFactor> factors);

  [[nodiscard]] const VectorXd& mean() const { return belief_.mean(); }
  [[nodiscard]] const MatrixXd& covariance() const { return belief_.covariance(); }
  [[nodiscard]] double logLikelihood() const { return logLikelihood_; }
  // For the axes on which the student answered something.
  [[nodiscard]] const std::vector<Evidence*>& evidence() const { return answered_; }

 private:
  void gatherAll(const int* answers, std::span<GaussianFactor> factors);
  bool gather(const int* answers, Evidence& evidence) const;
  void sweepToConvergence();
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
