#pragma once

#include "srem/fit/scales.h"

namespace exitcast {

struct StartingPoint {
  VectorXd point;
  // A guess at minus the log-likelihood's Hessian. It only sets the size of the first steps.
  MatrixXd curvature;
};

// Least squares for growth, a typical split of what that leaves, and a hazard of one half.
StartingPoint startingPoint(const PackedData& data, const Scales& scales);

}  // namespace exitcast
