#pragma once

#include <algorithm>
#include <array>

#include "landmark/replay.h"

namespace exitcast {

// The second forecaster: a regression of each score on the student's earlier ones and the growth terms. The joint
// model assumes one shape of growth and normal scatter. This assumes neither, but learns only from pairs of tests.
// It is fitted as a departure from the joint model's forecast, so that where it has seen nothing the two agree.
// A landmark regression on the same terms, of whether the score reached its cut, then corrects it where it matters.
struct Transition {
  // Of both regressions together, each times its weight. A column per score, in points. A row for each growth term,
  // then for each of `PastTerms`.
  MatrixXd coefficients;
  // From 0, which leaves the forecast before it as it is, to 1.
  double weight = 0;
  double landmarkWeight = 0;
  // The log of a coming test's scatter, over the joint model's: a coefficient for each of `scatterTerms`.
  VectorXd logScatter;
  // Shares of that scatter's variance that a whole year, and a school in one year, have in common.
  double yearShare = 0;
  double schoolYearShare = 0;
};

// A student's past, as the regression sees it.
struct PastTerms {
  static constexpr int kCount = 12;
  static constexpr int kScatterCount = 4;

  // In `GrowthCurves::units`, per score: the student's curve less the average one, and the last test's surprise.
  ScoreVector level;
  ScoreVector surprise;
  double meanLevel = 0;
  double meanSurprise = 0;
  double oneTest;
  // One test, or two, of a student who is first seen part-way, as in a class that has only its latest files. Such
  // students are a mixture of newcomers, who score low and gain much, and others.
  double latestOnly;
  double latestTwo;

  [[gnu::always_inline]] PastTerms(const GrowthCurves& curves, const CurveFilter& filter, const StudentState& state)
      : level(curves.scores()),
        surprise(curves.scores()),
        oneTest(filter.tests() == 1 ? 1 : 0),
        latestOnly(state.partway ? oneTest : 0),
        latestTwo(state.partway && filter.tests() == 2 ? 1 : 0) {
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
    return {own,
            surprise[score],
            std::min(0.0, own + 0.5),
            std::min(0.0, surprise[score]),
            oneTest,
            oneTest * own,
            meanLevel - own,
            meanSurprise - surprise[score],
            latestOnly,
            latestOnly * meanLevel,
            latestTwo,
            latestTwo * meanLevel};
  }

  [[nodiscard]] std::array<double, kScatterCount> scatterTerms() const {
    return {1, std::clamp(meanLevel, -2.0, 2.0), oneTest, latestOnly};
  }
};

template <size_t Count>
double sumOfProducts(const std::array<double, Count>& terms, const double* coefficients) {
  // Two sums, so that neither addition waits for the other.
  std::array<double, 2> sums{};
#pragma clang loop unroll(full)
  for (size_t term = 0; term < Count; ++term) sums[term % 2] += terms[term] * coefficients[term];
  return sums[0] + sums[1];
}

// Each weight is the one that would have served best in each past year, with that year left out of the regression.
Transition fitTransition(const Histories& histories, const GrowthCurves& curves);

}  // namespace exitcast
