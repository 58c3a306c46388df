#pragma once

#include <cstdint>

#include "numerics/optimiser.h"
#include "srem/model/cohort.h"
#include "srem/model/model.h"

namespace exitcast {

enum class FitStop : std::uint8_t {
  kConverged,
  kIterationLimit,
  // The posterior has no negative definite Hessian where the optimiser stopped.
  kNoMaximum,
  kBadStart,
  // Without priors, a hazard coefficient runs off to infinity.
  kSeparated,
};

struct LaplaceFit {
  FitStop stop = FitStop::kBadStart;
  int iterations = 0;
  // The distance left to the mode, in standard errors.
  double gradientNorm = kMissing;
  // At the mode, without the prior.
  double logLikelihood = kMissing;
  // In the layout's order, with SDs and correlations as people read them.
  VectorXd estimates;
  // Empty unless converged, like `covariance`.
  VectorXd standardErrors;
  // Unconstrained.
  VectorXd mode;
  MatrixXd covariance;
};

// The posterior's mode and its curvature there.
LaplaceFit fitLaplace(const Cohort& cohort, const Model& model, const OptimiserOptions& options = {});

}  // namespace exitcast
