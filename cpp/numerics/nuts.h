#pragma once

#include "numerics/log_density.h"
#include "numerics/random.h"

namespace exitcast {

struct ChainState {
  VectorXd position;
  VectorXd gradient;
  double logDensity = kMissing;
};

struct NutsMove {
  // The mean chance of accepting a point of the trajectory, which the step size is tuned by.
  double acceptance = 0;
  int gradients = 0;
  // The energy error is too large: the curvature is too high here for this step size.
  bool divergent = false;
};

// Moves `state` by one transition of the No-U-Turn sampler (Hoffman and Gelman 2014), in the multinomial form
// of Betancourt (2017). The metric is the identity, so whiten the density first.
NutsMove moveByNuts(const LogDensity& density, double stepSize, Random& random, ChainState& state);

}  // namespace exitcast
