#pragma once

#include <algorithm>
#include <vector>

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

 private:
  double limit_;
  double stepsPerUnit_;
  std::vector<double> values_;
};

}  // namespace exitcast
