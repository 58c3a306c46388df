#pragma once

#include "numerics/matrix.h"

namespace exitcast {

struct SmoothedWeights {
  // They add up to one.
  VectorXd weights;
  // The shape of the largest ratios' tail. Minus infinity when they are all equal, so that there is no tail.
  double paretoK = -kInfinity;
};

// Pareto smoothed importance sampling (Vehtari, Simpson, Gelman, Yao and Gabry 2024). A log ratio of minus
// infinity is a weight of zero.
SmoothedWeights smoothImportanceRatios(const VectorXd& logRatios);

// Above this, an estimate from so many draws is not to be trusted.
inline double paretoKLimit(Index draws) { return std::fmin(0.7, 1 - 1 / std::log10(static_cast<double>(draws))); }

}  // namespace exitcast
