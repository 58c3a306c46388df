#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// Points and weights for expectations under a standard normal in one or two dimensions.
struct Cubature {
  MatrixXd points;  // one per column
  VectorXd weights;
};

// An even grid that integrates normalCdf(steepness * z + c) along each axis to about 1e-4. Unlike
// Gauss-Hermite, it needs points only in proportion to the steepness.
Cubature normalGrid(const VectorXd& steepness);

}  // namespace exitcast
