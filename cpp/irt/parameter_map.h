#pragma once

#include "irt/items.h"

namespace exitcast::irt {

// Where each free parameter of a bank sits in a vector: the items' slopes, intercepts and logit of guessing,
// then means and log SDs, then correlations row by row. What is not free keeps the value that it has in `start`.
class ParameterMap {
 public:
  static constexpr Index kFixed = -1;

  struct Slots {
    // The dimensions that the item measures. Its slopes on them start at `slopes`.
    std::vector<Index> dimensions;
    Index slopes = kFixed;
    Index intercepts = kFixed;
    Index guessing = kFixed;
  };

  // The correlations alone are free.
  explicit ParameterMap(ItemBank start);
  // So is whatever is not zero in an item. `sameAs` has each item's own index, or that of an earlier item
  // whose parameters it shares. A dimension that is tied in this way to an earlier one has its mean and SD free.
  ParameterMap(ItemBank start, const VectorXi& sameAs);

  [[nodiscard]] Index size() const { return correlation(start_.dimensions(), 0); }
  [[nodiscard]] bool hasFreeItems() const { return !items_.empty(); }
  [[nodiscard]] const Slots& item(Index index) const { return items_[index]; }
  // The log SD comes next.
  [[nodiscard]] Index mean(Index dimension) const { return means_[dimension]; }
  [[nodiscard]] Index correlation(Index row, Index column) const {
    return correlations_ + row * (row - 1) / 2 + column;
  }
  // The correlations of dimensions one of which has all the other's items, as in a bifactor design. Slopes can
  // make up for any value of these.
  [[nodiscard]] std::vector<Index> nestedCorrelations() const;
  // Where the parameters of each distinct item start, and then those of the population.
  [[nodiscard]] const std::vector<Index>& blockStarts() const { return blockStarts_; }

  [[nodiscard]] const ItemBank& start() const { return start_; }
  [[nodiscard]] VectorXd startingValues() const;
  [[nodiscard]] ItemBank bank(const VectorXd& values) const;
  // Standard errors of the values, turned into those of `bank(values)`. Missing for what is fixed.
  [[nodiscard]] ItemBank errors(const VectorXd& values, const VectorXd& standardErrors) const;

 private:
  void fill(ItemBank& bank, const VectorXd& values) const;

  ItemBank start_;
  std::vector<Slots> items_;
  std::vector<Index> means_;
  std::vector<Index> blockStarts_{0};
  Index correlations_ = 0;
};

}  // namespace exitcast::irt
