#include "numerics/optimiser.h"

#include <gtest/gtest.h>

#include "numerics/positive_definite.h"
#include "numerics/random.h"

namespace exitcast {
namespace {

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

TEST(Optimiser, ARestrainedCoordinateMovesByOneAtMost) {
  std::vector<double> visited;
  Objective bowl;
  bowl.value = [&](const VectorXd& x, VectorXd& gradient) {
    visited.push_back(x[1]);
    gradient = -x;
    return -x.squaredNorm() / 2;
  };
  bowl.curvature = [](const VectorXd& /*x*/) -> MatrixXd { return MatrixXd::Identity(2, 2); };
  bowl.restrained = 1;
  EXPECT_EQ(maximise(bowl, VectorXd{{100.0, 3.0}}, MatrixXd::Identity(2, 2)).stop, Stop::kConverged);
  ASSERT_EQ(visited.size(), 4);
  for (size_t step = 0; step < visited.size(); ++step) EXPECT_NEAR(visited[step], 3 - static_cast<double>(step), 1e-9);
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

}  // namespace
}  // namespace exitcast
