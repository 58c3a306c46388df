#pragma once

#include <functional>

#include "numerics/matrix.h"
#include "numerics/progress.h"

namespace exitcast {

// For objectives whose exact curvature is out of reach, or too large to factorise.
struct PreconditionedObjective {
  // Returns the value and fills the gradient. A value that is not finite marks a point to stay away from.
  std::function<double(const VectorXd& point, VectorXd& gradient)> value;
  // Multiplies by a rough covariance of the estimates.
  std::function<VectorXd(const VectorXd& gradient)> precondition;
};

struct LbfgsOptions {
  int maxIterations = 200;
  // How far from the maximum to stop, in the preconditioner's standard errors.
  double tolerance = 0.01;
  // A fall in the value that is put down to its own rounding.
  double noise = 1e-6;
  // Called with the gradient's norm after each step.
  std::function<void(double)> onStep = ignoreProgress;
};

struct LbfgsResult {
  VectorXd point;
  int iterations = 0;
  // In the same units as the tolerance. Missing if the start was unusable.
  double gradientNorm = kMissing;
};

// Limited-memory BFGS. No parameter moves by more than 1 in a step, so they should be of about that scale.
LbfgsResult maximiseByLbfgs(const PreconditionedObjective& objective, VectorXd start, const LbfgsOptions& options);

}  // namespace exitcast
