#pragma once

#include "numerics/matrix.h"

namespace exitcast::testing {

template <class Function>
VectorXd centralDifferences(const VectorXd& point, const Function& function) {
  constexpr double kStep = 1e-4;
  VectorXd result(point.size());
  for (Index i = 0; i < point.size(); ++i) {
    const VectorXd step = kStep * VectorXd::Unit(point.size(), i);
    result[i] = (function(point + step) - function(point - step)) / (2 * kStep);
  }
  return result;
}

}  // namespace exitcast::testing
