#pragma once

#include <array>

#include "numerics/matrix.h"

namespace exitcast {

// Points in the open unit cube, one per column. Any run of neighbours covers the cube evenly.
inline MatrixXd haltonPoints(Index dimensions, Index count) {
  constexpr std::array<int, 12> kPrimes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  require(dimensions <= std::ssize(kPrimes), "Halton points have at most 12 dimensions");
  MatrixXd points = MatrixXd::Zero(dimensions, count);
  for (Index axis = 0; axis < dimensions; ++axis) {
    for (Index point = 0; point < count; ++point) {
      double place = 1;
      for (Index rest = point + 1; rest > 0; rest /= kPrimes[axis]) {
        place /= kPrimes[axis];
        points(axis, point) += place * static_cast<double>(rest % kPrimes[axis]);
      }
    }
  }
  return points;
}

}  // namespace exitcast
