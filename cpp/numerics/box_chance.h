#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// P(low <= x < high) for a normal x with mean zero, to about 0.005. Limits may be infinite.
double boxChance(const MatrixXd& covariance, const VectorXd& low, const VectorXd& high);

}  // namespace exitcast
