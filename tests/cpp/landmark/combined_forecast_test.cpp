#include "landmark/combined_forecast.h"

#include <gtest/gtest.h>

#include "landmark/grade_norms.h"
#include "landmark/newcomers.h"
#include "landmark/odd_years.h"
#include "numerics/multilevel_logistic.h"
#include "srem/fixtures.h"
#include "srem/predict/forecast.h"

namespace exitcast::testing {
namespace {

// Students seen once or twice, who are forecast three springs on by a model whose regressions change nothing.
struct Plain {
  Histories histories;
  CombinedModel model;
  PredictionRequests requests;

  explicit Plain(Index scores) {
    Cohort& cohort = histories.cohort;
    cohort = studyCohort({.students = 12, .schools = 1, .seed = 3}, ExitBy::kHazard);
    roughen(cohort, scores, 4);
    histories.year = histories.school = histories.grade = VectorXi::Zero(cohort.exited.size());
    histories.partway.setZero(cohort.students());
    histories.lead = histories.partway;
    const Model growth{.hazard = false, .schoolEffects = false};
    const Layout layout(cohort, growth);
    VectorXd point = plausiblePoint(layout, 5);
    // Noisy enough that no test is limited as a bad day.
    point.segment(layout.residual.start, scores).setConstant(1.1);
    model.joint = {.model = growth, .parameters = point, .schoolEffects = VectorXd::Zero(layout.effects + 1)};
    model.transition.coefficients.setZero(2 + PastTerms::kCount, scores);
    model.transition.logScatter.setZero(PastTerms::kScatterCount);
    model.growthCovariance.setZero(2, 2);

    const Index students = cohort.students();
    requests.student = VectorXi::LinSpaced(students, 0, static_cast<int>(students) - 1);
    requests.historyEnd = (cohort.firstRow.head(students).array() + 2).min(cohort.firstRow.tail(students).array());
    requests.firstSpring = 3 * VectorXi::LinSpaced(students + 1, 0, static_cast<int>(students));
    requests.springs = studyOccasions(Eigen::Vector3i(2, 3, 4).replicate(students, 1));
    requests.springs.cut = requests.springs.cut.replicate(1, scores).eval().array() - static_cast<double>(scores);
  }

