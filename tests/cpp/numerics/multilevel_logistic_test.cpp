#include "numerics/multilevel_logistic.h"

#include <gtest/gtest.h>

#include "numerics/random.h"

namespace exitcast::testing {
namespace {

// The truth is what the cases are simulated from.
TEST(MultilevelLogistic, TellsWhatLastsInAClusterFromWhatPasses) {
  for (const auto [lasting, passing] : {std::pair(0.8, 0.0), std::pair(0.0, 0.8)}) {
    Random random(1);
    MultilevelCases data{
        .terms = {}, .cases = {}, .years = 6, .clusters = 40, .priorSds = VectorXd::Constant(2, 10), .nonNegative = {}};
    for (int cluster = 0; cluster < data.clusters; ++cluster) {
      const double own = lasting * random.normal();
      for (int year = 0; year < data.years; ++year) {
        const double logOdds = -0.5 + own + passing * random.normal() + (year == 2 ? 1 : 0);
        for (int i = 0; i < 50; ++i) {
          const double x = random.normal();
          data.terms.insert(data.terms.end(),
                            {{.column = 0, .value = 1}, {.column = 1, .value = static_cast<float>(x)}});
          data.cases.push_back({.termsEnd = static_cast<int>(data.terms.size()),
                                .year = year,
                                .cluster = cluster,
                                .event = random.chance(logistic(logOdds + x))});
        }
      }
    }
    const MultilevelFit fit = fitMultilevelLogistic(data);
    EXPECT_NEAR(fit.coefficients[1], 1, 0.08);
    EXPECT_NEAR(std::sqrt(fit.clusterVariance), lasting, 0.25);
    EXPECT_NEAR(std::sqrt(fit.clusterYearVariance), passing, 0.25);
    EXPECT_NEAR(fit.yearEffects[2] - (fit.yearEffects.sum() - fit.yearEffects[2]) / 5, 1, 0.35);
  }
}

// Jeffreys's prior gives a rate of (0 + 1/2) / (n + 1).
TEST(MultilevelLogistic, AnOutcomeThatNeverHappensGetsHalfACase) {
  MultilevelCases data{.terms = {}, .cases = {}, .priorSds = VectorXd::Constant(1, 1000), .nonNegative = {}};
  for (int i = 1; i <= 199; ++i) {
    data.terms.push_back({.column = 0, .value = 1});
    data.cases.push_back({.termsEnd = i, .year = 0, .cluster = 0, .event = false});
  }
  EXPECT_NEAR(logistic(fitMultilevelLogistic(data).coefficients[0]), 0.5 / 200, 4e-4);
}

}  // namespace
}  // namespace exitcast::testing
