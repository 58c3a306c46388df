// Expected values are from R's posterior 1.4.0 and loo 2.5.1 (with r_eff = 1), run on `portableNormals`.
#include <gtest/gtest.h>

#include "evaluation/approximation_check.h"
#include "evaluation/convergence.h"
#include "evaluation/leave_one_out.h"
#include "evaluation/pareto_smoothing.h"
#include "numerics/random.h"

namespace exitcast {
namespace {

// The normal quantiles of s / (2^31 - 1), for s <- 16807 s mod (2^31 - 1) from 1, which R can repeat exactly.
VectorXd portableNormals() {
  VectorXd normals(2000);
  std::int64_t state = 1;
  for (double& value : normals) {
    state = state * 16807 % 2147483647;
    value = normalQuantile(static_cast<double>(state) / 2147483647);
  }
  return normals;
}

Convergence diagnoseAutoregression(double correlation, double gapBetweenChains) {
  VectorXd draws = portableNormals();
  for (Index i = 1; i < draws.size(); ++i) draws[i] += correlation * draws[i - 1];
  for (int chain = 0; chain < 4; ++chain) draws.segment(500 * chain, 500).array() += gapBetweenChains * chain;
  return diagnoseChains(draws, 4);
}

TEST(Convergence, AgreesWithRForStickyAlternatingAndDisagreeingChains) {
  const std::vector<std::pair<Convergence, Convergence>> cases{
      {diagnoseAutoregression(0.8, 0), {1.016016687, 206.4045711, 521.963989}},
      {diagnoseAutoregression(-0.4, 0), {0.9996082884, 5175.348797, 2118.424763}},
      {diagnoseAutoregression(0.3, 0.3), {1.07124805, 42.3695774, 558.8191295}}};
  for (const auto& [ours, expected] : cases) {
    EXPECT_NEAR(ours.rHat, expected.rHat, 1e-6);
    EXPECT_NEAR(ours.bulkSize / expected.bulkSize, 1, 0.01);
    EXPECT_NEAR(ours.tailSize / expected.tailSize, 1, 0.01);
  }
}

TEST(Convergence, AStuckChainHasNoFigures) { EXPECT_TRUE(isMissing(diagnoseChains(VectorXd::Ones(40), 2).rHat)); }

TEST(ParetoSmoothing, AgreesWithR) {
  const VectorXd normals = portableNormals();
  for (const auto& [scale, k, mean] :
       {std::tuple(0.5, 0.2587397955, 0.5150815265), std::tuple(1.5, 0.6334980849, 1.735213414),
        std::tuple(3.0, 1.220052647, 3.766607251)}) {
    const SmoothedWeights smoothed = smoothImportanceRatios(scale * normals);
    EXPECT_NEAR(smoothed.paretoK, k, 1e-6);
    EXPECT_NEAR(smoothed.weights.dot(normals), mean, 1e-6);
  }
}

Eigen::MatrixXf normalLogLikelihoods(const VectorXd& means, const VectorXd& data) {
  return Eigen::MatrixXf::NullaryExpr(means.size(), data.size(), [&](Index draw, Index unit) {
    return static_cast<float>(std::log(normalDensity(data[unit] - means[draw])));
  });
}

TEST(LeaveOneOut, AgreesWithR) {
  const LeaveOneOut result =
      leaveOneOut(normalLogLikelihoods(0.4 * portableNormals(), VectorXd{{-1, 0, 0.5, 2, 4}}), VectorXd::Zero(2000));
  EXPECT_NEAR(totalOf(result.deviances).estimate, 36.164380594, 1e-4);
  EXPECT_NEAR(totalOf(result.deviances).se, 18.628176259, 1e-4);
  EXPECT_NEAR(result.effectiveParameters, 4.032541786, 1e-4);
  EXPECT_NEAR(result.paretoK[4], 1.000773999, 1e-4);
}

// With a flat prior on a normal mean, the posterior and each left-out density are known exactly.
TEST(LeaveOneOut, TheCorrectionUndoesAWrongApproximation) {
  const VectorXd data = Random(1).normals(10);
  const double sd = std::sqrt(0.1);
  const VectorXd z = Random(2).balancedNormals(1, 4000).transpose();
  const VectorXd means = data.mean() + sd * (0.5 + 1.6 * z.array());
  const VectorXd corrections = 0.5 * (z.array().square() - ((means.array() - data.mean()) / sd).square());
  double exact = 0;
  const double spread = std::sqrt(1 + 1.0 / 9);
  for (const double one : data) exact -= 2 * std::log(normalDensity((one - (data.sum() - one) / 9) / spread) / spread);
  const Eigen::MatrixXf logLikelihoods = normalLogLikelihoods(means, data);
  EXPECT_NEAR(leaveOneOut(logLikelihoods, corrections).deviances.sum(), exact, 0.02);
  EXPECT_GT(leaveOneOut(logLikelihoods, 0 * corrections).deviances.sum(), exact + 1);
}

TEST(LeaveOneOut, AConstantLogLikelihoodIsExactAndRaisesNoAlarm) {
  for (const double scale : {0.0, 3.0}) {
    const LeaveOneOut result = leaveOneOut(Eigen::MatrixXf::Constant(2000, 1, -1.5F), scale * portableNormals());
    EXPECT_NEAR(result.deviances[0], 3, 1e-12);
    EXPECT_LT(result.paretoK[0], 0);
  }
}

TEST(ApproximationCheck, PassesTheTruthAndMeasuresAShift) {
  const LogDensity standard = [](const VectorXd& point, VectorXd& /*gradient*/) { return -0.5 * point.squaredNorm(); };
  const MatrixXd identity = MatrixXd::Identity(3, 3);
  const ApproximationCheck right = checkApproximation(standard, {VectorXd::Zero(3), identity}, 1000, 1);
  EXPECT_LT(right.paretoK, 0);
  EXPECT_LT(right.largestShift, 1e-9);
  EXPECT_NEAR(checkApproximation(standard, {VectorXd{{0, 0.5, 0}}, identity}, 1000, 1).largestShift, 0.5, 0.03);
  EXPECT_GT(checkApproximation(standard, {VectorXd::Zero(3), 0.2 * identity}, 1000, 1).paretoK, paretoKLimit(1000));
}

}  // namespace
}  // namespace exitcast
