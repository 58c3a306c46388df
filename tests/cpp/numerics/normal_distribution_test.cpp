#include <gtest/gtest.h>

#include "numerics/normal_grid.h"
#include "numerics/random.h"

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

}  // namespace
}  // namespace exitcast
