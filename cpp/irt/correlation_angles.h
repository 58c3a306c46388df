#pragma once

#include "numerics/matrix.h"

namespace exitcast::irt {

// Correlations, row by row below the diagonal, from as many angles, whose sines are the partial correlations.
// Unlike on the atanh scale, a singular matrix is an ordinary point, so a fit can converge to one.
struct AngleCorrelations {
  VectorXd correlations;
  // A row per correlation, a column per angle.
  MatrixXd jacobian;
};

AngleCorrelations correlationsFromAngles(const VectorXd& angles, Index dimensions);

// The matrix must be positive definite.
VectorXd anglesOf(const MatrixXd& correlation);

}  // namespace exitcast::irt
