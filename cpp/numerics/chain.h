#pragma once

#include <cstdint>

#include "numerics/log_density.h"
#include "numerics/progress.h"

namespace exitcast {

// A term of the log density that has no gradient, or is too costly for every leapfrog step.
using Correction = std::function<double(const VectorXd& point)>;

struct ChainOptions {
  // Short, because the chain starts from a normal approximation.
  Index warmup = 100;
  Index draws = 1000;
  // Raise it when transitions diverge: steps get shorter, and each draw takes more of them.
  double targetAcceptance = 0.8;
  std::uint64_t seed = 1;
  Progress progress = ignoreProgress;
};

struct Chain {
  // A column per draw, without the warm-up.
  MatrixXd draws;
  int divergences = 0;
  // Warm-up included.
  int gradients = 0;
  double stepSize = 0;
  bool corrected = false;
};

// One chain of NUTS. It starts at a draw from `approximation`, which is also its first metric. If the warm-up
// finds that `correction` varies enough to matter, each transition must also pass a Metropolis test on it (Liu's
// surrogate transitions), so that the draws are of the two terms' sum.
Chain sampleChain(const LogDensity& density, Normal approximation, const ChainOptions& options,
                  const Correction& correction = nullptr);

}  // namespace exitcast
