#include "irt/parameter_map.h"

#include <algorithm>
#include <numeric>

#include "numerics/distributions.h"

namespace exitcast::irt {

ParameterMap::ParameterMap(ItemBank start) : start_(std::move(start)), means_(start_.dimensions(), kFixed) {}

ParameterMap::ParameterMap(ItemBank start, const VectorXi& sameAs) : ParameterMap(std::move(start)) {
  require(sameAs.size() == start_.size(), "each item needs to say whose parameters it has");
  // The earliest dimension that each is tied to, which sets their scale.
  std::vector<Index> reference(start_.dimensions());
  std::iota(reference.begin(), reference.end(), 0);
  Index next = 0;
  for (Index index = 0; index < start_.size(); ++index) {
    const Item& own = start_.items[index];
    std::vector<Index> dimensions;
    for (Index d = 0; d < start_.dimensions(); ++d) {
      if (own.slopes[d] != 0) dimensions.push_back(d);
    }
    require(sameAs[index] >= 0 && sameAs[index] <= index, "an item can share only an earlier item's parameters");
    Slots slots;
    if (sameAs[index] == index) {
      slots.slopes = next;
      slots.intercepts = next + std::ssize(dimensions);
      next = slots.intercepts + own.intercepts.size();
      if (own.guessing > 0) slots.guessing = next++;
      blockStarts_.push_back(next);
    } else {
      slots = items_[sameAs[index]];
      require(
          slots.dimensions.size() == dimensions.size() && start_.items[sameAs[index]].categories() == own.categories(),
          "items that share parameters must have the same shape");
      for (std::size_t k = 0; k < dimensions.size(); ++k) {
        const Index one = reference[slots.dimensions[k]];
        const Index other = reference[dimensions[k]];
        std::ranges::replace(reference, std::max(one, other), std::min(one, other));
      }
    }
    slots.dimensions = dimensions;
    items_.push_back(slots);
  }
  for (Index d = 0; d < start_.dimensions(); ++d) {
    if (reference[d] == d) continue;
    means_[d] = next;
    next += 2;
  }
  correlations_ = next;
}

std::vector<Index> ParameterMap::nestedCorrelations() const {
  const auto isWithin = [&](Index inner, Index outer) {
    return std::ranges::all_of(start_.items,
                               [&](const Item& own) { return own.slopes[inner] == 0 || own.slopes[outer] != 0; });
  };
  std::vector<Index> result;
  for (Index d = 0; hasFreeItems() && d < start_.dimensions(); ++d) {
    for (Index other = 0; other < d; ++other) {
      if (isWithin(d, other) || isWithin(other, d)) result.push_back(correlation(d, other));
    }
  }
  return result;
}

VectorXd ParameterMap::startingValues() const {
  VectorXd values = VectorXd::Zero(size());
  for (Index index = 0; index < std::ssize(items_); ++index) {
    const Slots& slots = items_[index];
    const Item& own = start_.items[index];
    for (Index k = 0; k < std::ssize(slots.dimensions); ++k) values[slots.slopes + k] = own.slopes[slots.dimensions[k]];
    values.segment(slots.intercepts, own.intercepts.size()) = own.intercepts;
    if (slots.guessing != kFixed) values[slots.guessing] = logit(own.guessing);
  }
  for (Index d = 0; d < start_.dimensions(); ++d) {
    for (Index other = 0; other < d; ++other) values[correlation(d, other)] = start_.correlation(d, other);
  }
  return values;
}

// Guessing and SDs are copied as they stand, on their unconstrained scales.
void ParameterMap::fill(ItemBank& bank, const VectorXd& values) const {
  for (Index index = 0; index < std::ssize(items_); ++index) {
    const Slots& slots = items_[index];
    Item& own = bank.items[index];
    for (Index k = 0; k < std::ssize(slots.dimensions); ++k) own.slopes[slots.dimensions[k]] = values[slots.slopes + k];
    own.intercepts = values.segment(slots.intercepts, own.intercepts.size());
    if (slots.guessing != kFixed) own.guessing = values[slots.guessing];
  }
  for (Index d = 0; d < bank.dimensions(); ++d) {
    for (Index other = 0; other < d; ++other) {
      bank.correlation(d, other) = bank.correlation(other, d) = values[correlation(d, other)];
    }
    if (means_[d] == kFixed) continue;
    bank.means[d] = values[means_[d]];
    bank.sds[d] = values[means_[d] + 1];
  }
}

ItemBank ParameterMap::bank(const VectorXd& values) const {
  ItemBank result = start_;
  fill(result, values);
  for (Index index = 0; index < std::ssize(items_); ++index) {
    if (items_[index].guessing != kFixed) result.items[index].guessing = logistic(result.items[index].guessing);
  }
  for (Index d = 0; d < result.dimensions(); ++d) {
    if (means_[d] != kFixed) result.sds[d] = std::exp(result.sds[d]);
  }
  return result;
}

ItemBank ParameterMap::errors(const VectorXd& values, const VectorXd& standardErrors) const {
  const ItemBank estimates = bank(values);
  ItemBank result = start_;
  for (Item& own : result.items) {
    own.slopes.fill(kMissing);
    own.intercepts.fill(kMissing);
    own.guessing = kMissing;
  }
  result.means.fill(kMissing);
  result.sds.fill(kMissing);
  result.correlation.fill(kMissing);
  fill(result, standardErrors);
  for (Index index = 0; index < result.size(); ++index) {
    result.items[index].guessing *= estimates.items[index].guessing * (1 - estimates.items[index].guessing);
  }
  result.sds.array() *= estimates.sds.array();
  return result;
}

}  // namespace exitcast::irt
