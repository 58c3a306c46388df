#pragma once

#include "numerics/log_density.h"
#include "numerics/positive_definite.h"
#include "srem/model/parameters.h"

namespace exitcast {

// The normal distribution that a fit's draws come from. An SD near zero, or a correlation near one, is flat on
// the unconstrained scale, and a normal draw would throw it far to the other side. Its spread is capped.
inline Normal varianceCappedNormal(const Layout& layout, const VectorXd& mode, const MatrixXd& covariance) {
  require(mode.size() == layout.size() && covariance.rows() == layout.size() && covariance.cols() == layout.size(),
          "the fit must match the model");
  constexpr double kWidest = 1;
  MatrixXd factor = choleskyFactor(covariance);
  for (Index at = layout.coefficients(); at < layout.size(); ++at) {
    factor.row(at) *= std::min(1.0, kWidest / std::sqrt(covariance(at, at)));
  }
  return {.mean = mode, .factor = factor};
}

}  // namespace exitcast
