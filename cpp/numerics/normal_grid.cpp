#include "numerics/normal_grid.h"

namespace exitcast {

Cubature normalGrid(const VectorXd& steepness) {
  require(steepness.size() == 1 || steepness.size() == 2, "the grid has one or two axes");
  constexpr double kRadius = 4.6;
  constexpr double kFinestStep = 0.08;
  const auto stepOf = [&](Index axis) {
    if (axis == steepness.size()) return 2 * kRadius;
    return std::fmax(kFinestStep, 1.35 / std::hypot(1, steepness[axis]));
  };
  const Eigen::Array2d step(stepOf(0), stepOf(1));
  const Eigen::Array2i reach = (kRadius / step).cast<int>();

  MatrixXd points(2, (2 * reach + 1).prod());
  Index count = 0;
  for (int i = -reach[0]; i <= reach[0]; ++i) {
    for (int j = -reach[1]; j <= reach[1]; ++j) {
      const Eigen::Vector2d point(i * step[0], j * step[1]);
      if (point.squaredNorm() <= kRadius * kRadius) points.col(count++) = point;
    }
  }
  Cubature grid{.points = points.topLeftCorner(steepness.size(), count), .weights = {}};
  grid.weights = (-0.5 * grid.points.colwise().squaredNorm()).array().exp();
  grid.weights /= grid.weights.sum();
  return grid;
}

}  // namespace exitcast
