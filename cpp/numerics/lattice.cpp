#include "numerics/lattice.h"

#include "numerics/distributions.h"

namespace exitcast {

MatrixXd latticePoints(int points, Index dimensions) {
  require(points > 2 && points % 2 == 1, "a lattice has an odd prime number of points");
  // The worst-case error is a sum over points of products of this polynomial. It is symmetric, so half will do.
  const int half = points / 2;
  std::vector<double> bernoulli(points);
  for (int i = 0; i < points; ++i) {
    const double x = static_cast<double>(i) / points;
    bernoulli[i] = 2 * std::numbers::pi * std::numbers::pi * (x * x - x + 1.0 / 6);
  }
  std::vector<double> products(half + 1, 1);
  MatrixXd result(points, dimensions);
  for (Index axis = 0; axis < dimensions; ++axis) {
    int best = 1;
    double leastError = kInfinity;
    for (int stride = 1; axis > 0 && stride <= half; ++stride) {
      double error = 0;
      for (int i = 1, at = stride; i <= half; ++i, at += at + stride < points ? stride : stride - points) {
        error += products[i] * bernoulli[at];
      }
      if (error < leastError - 1e-9) {
        leastError = error;
        best = stride;
      }
    }
    const double importance = 0.3 / (1 + 0.25 * static_cast<double>(axis * axis));
    for (int i = 1; i <= half; ++i) products[i] *= 1 + importance * bernoulli[i * best % points];
    // A shift of whole steps keeps the points off the diagonal; the quarter step makes each axis a midpoint rule.
    const int shift = static_cast<int>(points * std::fmod(static_cast<double>(axis) * std::numbers::phi, 1.0));
    for (int i = 0; i < points; ++i)
      result(i, axis) = 1 - std::abs(2 * ((i * best + shift) % points + 0.25) / points - 1);
  }
  return result;
}

MatrixXd normalScores(const MatrixXd& uniforms) {
  MatrixXd normals = uniforms.unaryExpr(&normalQuantile);
  for (auto column : normals.colwise()) column *= std::sqrt(static_cast<double>(column.size())) / column.norm();
  return normals;
}

}  // namespace exitcast
