#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "numerics/distributions.h"
#include "numerics/pair.h"

namespace exitcast {

// A smooth function on [-limit, limit], interpolated linearly and held constant outside.
class Tabulated {
 public:
  template <class Function>
  Tabulated(int limit, int stepsPerUnit, const Function& function)
      : limit_(limit), stepsPerUnit_(stepsPerUnit), lines_(2 * limit * stepsPerUnit + 1) {
    const auto knot = [&](size_t i) { return (static_cast<double>(i) - 0.5) / stepsPerUnit - limit; };
    double left = function(knot(0));
    for (size_t i = 0; i < lines_.size(); ++i) {
      const double right = function(knot(i + 1));
      const double slope = (right - left) * stepsPerUnit;
      lines_[i] = Pair{left - slope * knot(i), slope};
      left = right;
    }
  }

  Pair operator()(Pair x) const { return lookUp()(x); }
  double operator()(double x) const { return (*this)(Pair{x, x})[0]; }

  // Replaces each number by the function's value there.
  template <class Numbers>
  void applyTo(Numbers& all) const {
    const auto at = lookUp();
    double* numbers = all.data();
    auto count = all.size();
    for (; count >= 2; count -= 2, numbers += 2) {
      const Pair values = at(Pair{numbers[0], numbers[1]});
      numbers[0] = values[0];
      numbers[1] = values[1];
    }
    if (count == 1) *numbers = (*this)(*numbers);
  }

 private:
  // A copy of what a loop needs, which the compiler can keep in registers.
  struct LookUp {
    Pair lowest;
    Pair highest;
    double stepsPerUnit;
    double rounder;
    const Pair* lines;

    Pair operator()(Pair x) const {
      using Words = unsigned __attribute__((vector_size(sizeof(Pair))));
      // Written so that NaN lands inside the table.
      x = lowest < x ? x : lowest;
      x = x < highest ? x : highest;
      const auto places = std::bit_cast<Words>(x * stepsPerUnit + rounder);
      const Pair first = lines[places[0]];
      const Pair second = lines[places[2]];
      return Pair{first[0], second[0]} + Pair{first[1], second[1]} * x;
    }
  };

  [[nodiscard]] LookUp lookUp() const {
    // Adding 2^52 leaves the nearest whole number in the low bits. A conversion is slow in WebAssembly.
    return {.lowest = Pair{} - limit_,
            .highest = Pair{} + limit_,
            .stepsPerUnit = stepsPerUnit_,
            .rounder = 0x1p52 + limit_ * stepsPerUnit_,
            .lines = lines_.data()};
  }

  double limit_;
  double stepsPerUnit_;
  // The intercept and slope around each step.
  std::vector<Pair> lines_;
};

// The normal distribution function, to 1e-5.
inline const Tabulated& tabulatedNormalCdf() {
  static const Tabulated kTable(7, 64, normalCdf);
  return kTable;
}

// The normal quantile, as a function of 2p - 1. Its tails are rough, so it suits draws and not probabilities.
inline const Tabulated& tabulatedNormalQuantile() {
  static const Tabulated kTable(1, 2048,
                                [](double x) { return normalQuantile(std::clamp((x + 1) / 2, 5e-5, 1 - 5e-5)); });
  return kTable;
}

}  // namespace exitcast
