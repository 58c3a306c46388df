#include <gtest/gtest.h>

#include "numerics/grouped_logistic.h"
#include "numerics/normal_grid.h"
#include "numerics/optimiser.h"
#include "numerics/positive_definite.h"
#include "numerics/random.h"
#include "numerics/summaries.h"

namespace exitcast {
namespace {

// From R's qnorm.
TEST(Distributions, NormalQuantilesAgreeWithR) {
  EXPECT_NEAR(normalQuantile(0.975), 1.959963984540054, 1e-12);
  EXPECT_NEAR(normalQuantile(1e-10), -6.361340902404056, 1e-10);
  EXPECT_NEAR(normalQuantile(0.5), 0, 1e-12);
}

TEST(Random, BalancedNormalsHaveExactMoments) {
  const MatrixXd draws = Random(1).balancedNormals(3, 40);
  EXPECT_LT(draws.rowwise().sum().cwiseAbs().maxCoeff(), 1e-12);
  EXPECT_NEAR(draws.row(2).squaredNorm(), 40, 1e-9);
}

// The mean of normalCdf(k'z + c) is normalCdf(c / sqrt(1 + k'k)).
TEST(NormalGrid, IntegratesSteepCurves) {
  for (const VectorXd& steepness : {VectorXd{{0.0}}, VectorXd{{6.0}}, VectorXd{{0.3, 2.5}}, VectorXd{{4.0, 1.0}}}) {
    const Cubature grid = normalGrid(steepness);
    const VectorXd heights = ((grid.points.transpose() * steepness).array() + 0.7).unaryExpr(&normalCdf);
    EXPECT_NEAR(grid.weights.dot(heights), normalCdf(0.7 / std::sqrt(1 + steepness.squaredNorm())), 1e-4);
  }
}

TEST(PositiveDefinite, InvertsAndFlagsTheRest) {
  const MatrixXd matrix{{4, 2, 0}, {2, 5, 1}, {0, 1, 3}};
  const Inverse<double> inverse = invertPositiveDefinite(matrix);
  EXPECT_TRUE((inverse.matrix * matrix).isIdentity(1e-12));
  EXPECT_NEAR(inverse.logDeterminant, std::log(44), 1e-12);
  EXPECT_FALSE(std::isfinite(invertPositiveDefinite(MatrixXd{{1, 2}, {2, 1}}).logDeterminant));
}

TEST(Optimiser, MaximisesRosenbrocksFunction) {
  Objective ridge;
  ridge.value = [](const VectorXd& x, VectorXd& gradient) {
    const double off = x[1] - x[0] * x[0];
    gradient = VectorXd{{2 * (1 - x[0]) + 400 * x[0] * off, -200 * off}};
    return -std::pow(1 - x[0], 2) - 100 * off * off;
  };
  ridge.curvature = [](const VectorXd& x) {
    return MatrixXd{{2 - 400 * x[1] + 1200 * x[0] * x[0], -400 * x[0]}, {-400 * x[0], 200}};
  };
  const Maximum maximum = maximise(ridge, VectorXd{{-1.2, 1.0}}, MatrixXd::Identity(2, 2), {.tolerance = 1e-6});
  EXPECT_EQ(maximum.stop, Stop::kConverged);
  EXPECT_TRUE(maximum.point.isOnes(1e-5));
}

TEST(Optimiser, ASaddleIsNotConvergence) {
  Objective saddle;
  saddle.value = [](const VectorXd& x, VectorXd& gradient) {
    gradient = VectorXd{{-2 * x[0], 2 * x[1]}};
    return x[1] * x[1] - x[0] * x[0];
  };
  saddle.curvature = [](const VectorXd& /*x*/) { return MatrixXd{{2, 0}, {0, -2}}; };
  EXPECT_EQ(maximise(saddle, VectorXd{{1.0, 0.0}}, MatrixXd::Identity(2, 2)).stop, Stop::kNoProgress);
}

// From R's glm(y ~ factor(g) + x, binomial). The ridge accounts for the tolerance.
TEST(GroupedLogistic, AgreesWithR) {
  const GroupedLogistic fit({{0, 1, false},
                             {0, 2, false},
                             {0, 3, true},
                             {0, 4, false},
                             {0, 5, true},
                             {0, 6, true},
                             {1, 2, false},
                             {1, 3, false},
                             {1, 4, false},
                             {1, 5, true},
                             {1, 6, false},
                             {1, 7, true}},
                            2);
  EXPECT_NEAR(fit.chance(0, 4), 0.6434609, 0.01);
  EXPECT_NEAR(fit.chance(1, 4), 0.1351129, 0.01);
}

// From R's quantile(c(1, 2, 4, 8), c(0.1, 0.5)).
TEST(Summaries, QuantilesSkipMissingValues) {
  const RowMatrix result =
      quantilesByGroup(VectorXd{{8, kMissing, 1, 4, 2}}, VectorXi::Zero(5), 2, VectorXd{{0.1, 0.5}});
  EXPECT_DOUBLE_EQ(result(0, 0), 1.3);
  EXPECT_DOUBLE_EQ(result(0, 1), 3);
  EXPECT_TRUE(isMissing(result(1, 0)));
}

}  // namespace
}  // namespace exitcast
