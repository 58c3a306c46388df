#pragma once

#include <algorithm>
#include <array>

#include "landmark/replay.h"
#include "landmark/shared_misses.h"
#include "numerics/progress.h"

namespace exitcast {

// A regression of each score on the student's earlier ones and the growth terms. The joint model assumes one shape of
// growth. This does not, but learns only from pairs of tests. It is fitted as a departure from the joint model's
// forecast, so that where it has seen little the two agree.
struct Transition {
  // A column per score, in points. A row for each growth term, then for each of `PastTerms`.
  MatrixXd coefficients;
  // The log of a coming test's scatter, over the joint model's: a coefficient for each of `scatterTerms`.
  VectorXd logScatter;
  SharedShares shares;
};

// A student's past, as the regression sees it.
struct PastTerms {
  static constexpr int kCount = 9;
  static constexpr int kScatterCount = 4;

  // In `GrowthCurves::units`, per score: the student's curve less the average one, and the last test's surprise.
  ScoreVector level;
  ScoreVector surprise;
  double meanLevel = 0;
  double meanSurprise = 0;
  // Its scores say less about next year's than any other grade's do.
  double kindergarten;
  double oneTest;
  // One test, or two, of a student who is first seen part-way, as in a class that has only its latest files.
  double latestOnly;
  double latestTwo;

  [[gnu::always_inline]] PastTerms(const GrowthCurves& curves, const CurveFilter& filter, const StudentState& state)
      : level(curves.scores()),
        surprise(curves.scores()),
        kindergarten(state.inKindergarten ? 1 : 0),
        oneTest(filter.tests() == 1 ? 1 : 0),
        latestOnly(state.partway * oneTest),
        latestTwo(filter.tests() == 2 ? state.partway : 0) {
    const auto scores = static_cast<double>(curves.scores());
    for (Index score = 0; score < level.size(); ++score) {
      const double share = curves.shares[score];
      const double deviation = state.deviation(score, filter.time());
      level[score] = deviation * share * scores;
      surprise[score] = state.surprise[score] * share * scores;
      meanLevel += deviation * share;
      meanSurprise += state.surprise[score] * share;
    }
  }

  [[nodiscard]] std::array<double, kCount> of(Index score) const {
    const double own = level[score];
    return {
        own,        surprise[score],        kindergarten * own, meanLevel - own,      meanSurprise - surprise[score],
        latestOnly, latestOnly * meanLevel, latestTwo,          latestTwo * meanLevel};
  }

  [[nodiscard]] std::array<double, kScatterCount> scatterTerms() const {
    return {1, std::clamp(meanLevel, -2.0, 2.0), oneTest, latestOnly};
  }
};

template <class Number, size_t Count>
Number sumOfProducts(const std::array<Number, Count>& terms, const double* coefficients) {
  // Two sums, so that neither addition waits for the other.
  std::array<Number, 2> sums{};
#pragma clang loop unroll(full)
  for (size_t term = 0; term < Count; ++term) sums[term % 2] += terms[term] * coefficients[term];
  return sums[0] + sums[1];
}

Transition fitTransition(const Histories& histories, const GrowthCurves& curves, const Progress& progress);

}  // namespace exitcast
