#pragma once

#include <cmath>

namespace exitcast {

// Two numbers in one SIMD register. Arithmetic works on both, and a plain number stands for two of itself.
using Pair = double __attribute__((vector_size(2 * sizeof(double))));

inline Pair exp(Pair x) { return Pair{std::exp(x[0]), std::exp(x[1])}; }
inline Pair expm1(Pair x) { return Pair{std::expm1(x[0]), std::expm1(x[1])}; }

}  // namespace exitcast
