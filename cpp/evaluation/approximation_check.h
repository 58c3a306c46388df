#pragma once

#include <cstdint>

#include "numerics/log_density.h"

namespace exitcast {

// How well a normal distribution stands in for a density, by importance sampling (Yao, Vehtari, Simpson and
// Gelman 2018).
struct ApproximationCheck {
  double paretoK = kInfinity;
  // How far the weights move the mean of any coordinate, in its SDs. A small k says only that they can be believed.
  double largestShift = kInfinity;
};

// `draws` is even.
ApproximationCheck checkApproximation(const LogDensity& density, const Normal& normal, Index draws, std::uint64_t seed);

// Per column of `points`: the log of the density over the normal's, up to a constant.
VectorXd logImportanceRatios(const LogDensity& density, const Normal& normal, const MatrixXd& points);

}  // namespace exitcast
