#pragma once

#include <cstdint>
#include <functional>

#include "numerics/matrix.h"
#include "numerics/progress.h"

namespace exitcast {

struct Objective {
  // Returns the value and fills the gradient. A value that is not finite marks a point to stay away from.
  std::function<double(const VectorXd& point, VectorXd& gradient)> value;
  // Minus the Hessian.
  std::function<MatrixXd(const VectorXd& point)> curvature;
  // Set this if the curvature costs only as much as a few values: it is then worked out more often.
  bool cheapCurvature = false;
  // No step moves any of so many last coordinates by more than 1. Where the data say little of them, what the others
  // gain can hide a leap into a region from which there is no way back.
  Index restrained = 0;
};

struct OptimiserOptions {
  int maxIterations = 600;
  // How far from the maximum to stop, in standard errors. Lower it only to compare with another program.
  double tolerance = 1e-3;
  Progress progress = ignoreProgress;
};

enum class Stop : std::uint8_t { kConverged, kIterationLimit, kNoProgress, kBadStart };

struct Maximum {
  VectorXd point;
  double value = kMissing;
  // Exact and positive definite when converged.
  MatrixXd curvature;
  Stop stop = Stop::kBadStart;
  int iterations = 0;
  // The gradient's length in the metric of the curvature: the distance left, in standard errors.
  double gradientNorm = kMissing;
};

// BFGS from a rough guess at the curvature. Only the exact curvature can declare convergence, and it also
// replaces the approximation when that stalls.
Maximum maximise(const Objective& objective, const VectorXd& start, const MatrixXd& roughCurvature,
                 const OptimiserOptions& options = {});

}  // namespace exitcast
