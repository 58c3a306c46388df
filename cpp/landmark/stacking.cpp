#include "landmark/stacking.h"

#include <algorithm>

#include "numerics/positive_definite.h"

namespace exitcast {

StackedRegression::StackedRegression(VectorXd priorPrecisions, Index responses)
    : priorPrecisions_(std::move(priorPrecisions)), byYear_(responses) {}

StackedRegression::NormalEquations StackedRegression::none() const {
  const Index size = priorPrecisions_.size();
  return {.products = MatrixXd::Zero(size, size), .moments = VectorXd::Zero(size)};
}

void StackedRegression::add(Index response, int year, const VectorXd& terms, double value, double precision) {
  auto found = byYear_[response].find(year);
  if (found == byYear_[response].end()) found = byYear_[response].emplace(year, none()).first;
  auto& [products, moments] = found->second;
  for (Index column = 0; column < terms.size(); ++column) {
    if (terms[column] != 0) products.col(column) += (precision * terms[column]) * terms;
  }
  moments += (precision * value) * terms;
}

StackedRegression::NormalEquations StackedRegression::totalOf(Index response) const {
  NormalEquations all = none();
  for (const auto& [year, own] : byYear_[response]) {
    all.products += own.products;
    all.moments += own.moments;
  }
  return all;
}

VectorXd StackedRegression::solve(MatrixXd products, const VectorXd& moments) const {
  products.diagonal() += priorPrecisions_;
  return invertPositiveDefinite(products).matrix.lazyProduct(moments);
}

double StackedRegression::bestWeight(bool yearsHaveLuck) const {
  // The held-out forecasts' product with what happened, and with themselves.
  double agreement = 0;
  double spread = 0;
  double years = 1;
  for (Index response = 0; response < std::ssize(byYear_); ++response) {
    const NormalEquations all = totalOf(response);
    for (const auto& [year, own] : byYear_[response]) {
      const VectorXd heldOut = solve(all.products - own.products, all.moments - own.moments);
      const double mean = yearsHaveLuck ? heldOut.dot(own.products.col(0)) / own.products(0, 0) : 0;
      agreement += heldOut.dot(own.moments) - mean * own.moments[0];
      spread += heldOut.dot(own.products.lazyProduct(heldOut)) - mean * mean * own.products(0, 0);
    }
    years = std::fmax(years, static_cast<double>(byYear_[response].size()));
  }
  // The prior is an even share, with an SD of a half. It is all there is with one year, and counts the more the fewer
  // the years, since a year's cases are not independent.
  constexpr double kEven = 0.5;
  constexpr double kPriorPrecision = 4;
  const double best = std::clamp((agreement + kEven * kPriorPrecision) / (spread + kPriorPrecision), 0.0, 1.0);
  return std::lerp(kEven, best, (years - 1) / (years - 0.5));
}

StackedRegression::Fit StackedRegression::fit(bool yearsHaveLuck) const {
  constexpr double kMostInOneYear = 0.8;
  Fit result{.coefficients = MatrixXd(priorPrecisions_.size(), std::ssize(byYear_)),
             .weight = bestWeight(yearsHaveLuck)};
  for (Index response = 0; response < std::ssize(byYear_); ++response) {
    const NormalEquations all = totalOf(response);
    VectorXd untested = VectorXd::Zero(priorPrecisions_.size());
    for (const auto& [year, own] : byYear_[response])
      untested +=
          (own.products.diagonal().array() > kMostInOneYear * all.products.diagonal().array()).cast<double>().matrix();
    // Where the intercept is such a term, so is every other.
    if (untested[0] > 0) untested.setZero();
    const VectorXd tested =
        result.weight * solve(all.products, all.moments).cwiseProduct((1 - untested.array()).matrix());
    result.coefficients.col(response) =
        tested + solve(all.products.cwiseProduct(untested.lazyProduct(untested.transpose())),
                       untested.cwiseProduct(all.moments - all.products.lazyProduct(tested)));
  }
  return result;
}

}  // namespace exitcast
