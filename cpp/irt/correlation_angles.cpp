#include "irt/correlation_angles.h"

#include "numerics/positive_definite.h"

namespace exitcast::irt {
namespace {

Index placeOf(Index row, Index column) { return row * (row - 1) / 2 + column; }

// A row of the Cholesky factor, or its derivative by that row's angle number `by`.
VectorXd factorRow(const VectorXd& angles, Index dimensions, Index row, Index by = -1) {
  VectorXd result = VectorXd::Zero(dimensions);
  double remaining = 1;
  for (Index column = 0; column < row; ++column) {
    const double sine = std::sin(angles[placeOf(row, column)]);
    const double cosine = std::cos(angles[placeOf(row, column)]);
    if (column >= by) result[column] = remaining * (column == by ? cosine : sine);
    remaining *= column == by ? -sine : cosine;
  }
  result[row] = remaining;
  return result;
}

}  // namespace

AngleCorrelations correlationsFromAngles(const VectorXd& angles, Index dimensions) {
  AngleCorrelations result{.correlations = angles, .jacobian = MatrixXd::Zero(angles.size(), angles.size())};
  for (Index row = 0; row < dimensions; ++row) {
    for (Index other = 0; other < dimensions; ++other) {
      if (other == row) continue;
      const Index place = placeOf(std::max(row, other), std::min(row, other));
      const VectorXd otherRow = factorRow(angles, dimensions, other);
      result.correlations[place] = factorRow(angles, dimensions, row).dot(otherRow);
      for (Index by = 0; by < row; ++by) {
        result.jacobian(place, placeOf(row, by)) = factorRow(angles, dimensions, row, by).dot(otherRow);
      }
    }
  }
  return result;
}

VectorXd anglesOf(const MatrixXd& correlation) {
  const MatrixXd factor = choleskyFactor(correlation);
  VectorXd angles(placeOf(factor.rows(), 0));
  for (Index row = 1; row < factor.rows(); ++row) {
    double remaining = 1;
    for (Index column = 0; column < row; ++column) {
      angles[placeOf(row, column)] = std::asin(factor(row, column) / remaining);
      remaining *= std::cos(angles[placeOf(row, column)]);
    }
  }
  return angles;
}

}  // namespace exitcast::irt
