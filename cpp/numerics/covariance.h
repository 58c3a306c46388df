#pragma once

#include "numerics/dual.h"
#include "numerics/matrix.h"

namespace exitcast {

// Where a covariance matrix sits in a vector of unconstrained parameters: first its log SDs, then the
// atanh of its partial correlations, row by row. Any values give a valid matrix.
struct CovarianceBlock {
  Index start = 0;
  Index size = 0;

  [[nodiscard]] Index end() const { return start + size * (size + 1) / 2; }
  [[nodiscard]] Index correlation(Index row, Index column) const { return start + size + row * (row - 1) / 2 + column; }

  // The lower Cholesky factor.
  template <class Scalar>
  [[nodiscard]] Matrix<Scalar> factor(const Vector<Scalar>& point) const {
    Matrix<Scalar> result = Matrix<Scalar>::Zero(size, size);
    for (Index row = 0; row < size; ++row) {
      Scalar remaining = exp(point[start + row]);
      for (Index column = 0; column < row; ++column) {
        result(row, column) = remaining * tanh(point[correlation(row, column)]);
        remaining /= cosh(point[correlation(row, column)]);
      }
      result(row, row) = remaining;
    }
    return result;
  }

  // Carries a gradient with respect to the factor back to the parameters.
  template <class Scalar>
  void pullBack(const Vector<Scalar>& point, const Matrix<Scalar>& byFactor, Vector<Scalar>& gradient) const {
    const Matrix<Scalar> lower = factor(point);
    for (Index row = 0; row < size; ++row) {
      Scalar later = lower(row, row) * byFactor(row, row);
      Scalar remaining = lower(row, row);
      for (Index column = row - 1; column >= 0; --column) {
        const Index at = correlation(row, column);
        gradient[at] += byFactor(row, column) * remaining / cosh(point[at]) - tanh(point[at]) * later;
        remaining *= cosh(point[at]);
        later += lower(row, column) * byFactor(row, column);
      }
      gradient[start + row] += later;
    }
  }

  // The LKJ log density of the correlations with its Jacobian, up to a constant.
  template <class Scalar>
  Scalar addLkj(const Vector<Scalar>& point, double shape, Vector<Scalar>& gradient) const {
    Scalar total = 0;
    for (Index row = 1; row < size; ++row) {
      for (Index column = 0; column < row; ++column) {
        const Index at = correlation(row, column);
        const double power = 2 * shape + static_cast<double>(size - column - 2);
        total -= power * log(cosh(point[at]));
        gradient[at] -= power * tanh(point[at]);
      }
    }
    return total;
  }

  // Overwrites the block's places in `natural` with SDs and ordinary correlations.
  template <class Scalar>
  void toNatural(const Vector<Scalar>& point, Vector<Scalar>& natural) const {
    const Matrix<Scalar> lower = factor(point);
    for (Index row = 0; row < size; ++row) {
      natural[start + row] = exp(point[start + row]);
      for (Index column = 0; column < row; ++column) {
        natural[correlation(row, column)] =
            lower.row(row).dot(lower.row(column)) / (natural[start + row] * natural[start + column]);
      }
    }
  }
};

}  // namespace exitcast