  [[nodiscard]] Forecast combined() const { return forecastCombined(histories, model, requests, {}); }
};

// The joint model's own forecast conditions in closed form, and integrates on a grid or by Genz's method.
TEST(CombinedForecast, WithoutCorrectionsItIsTheJointModels) {
  for (const Index scores : {1, 3}) {
    const Plain plain(scores);
    const Forecast expected = forecast(plain.histories.cohort, plain.model.joint, plain.requests);
    const Forecast actual = plain.combined();
    for (size_t spring = 0; spring < expected.exitBy.size(); ++spring) {
      EXPECT_NEAR(actual.exitBy[spring].estimate, expected.exitBy[spring].estimate, 0.02) << scores;
      EXPECT_NEAR(actual.meetsRuleBy[spring], expected.meetsRuleBy[spring], 0.02) << scores;
    }
    EXPECT_LT(relativeError(actual.expectedScores, expected.expectedScores), 1e-3);
    EXPECT_LT(relativeError(actual.scoreSds, expected.scoreSds), 0.02);
    ASSERT_EQ(actual.scoreCorrelations.cols(), scores == 1 ? 0 : 3);
    EXPECT_TRUE(((actual.scoreCorrelations - expected.scoreCorrelations).array().abs() < 0.03).all());
    EXPECT_LT(relativeError(actual.conditionChances, expected.conditionChances), 0.01);
  }
}

TEST(CombinedForecast, ALeadMovesThatStudentsNextScoreBySoManyUnits) {
  Plain plain(3);
  const Forecast before = plain.combined();
  plain.histories.lead[plain.requests.student[0]] = -0.2;
  const RowMatrix moves = plain.combined().expectedScores - before.expectedScores;
  const GrowthCurves curves(plain.histories.cohort, plain.model.joint);
  EXPECT_LT((moves.row(0).transpose() + 0.2 * curves.units).norm(), 1e-9);
  EXPECT_EQ(moves.row(1).norm(), 0);
}

// With a rate of a for first meeting the rule and b afterwards, the chances follow from those of first meeting it.
TEST(CombinedForecast, ExitsThatLagFollowFromTheChancesOfMeetingTheRule) {
  constexpr double kAtOnce = 0.25;
  constexpr double kLater = 0.85;
  Plain plain(1);
  plain.histories.cohort.occasions.cut.array() += 100;
  const Forecast byRule = plain.combined();
  ExitDecision decision{.coefficients = VectorXd::Zero(kDecisionTerms + 5),
                        .covariance = MatrixXd::Zero(kDecisionTerms + 5, kDecisionTerms + 5),
                        .schoolEffects = VectorXd::Zero(1),
                        .schoolVariances = VectorXd::Zero(1)};
  decision.coefficients.head(4) << -15, logit(kAtOnce), 15 + logit(kLater), logit(kLater) - logit(kAtOnce);
  plain.model.decision = decision;
  const Forecast lagged = plain.combined();
  for (int first = 0; first < std::ssize(lagged.exitBy); first += 3) {
    double waiting = 0;
    double met = 0;
    for (int spring = first; spring < first + 3; ++spring) {
      waiting = (1 - kLater) * waiting + (1 - kAtOnce) * (byRule.meetsRuleBy[spring] - met);
      met = byRule.meetsRuleBy[spring];
      EXPECT_NEAR(lagged.exitBy[spring].estimate, met - waiting, 0.025);
    }
  }
}

// With a share s of the scatter common to the year, a chance Phi(z) is Phi((z + sqrt(s) x) / sqrt(1 - s)) in year x.
TEST(CombinedForecast, ARangeIsWhatAnUnusualYearWouldMakeOfTheChance) {
  constexpr double kShare = 0.1;
  Plain plain(1);
  plain.model.transition.shares.year = kShare;
  const Forecast result = plain.combined();
  for (size_t first = 0; first < result.exitBy.size(); first += 3) {
    const auto [estimate, low, high] = result.exitBy[first];
    const auto inYear = [&](double share) {
      return normalCdf((normalQuantile(estimate) + std::sqrt(kShare) * normalQuantile(share)) / std::sqrt(1 - kShare));
    };
    EXPECT_NEAR(low, inYear(0.1), 0.01);
    EXPECT_NEAR(high, inYear(0.9), 0.01);
  }
}

// With p years, a forecast is off by a coming year's luck and by the mean of p past ones: a variance of s (1 + 1 / p).
TEST(SharedMisses, EachShareIsFoundWhereItLiesAndFewYearsWidenIt) {
  const auto sharesOf = [](int years, double yearSd, double gradeSd) {
    Random random(1);
    std::vector<PlacedMiss> misses;
    for (int year = 0; year < years; ++year) {
      const double ofYear = yearSd * (year % 2 == 0 ? 1 : -1);
      const VectorXd ofGrade = gradeSd * random.normals(20);
      for (int test = 0; test < 4000; ++test)
        misses.push_back({year, test % 20, test % 7, ofYear + ofGrade[test % 20] + 0.96 * random.normal()});
    }
    return estimateShares(misses);
  };
  const SharedShares byYear = sharesOf(40, 0.28, 0);
  EXPECT_NEAR(byYear.year, 0.28 * 0.28, 0.008);
  EXPECT_LT(byYear.grade + byYear.school, 0.003);
  EXPECT_NEAR(sharesOf(40, 0, 0.28).grade, 0.28 * 0.28, 0.008);
  EXPECT_GT(sharesOf(1, 0, 0).year, 2 * sharesOf(4, 0, 0).year);
  EXPECT_GT(estimateShares({}).year, sharesOf(1, 0, 0).year);
}

// Two normals of one SD, whose means are d apart, give log odds that are a line with slope d (Bayes's rule).
TEST(Newcomers, TheOddsAreThoseOfTwoNormalGroups) {
  constexpr Index kTests = 8000;
  const VectorXi isFirst = VectorXi::NullaryExpr(kTests, [](Index test) { return test % 4 == 0 ? 1 : 0; });
  const PlacedTests tests{
      .score = Random(2).normals(kTests) - isFirst.cast<double>(),
      .grade = VectorXi::NullaryExpr(kTests, [](Index test) { return static_cast<int>(test % 7); })};
  const NewcomerOdds odds = fitNewcomerOdds(tests, isFirst);
  EXPECT_NEAR(odds.byScore, -1, 0.1);
  EXPECT_NEAR(odds.intercept, std::log(1.0 / 3) - 0.5, 0.15);
  // One year cannot tell the intercept from that year's effect, so the prior draws it a little toward even odds.
  FirstTests firsts{.tests = tests, .ofClass = VectorXi::Zero(kTests), .isOnlyTest = VectorXi::Ones(kTests)};
  const VectorXd chances = newcomerChances(odds, firsts);
  EXPECT_NEAR(chances.mean(), 0.25, 0.01);
  firsts.ofClass.setOnes();
  EXPECT_NEAR(logit(newcomerChances(odds, firsts)[0]) - logit(chances[0]), std::log(5), 1e-9);
}

TEST(MultilevelLogistic, ACoefficientThatMayNotFallStaysAtZeroAndTheRestMakeUpForIt) {
  for (const double slope : {1.0, -1.0}) {
    Random random(3);
    MultilevelCases data{.terms = {}, .cases = {}, .priorSds = Eigen::Vector2d(100, 5), .nonNegative = {1}};
    double events = 0;
    for (int at = 0; at < 3000; ++at) {
      const double x = 1 + random.normal();
      const bool event = random.uniform() < logistic(slope * x);
      data.terms.push_back({.column = 0, .value = 1});
      data.terms.push_back({.column = 1, .value = static_cast<float>(x)});
      data.cases.push_back({.termsEnd = 2 * at + 2, .year = 0, .cluster = 0, .event = event});
      events += event ? 1 : 0;
    }
    const VectorXd coefficients = fitMultilevelLogistic(data).coefficients;
    // The prior moves one year's intercept by about 0.03. Without making up for the slope it would be 0.8 off.
    EXPECT_NEAR(coefficients[0], slope > 0 ? 0 : logit(events / 3000), slope > 0 ? 0.15 : 0.04);
    EXPECT_NEAR(coefficients[1], std::fmax(0, slope), slope > 0 ? 0.15 : 0);
  }
}

TEST(GradeNorms, AHeapAtTheFloorIsFencedOffUnlessItIsNearTheRest) {
  const auto lowFenceWith = [](double floor, int heap) {
    VectorXd scores = (300 + 30 * Random(1).normals(1000).array()).round().max(floor);
    scores.head(heap).setConstant(floor);
    return findGradeNorms(scores, VectorXi::Zero(scores.size()), 1)[0].value_or(GradeNorm{}).low;
  };
  EXPECT_GT(lowFenceWith(180, 15), 180);
  EXPECT_LT(lowFenceWith(180, 15), 200);
  EXPECT_LT(lowFenceWith(260, 15), 260);
  EXPECT_NEAR(lowFenceWith(0, 0), 300 - 5 * 30, 15);
  EXPECT_FALSE(findGradeNorms(VectorXd::LinSpaced(9, 1, 9), VectorXi::Zero(9), 1)[0].has_value());
}

TEST(OddYears, ADipStandsOutAndADriftDoesNot) {
  const auto oddAmong = [](const VectorXd& effects, int suspect = -1) {
    const Index count = effects.size();
    VectorXi suspects = VectorXi::Zero(count);
    if (suspect >= 0) suspects[suspect] = 1;
    const VectorXi odd = findOddYears({.year = VectorXd::LinSpaced(count, 1, static_cast<double>(count)),
                                       .effect = effects,
                                       .covariance = 1e-4 * MatrixXd::Identity(count, count),
                                       .suspect = suspects});
    return std::vector(odd.begin(), odd.end());
  };
  EXPECT_EQ(oddAmong(VectorXd{{0, 0.1, -1, 0, 0.1}}), std::vector{2});
  EXPECT_EQ(oddAmong(VectorXd{{0, 1, 1.1, 1, 0.9}}), std::vector{0});
  EXPECT_TRUE(oddAmong(VectorXd{{0, 0.15, 0.3, 0.45, 0.6}}).empty());
  EXPECT_TRUE(oddAmong(VectorXd{{0, -1}}).empty());
  EXPECT_EQ(oddAmong(VectorXd{{0, -1}}, 1), std::vector{1});
}

}  // namespace
}  // namespace exitcast::testing
