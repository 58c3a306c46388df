#include <gtest/gtest.h>

#include "evaluation/convergence.h"
#include "numerics/chain.h"
#include "numerics/intervals.h"
#include "numerics/positive_definite.h"
#include "numerics/variational.h"

namespace exitcast {
namespace {

Normal standardNormal(Index size) { return {.mean = VectorXd::Zero(size), .factor = MatrixXd::Identity(size, size)}; }

const MatrixXd kCovariance{{4, 1.8, 0}, {1.8, 1, 0.1}, {0, 0.1, 0.25}};
const VectorXd kMean{{1, -2, 0.5}};

double correlatedNormal(const VectorXd& point, VectorXd& gradient) {
  gradient = invertPositiveDefinite(kCovariance).matrix * (kMean - point);
  return 0.5 * gradient.dot(point - kMean);
}

// The log of a gamma variable of shape 2 in each coordinate: mean digamma(2), variance trigamma(2).
double logGamma(const VectorXd& point, VectorXd& gradient) {
  gradient = 2 - point.array().exp();
  return (2 * point.array() - point.array().exp()).sum();
}

TEST(Chain, HasTheMomentsOfASkewedDensity) {
  const Chain chain = sampleChain(logGamma, standardNormal(4), {.draws = 10000});
  const VectorXd all = chain.draws.reshaped();
  EXPECT_NEAR(all.mean(), 0.42278, 0.015);
  EXPECT_NEAR(std::pow(momentsOfVector(all).sd, 2), 0.64493, 0.025);
  EXPECT_EQ(chain.divergences, 0);
}

TEST(Chain, LearnsAMetricFromAPoorStartAndThenSpendsFewGradients) {
  const Chain chain = sampleChain(correlatedNormal, standardNormal(3), {.warmup = 150, .draws = 4000});
  const MatrixXd deviations = chain.draws.colwise() - kMean;
  EXPECT_LT((timesTranspose(deviations) / 4000 - kCovariance).norm(), 0.1 * kCovariance.norm());
  EXPECT_LT(chain.gradients / diagnoseChains(chain.draws.row(0), 1).bulkSize, 12);
}

TEST(Chain, SamplesTheCorrectedDensityOnlyWhenTheCorrectionMatters) {
  // Times exp(x), the shape of the first gamma variable is 3, and the mean of its log is digamma(3).
  const Chain chain =
      sampleChain(logGamma, standardNormal(2), {.draws = 10000}, [](const VectorXd& x) { return x[0]; });
  EXPECT_NEAR(chain.draws.row(0).mean(), 0.92278, 0.03);
  EXPECT_NEAR(chain.draws.row(1).mean(), 0.42278, 0.04);
  EXPECT_FALSE(
      sampleChain(logGamma, standardNormal(2), {.draws = 1}, [](const VectorXd& x) { return 0.01 * x[0]; }).corrected);
}

TEST(Chain, CountsDivergencesAtAWallAndNeverCrossesIt) {
  const LogDensity walled = [](const VectorXd& point, VectorXd& gradient) {
    gradient = -point;
    return point[0] > 1 ? -kInfinity : -0.5 * point.squaredNorm();
  };
  const Chain chain = sampleChain(walled, standardNormal(2), {.draws = 300});
  EXPECT_GT(chain.divergences, 0);
  EXPECT_LE(chain.draws.row(0).maxCoeff(), 1);
}

TEST(Variational, IsExactForANormalDensity) {
  const VariationalFit fit = fitVariational(correlatedNormal, standardNormal(3), {.pairs = 5, .tolerance = 1e-10});
  EXPECT_TRUE(fit.converged);
  EXPECT_LT((fit.normal.mean - kMean).norm(), 1e-4);
  EXPECT_LT((timesTranspose(fit.normal.factor) - kCovariance).norm(), 1e-3);
}

// The bound is 2 m - exp(m + v / 2) + log(v) / 2, which peaks at v = 1/2 and m = log 2 - 1/4.
TEST(Variational, FindsTheKnownOptimumOfASkewedDensity) {
  const VariationalFit fit = fitVariational(logGamma, standardNormal(2), {.pairs = 2000, .tolerance = 1e-6});
  EXPECT_TRUE(fit.converged);
  EXPECT_NEAR(fit.normal.mean[0], std::numbers::ln2 - 0.25, 0.005);
  EXPECT_NEAR(timesTranspose(fit.normal.factor)(0, 0), 0.5, 0.01);
}

TEST(Variational, SaysWhenItHasNotSettled) {
  EXPECT_FALSE(fitVariational(correlatedNormal, standardNormal(3), {.maxIterations = 1}).converged);
}

}  // namespace
}  // namespace exitcast
