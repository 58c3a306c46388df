#pragma once

#include <cstdint>

#include "numerics/log_density.h"
#include "numerics/progress.h"

namespace exitcast {

struct VariationalOptions {
  // Of opposite draws; more than the dimension. Each step takes a gradient at every draw.
  Index pairs = 200;
  int maxIterations = 100;
  // The evidence bound that a full step is still predicted to gain when the fit stops. At 0.002 a mean is within
  // about 0.06 SDs of its optimum.
  double tolerance = 0.002;
  std::uint64_t seed = 1;
  Progress progress = ignoreProgress;
};

struct VariationalFit {
  Normal normal;
  bool converged = false;
  int iterations = 0;
};

// The full-rank normal distribution with the highest evidence lower bound, by damped natural-gradient steps.
// The draws are fixed, so the bound is an ordinary function and a step that lowers it is refused.
VariationalFit fitVariational(const LogDensity& density, const Normal& start, const VariationalOptions& options = {});

}  // namespace exitcast
