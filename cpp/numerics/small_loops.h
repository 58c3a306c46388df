#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// Plain loops beat Eigen's on vectors of a few numbers whose size is not known when compiling.

template <class Scalar>
Scalar dot(const Scalar* a, const Scalar* b, Index size) {
  Scalar sum = 0;
#pragma clang loop vectorize(disable)
  for (Index i = 0; i < size; ++i) sum += a[i] * b[i];
  return sum;
}

template <class Scalar>
void addScaled(Scalar* sum, Scalar scale, const Scalar* values, Index size) {
#pragma clang loop vectorize(disable)
  for (Index i = 0; i < size; ++i) sum[i] += scale * values[i];
}

}  // namespace exitcast
