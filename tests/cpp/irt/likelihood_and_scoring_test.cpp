// The independent source here is brute force: the model's definition summed over a product grid (fixtures.h).
#include <gtest/gtest.h>

#include "differences.h"
#include "irt/correlation_angles.h"
#include "irt/curves.h"
#include "irt/fixtures.h"
#include "irt/growth.h"
#include "irt/marginal_likelihood.h"
#include "numerics/box_chance.h"

namespace exitcast::irt {
namespace {

using testing::centralDifferences;

// Every kind of parameter at once: graded items, guessing, two shared items, an anchor, and so a mean and an SD.
class EveryKindOfItem : public ::testing::Test {
 protected:
  static TestDesign makeDesign() {
    TestDesign result = twoDimensions(4, 2);
    result.sameAs[5] = 1;
    result.guessing[2] = 1;
    return result;
  }

  EveryKindOfItem() {
    values[map.mean(1)] = 0.4;
    values[map.mean(1) + 1] = 0.15;
    responses = simulateAnswers(map.bank(values), 60, 0.1, random).responses;
  }

  Random random{1};
  TestDesign design = makeDesign();
  ParameterMap map{bankFor(design, 0.75, random), design.sameAs};
  VectorXd values = map.startingValues();
  Responses responses;
};

TEST_F(EveryKindOfItem, GradientMatchesDifferences) {
  MarginalLikelihood likelihood(map, responses, 1e-9);
  VectorXd gradient;
  const VectorXd expected =
      centralDifferences(values, [&](const VectorXd& at) { return likelihood.approximate(at, gradient); });
  likelihood.approximate(values, gradient);
  EXPECT_LT((gradient - expected).cwiseAbs().maxCoeff(), 1e-3);
}

TEST_F(EveryKindOfItem, SkewCorrectionRemovesMostOfTheGradientsError) {
  MarginalLikelihood likelihood(map, responses, 1e-9);
  VectorXd gradient;
  likelihood.approximate(values, gradient);
  const VectorXd exact =
      centralDifferences(values, [&](const VectorXd& at) { return gridLogLikelihood(map.bank(at), responses); });
  EXPECT_LT((gradient + likelihood.skewCorrection(values) - exact).norm(), 0.5 * (gradient - exact).norm());
}

TEST_F(EveryKindOfItem, LogLikelihoodMatchesTheGrid) {
  EXPECT_NEAR(MarginalLikelihood(map, responses).exact(values), gridLogLikelihood(map.bank(values), responses), 0.02);
}

// Five items a dimension is a hard case for a normal approximation.
TEST_F(EveryKindOfItem, PosteriorMomentsMatchTheGrid) {
  const ItemBank bank = map.bank(values);
  const Abilities abilities = score(bank, responses).joint;
  for (Index student = 0; student < responses.rows(); ++student) {
    const Eigen::Matrix3d moments = gridMoments(bank, responses.row(student).data());
    for (Index i = 0; i < 2; ++i) {
      EXPECT_NEAR(abilities.means(student, i), moments(i, 2), 0.003);
      for (Index j = 0; j < 2; ++j) {
        EXPECT_NEAR(abilities.covarianceOf(student)(i, j), moments(i, j) - moments(i, 2) * moments(j, 2), 0.01);
      }
    }
  }
}

TEST_F(EveryKindOfItem, SeparateScoresMatchTheGridWithoutCorrelationOrSharedItems) {
  ItemBank bank = map.bank(values);
  responses.row(0).head(4).fill(kNoAnswer);
  responses.row(1).head(8).fill(kNoAnswer);
  const Abilities separate = score(bank, responses).separate;
  EXPECT_TRUE(isMissing(separate.means(1, 0)));
  bank.correlation.setIdentity();
  responses.rightCols(2).fill(kNoAnswer);
  for (const Index student : {0, 2, 3, 4, 5}) {
    const Eigen::Matrix3d moments = gridMoments(bank, responses.row(student).data());
    for (Index i = 0; i < 2; ++i) {
      EXPECT_NEAR(separate.means(student, i), moments(i, 2), 1e-5);
      EXPECT_NEAR(separate.covarianceOf(student)(i, i), moments(i, i) - moments(i, 2) * moments(i, 2), 1e-5);
    }
  }
}

TEST(ItemResponse, PerfectlyCorrelatedDimensionsScoreAsOne) {
  Random random(2);
  const ItemBank two = bankFor(twoDimensions(6, 0), 1, random);
  ItemBank one{two.items, VectorXd::Zero(1), VectorXd::Ones(1), MatrixXd::Ones(1, 1)};
  for (Item& item : one.items) item.slopes = VectorXd::Constant(1, item.slopes.sum());
  const Responses responses = simulateAnswers(one, 30, 0, random).responses;
  EXPECT_LT((score(two, responses).joint.means.col(1) - score(one, responses).joint.means.col(0)).cwiseAbs().maxCoeff(),
            0.003);
}

TEST(ItemResponse, AnglesGiveCorrelationsAndTheirJacobian) {
  MatrixXd correlation(3, 3);
  correlation << 1, 0.8, -0.3, 0.8, 1, 0.1, -0.3, 0.1, 1;
  const VectorXd angles = anglesOf(correlation);
  const AngleCorrelations found = correlationsFromAngles(angles, 3);
  EXPECT_LT((found.correlations - Eigen::Vector3d(0.8, -0.3, 0.1)).norm(), 1e-12);
  for (Index row = 0; row < 3; ++row) {
    const auto entry = [&](const VectorXd& at) { return correlationsFromAngles(at, 3).correlations[row]; };
    EXPECT_LT((found.jacobian.row(row).transpose() - centralDifferences(angles, entry)).norm(), 1e-7);
  }
}

// Birnbaum's formula for the three-parameter model: a^2 (Q / P) ((P - g) / (1 - g))^2.
TEST(ItemResponse, InformationMatchesBirnbaum) {
  const Item item{VectorXd::Constant(1, 1.7), VectorXd::Constant(1, -0.4), 0.2};
  const ItemBank bank{{item}, VectorXd::Zero(1), VectorXd::Ones(1), MatrixXd::Ones(1, 1)};
  const VectorXd ability = VectorXd::Constant(1, 0.6);
  const double right = chanceOf(item, 1, 1.7 * 0.6);
  EXPECT_NEAR(categoryCurves(item, ability)(1, 0), right, 1e-12);
  EXPECT_NEAR(informationCurves(bank, ability)(0, 0), (1 - right) / right * std::pow(1.7 * (right - 0.2) / 0.8, 2),
              1e-12);
}

// With every correlation 1/2, the chance that n normals are all positive is 1 / (n + 1).
TEST(ItemResponse, BoxChanceMatchesTheKnownOrthant) {
  MatrixXd covariance = MatrixXd::Constant(4, 4, 0.5);
  covariance.diagonal().setOnes();
  EXPECT_NEAR(boxChance(covariance, VectorXd::Zero(4), VectorXd::Constant(4, kInfinity)), 0.2, 0.003);
}

TEST(ItemResponse, GrowthPercentileMatchesTheGrid) {
  Random random(3);
  const double rho = 0.8;
  const ItemBank bank = bankFor(twoDimensions(8, 0), rho, random);
  const Responses responses = simulateAnswers(bank, 30, 0, random).responses;
  const GrowthPercentiles growth = growthPercentiles({bank.means, bank.correlation, score(bank, responses).joint});
  EXPECT_NEAR(growth.correlation, rho, 1e-6);
  for (Index student = 0; student < responses.rows(); ++student) {
    Eigen::Vector3d sums = Eigen::Vector3d::Zero();
    overGrid(bank, responses.row(student).data(), [&](double prior, double current, double weight) {
      const double percentile = 100 * normalCdf((current - rho * prior) / std::sqrt(1 - rho * rho));
      sums += weight * Eigen::Vector3d(1, percentile, percentile * percentile);
    });
    sums /= sums[0];
    EXPECT_NEAR(growth.percentiles[student].estimate, sums[1], 0.3);
    EXPECT_NEAR(growth.errors[student], std::sqrt(sums[2] - sums[1] * sums[1]), 0.4);
  }
}

}  // namespace
}  // namespace exitcast::irt
