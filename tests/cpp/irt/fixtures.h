#pragma once

#include <functional>
#include <numeric>

#include "irt/simulate.h"
#include "numerics/positive_definite.h"

namespace exitcast::irt {

// Two dimensions with right/wrong and graded items in turn, and then `shared` items on both.
inline TestDesign twoDimensions(int each, int shared) {
  const int items = 2 * each + shared;
  TestDesign design{MatrixXd::Ones(items, 2), VectorXi(items), VectorXi(items), VectorXi::Zero(items)};
  std::iota(design.sameAs.begin(), design.sameAs.end(), 0);
  for (int item = 0; item < items; ++item) {
    if (item < 2 * each) design.loadings(item, item < each ? 1 : 0) = 0;
    design.categories[item] = item % 2 == 0 ? 2 : 4;
  }
  return design;
}

inline ItemBank bankFor(const TestDesign& design, double correlation, Random& random) {
  ItemBank bank = simulateItems(design, random);
  bank.correlation.fill(correlation);
  bank.correlation.diagonal().setOnes();
  return bank;
}

// The model's definition, written out plainly.
inline double chanceOf(const Item& item, int answer, double predictor) {
  const auto atLeast = [&](int category) {
    if (category == 0) return 1.0;
    if (category == item.categories()) return 0.0;
    return item.guessing + (1 - item.guessing) / (1 + std::exp(-predictor - item.intercepts[category - 1]));
  };
  return atLeast(answer) - atLeast(answer + 1);
}

// Visits a product grid over two abilities, with the joint chance of each point and one student's answers.
inline void overGrid(const ItemBank& bank, const int* answers,
                     const std::function<void(double first, double second, double weight)>& visit) {
  constexpr double kStep = 0.4;
  constexpr int kReach = 14;
  const double rho = bank.correlation(0, 1);
  for (int i = -kReach; i <= kReach; ++i) {
    for (int j = -kReach; j <= kReach; ++j) {
      const double first = bank.means[0] + bank.sds[0] * kStep * i;
      const double second = bank.means[1] + bank.sds[1] * kStep * (rho * i + std::sqrt(1 - rho * rho) * j);
      double weight = kStep * kStep * normalDensity(kStep * i) * normalDensity(kStep * j);
      for (Index index = 0; index < bank.size(); ++index) {
        const Item& item = bank.items[index];
        if (answers[index] == kNoAnswer) continue;
        weight *= chanceOf(item, answers[index], item.slopes[0] * first + item.slopes[1] * second);
      }
      visit(first, second, weight);
    }
  }
}

// The posterior means of the products of the two abilities and 1.
inline Eigen::Matrix3d gridMoments(const ItemBank& bank, const int* answers) {
  Eigen::Matrix3d sums = Eigen::Matrix3d::Zero();
  overGrid(bank, answers, [&](double first, double second, double weight) {
    const Eigen::Vector3d terms(first, second, 1);
    sums += weight * terms * terms.transpose();
  });
  return sums / sums(2, 2);
}

inline double gridLogLikelihood(const ItemBank& bank, const Responses& responses) {
  double total = 0;
  for (Index student = 0; student < responses.rows(); ++student) {
    double chance = 0;
    overGrid(bank, responses.row(student).data(), [&](double, double, double weight) { chance += weight; });
    total += std::log(chance);
  }
  return total;
}

}  // namespace exitcast::irt
