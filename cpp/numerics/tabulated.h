#pragma once

#include <algorithm>
#include <vector>

#include "numerics/distributions.h"
#include "numerics/pair.h"

namespace exitcast {

// A smooth function on [-limit, limit], interpolated linearly and held constant outside.
class Tabulated {
 public:
  template <class Function>
  Tabulated(int limit, int stepsPerUnit, const Function& function)
      : limit_(limit), stepsPerUnit_(stepsPerUnit), values_(2 * limit * stepsPerUnit + 2) {
    for (size_t i = 0; i < values_.size(); ++i) values_[i] = function(static_cast<double>(i) / stepsPerUnit - limit);
  }

  double operator()(double x) const {
    // Written so that NaN lands inside the table.
    const double inside = std::min(limit_, std::max(-limit_, x));
    const double position = (inside + limit_) * stepsPerUnit_;
    const int below = static_cast<int>(position);
    return values_[below] + (position - below) * (values_[below + 1] - values_[below]);
  }

  // Replaces each number by the function's value there, two at a time and without a branch.
  template <class Numbers>
  void applyTo(Numbers&& all) const {
    double* numbers = all.data();
    auto count = all.size();
    using Places = int __attribute__((vector_size(2 * sizeof(int))));
    const Pair lowest = Pair{} - limit_;
    const double stepsPerUnit = stepsPerUnit_;
    const double* values = values_.data();
    for (; count >= 2; count -= 2, numbers += 2) {
      Pair x{numbers[0], numbers[1]};
      x = lowest < x ? x : lowest;
      x = -lowest < x ? -lowest : x;
      const Pair position = (x - lowest) * stepsPerUnit;
      const Places below = __builtin_convertvector(position, Places);
      const Pair left{values[below[0]], values[below[1]]};
      const Pair right{values[below[0] + 1], values[below[1] + 1]};
      x = left + (position - __builtin_convertvector(below, Pair)) * (right - left);
      numbers[0] = x[0];
      numbers[1] = x[1];
    }
    if (count == 1) *numbers = (*this)(*numbers);
  }

 private:
  double limit_;
  double stepsPerUnit_;
  std::vector<double> values_;
};

// The normal distribution function, to 1e-5.
inline const Tabulated& quickNormalCdf() {
  static const Tabulated kTable(7, 64, normalCdf);
  return kTable;
}

}  // namespace exitcast
