#pragma once

#include <array>

namespace exitcast {

// A polynomial's value at x and its next Count - 1 derivatives. `coefficients` start with the constant.
template <int Terms, int Count, class Scalar>
[[gnu::always_inline]] inline void polynomialAt(const Scalar* coefficients, Scalar x, Scalar* derivatives) {
  std::array<Scalar, Count> taylor;
  taylor.fill(coefficients[Terms - 1]);
#pragma clang loop unroll(full)
  for (int power = Terms - 2; power >= 0; --power) {
    taylor[0] = taylor[0] * x + coefficients[power];
#pragma clang loop unroll(full)
    for (int order = 1; order < Count; ++order) {
      if (order <= power) taylor[order] = taylor[order] * x + taylor[order - 1];
    }
  }
  double factorial = 1;
  for (int order = 0; order < Count; factorial *= ++order) derivatives[order] = factorial * taylor[order];
}

// Hermite's polynomial, of 2 Count terms: it has these values and derivatives at 0 and at `width`.
template <int Count, class Scalar>
void hermitePolynomial(const Scalar* atZero, const Scalar* atWidth, double width, Scalar* coefficients) {
  // Newton's divided differences, on 0 taken Count times and then `width` as often.
  const double inverse = 1 / width;
  for (int i = 0; i < 2 * Count; ++i) coefficients[i] = i < Count ? atZero[0] : atWidth[0];
  double share = 1;
  for (int order = 1; order < 2 * Count; ++order) {
    share /= order;
    for (int i = 2 * Count - 1; i >= order; --i) {
      const bool spansBoth = i >= Count && i - order < Count;
      coefficients[i] =
          spansBoth ? inverse * (coefficients[i] - coefficients[i - 1]) : share * (i < Count ? atZero : atWidth)[order];
    }
  }
  // The upper terms are in powers of x - width, and are multiplied out.
  for (int from = 2 * Count - 2; from >= Count; --from) {
    for (int i = from; i < 2 * Count - 1; ++i) coefficients[i] -= width * coefficients[i + 1];
  }
}

}  // namespace exitcast
