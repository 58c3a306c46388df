#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// After Vehtari, Gelman, Simpson, Carpenter and Buerkner (2021). Missing for a quantity that never varies.
struct Convergence {
  // Split and rank-normalised: the larger of that for location and that for spread.
  double rHat = kMissing;
  // Effective sample sizes: for the centre, and the smaller of those for the 5% and 95% quantiles.
  double bulkSize = kMissing;
  double tailSize = kMissing;
};

// `draws` holds one quantity's chains, one after another and equally long.
Convergence diagnoseChains(const VectorXd& draws, Index chains);

}  // namespace exitcast
