#include "reference/table_forecast.h"

#include <gtest/gtest.h>

#include "numerics/distributions.h"
#include "numerics/random.h"
#include "reference/exit_rates.h"

namespace exitcast {
namespace {

constexpr double kSd = 18;

double meanAfter(double last, double before) {
  return isMissing(before) ? 90 + 0.8 * last : 80 + 0.6 * last + 0.25 * before;
}

// Straight lines, so that a plain simulation can follow the same model without the table.
TableModel straightModel() {
  const auto line = [](double intercept, double slope, double sd) {
    return GrowthCurve{.from = 0,
                       .step = 1000,
                       .means = Eigen::Vector2d(intercept, intercept + 1000 * slope),
                       .sds = Eigen::Vector2d(sd, sd)};
  };
  const GradeGrowth grade{.usual = 350,
                          .givenOne = line(90, 0.8, kSd),
                          .givenTwo = GrowthFromTwo{.last = line(80, 0.6, kSd), .before = line(0, 0.25, 0)}};
  const VectorXd none = VectorXd::Zero(kGrades);
  return {.table = {.grades = {grade}},
          .adjustment = {.shifts = none,
                         .slopes = none,
                         .scatters = VectorXd::Ones(kGrades),
                         .schools = VectorXd::Zero(1),
                         .common = {.schools = VectorXd::Zero(1)}},
          .further = {},
          .exitRates = {}};
}

ScoreHistories twoTests() {
  return {.firstRow = Eigen::Vector2i(0, 2),
          .score = Eigen::Vector2d(300, 325),
          .grade = Eigen::Vector2i(2, 3),
          .clock = Eigen::Vector2i(2024, 2025),
          .school = Eigen::Vector2i(0, 0)};
}

TableRequests threeSprings(int firstYear, const RowMatrix& cuts) {
  const Eigen::Vector3i ahead(0, 1, 2);
  return {.student = VectorXi::Zero(1),
          .historyEnd = VectorXi::Constant(1, 2),
          .firstSpring = Eigen::Vector2i(0, 3),
          .grade = ahead.array() + (firstYear - 2022),
          .clock = ahead.array() + firstYear,
          .cuts = cuts};
}

const Eigen::Vector3d kCuts(370, 385, 395);

// The independent source: 200,000 plain draws, whose standard error is at most .0012.
template <class Exits>
Eigen::Vector3d simulate(int untestedYears, const Exits& exits) {
  constexpr int kDraws = 200'000;
  Random random(1);
  Eigen::Vector3d exitBy = Eigen::Vector3d::Zero();
  for (int draw = 0; draw < kDraws; ++draw) {
    double last = 325;
    double before = 300;
    bool metBefore = false;
    for (int ahead = -untestedYears; ahead < 3; ++ahead) {
      before = std::exchange(last, meanAfter(last, before) + kSd * random.normal());
      if (ahead < 0) continue;
      if (exits(random, last - kCuts[ahead], metBefore)) {
        exitBy.tail(3 - ahead).array() += 1.0 / kDraws;
        break;
      }
      metBefore = metBefore || last >= kCuts[ahead];
    }
  }
  return exitBy;
}

bool meetsRule(Random& /*random*/, double margin, bool /*metBefore*/) { return margin >= 0; }

TableForecast forecastBy(const TableModel& model, const TableRequests& requests, const VectorXd& further = {}) {
  return forecastFromTable(twoTests(), further, VectorXd::Zero(2), model, requests);
}

// What 47 lattice points can be off by.
constexpr double kTolerance = 0.01;

TEST(TableForecast, NextSpringIsTheNormalTail) {
  const TableForecast forecast = forecastBy(straightModel(), threeSprings(2026, kCuts));
  EXPECT_NEAR(forecast.expectedScores(0, 0), 350, 1e-9);
  EXPECT_NEAR(forecast.scoreSds(0, 0), kSd, 1e-6);
  EXPECT_NEAR(forecast.chances.exitBy[0], normalCdf(-20 / kSd), 1e-4);
}

TEST(TableForecast, LaterSpringsAgreeWithPlainSimulation) {
  for (const int untested : {0, 1}) {
    const VectorXd exitBy = forecastBy(straightModel(), threeSprings(2026 + untested, kCuts)).chances.exitBy;
    EXPECT_LT((exitBy - simulate(untested, meetsRule)).cwiseAbs().maxCoeff(), kTolerance) << untested;
  }
}

TEST(TableForecast, FollowsRatesOfExit) {
  const Eigen::Vector<double, kOutcomes> rates(0.01, 0.15, 0.5, 0.6, 0.9);
  TableModel model = straightModel();
  model.exitRates = rates.replicate(1, kGrades);
  const auto [exitBy, meetsRuleBy] = forecastBy(model, threeSprings(2026, kCuts)).chances;
  const Eigen::Vector3d simulated = simulate(0, [&](Random& random, double margin, bool metBefore) {
    if (metBefore) return random.chance(margin >= 0 ? 0.9 : 0.6);
    if (margin >= 0) return random.chance(0.5);
    return random.chance(margin > -kSd ? 0.15 : 0.01);
  });
  EXPECT_LT((exitBy - simulated).cwiseAbs().maxCoeff(), 2 * kTolerance);
  EXPECT_LT((meetsRuleBy - simulate(0, meetsRule)).cwiseAbs().maxCoeff(), kTolerance);
}

TEST(TableForecast, AsksForTheFurtherScoreToo) {
  TableModel model = straightModel();
  model.further = FurtherScore{.meanGaps = VectorXd::Constant(kGrades, -6), .variance = 100, .lastingShare = 0};
  const VectorXd exitBy =
      forecastBy(model, threeSprings(2026, kCuts.replicate(1, 2)), Eigen::Vector2d(294, 319)).chances.exitBy;
  const Eigen::Vector3d simulated = simulate(0, [](Random& random, double margin, bool /*metBefore*/) {
    return margin >= 0 && margin - 6 + 10 * random.normal() >= 0;
  });
  EXPECT_LT((exitBy - simulated).cwiseAbs().maxCoeff(), 2 * kTolerance);
}

TEST(Pool, WeighsHazardsAndPassesOverThoseThatStop) {
  const Eigen::Vector2d steady(0.2, 0.36);
  const Eigen::Vector2d stops(0.6, kMissing);
  const Eigen::MatrixXi groups = Eigen::MatrixXi::Zero(1, 1);
  const Forecast pooled =
      poolForecasts({{.weight = 0.75, .chances = {.exitBy = steady, .meetsRuleBy = steady}},
                     {.weight = 0.25, .chances = {.exitBy = stops, .meetsRuleBy = stops}}},
                    {.firstSpring = Eigen::Vector2i(0, 2), .school = VectorXi::Zero(1), .grade = VectorXi::Zero(1)},
                    {.year = 0.04, .schools = VectorXd::Zero(1)}, groups);
  EXPECT_NEAR(pooled.exitBy[0].estimate, 0.3, 1e-9);
  EXPECT_NEAR(pooled.exitBy[1].estimate, 0.3 + 0.7 * 0.2, 1e-9);
  // A probit with a loading of .2, at the year's 90th percentile. The scenarios are 101 points.
  EXPECT_NEAR(pooled.exitBy[0].high, normalCdf((normalQuantile(0.3) + 0.2 * 1.2816) / std::sqrt(0.96)), 0.005);
}

}  // namespace
}  // namespace exitcast
