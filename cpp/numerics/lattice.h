#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// Points that fill the unit cube evenly, one per row, for integrals in too many dimensions for a grid.
// It is a rank-1 lattice, folded so that the integrand need not be periodic, and built one coordinate at a
// time (Sloan and Reztsov) with the first coordinates counting most. `points` must be an odd prime.
MatrixXd latticePoints(int points, Index dimensions);

// Those points as standard normals, each column scaled to a variance of exactly one.
MatrixXd normalScores(const MatrixXd& uniforms);

}  // namespace exitcast
