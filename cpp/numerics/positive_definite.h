#pragma once

#include "numerics/dual.h"
#include "numerics/matrix.h"

namespace exitcast {

template <class Scalar>
Matrix<Scalar> timesTranspose(const Matrix<Scalar>& factor) {
  return factor.lazyProduct(factor.transpose());
}

template <class Scalar>
struct Inverse {
  Matrix<Scalar> matrix;
  // Of the original. Not finite when that was not positive definite.
  Scalar logDeterminant = 0;
};

// Inverts in place by the sweep operator, and returns the log determinant. On the tiny matrices of an inner
// loop it is several times faster than a blocked solve.
template <class Square>
Square::Scalar sweep(Square& matrix) {
  using Scalar = Square::Scalar;
  Scalar logDeterminant = 0;
  for (Index k = 0; k < matrix.rows(); ++k) {
    logDeterminant += log(matrix(k, k));
    const Scalar inverse = 1.0 / matrix(k, k);
    for (Index j = 0; j < matrix.rows(); ++j) {
      if (j == k) continue;
      const Scalar multiple = matrix(k, j) * inverse;
      matrix.col(j) -= multiple * matrix.col(k);
      matrix(k, j) = multiple;
    }
    matrix.col(k) *= -inverse;
    matrix(k, k) = inverse;
  }
  return logDeterminant;
}

template <class Scalar>
Inverse<Scalar> invertPositiveDefinite(Matrix<Scalar> matrix) {
  const Scalar logDeterminant = sweep(matrix);
  return {.matrix = std::move(matrix), .logDeterminant = logDeterminant};
}

// A matrix F with F F' = covariance, whose columns are the principal axes. It may be singular.
MatrixXd principalAxes(const MatrixXd& covariance);

// The lower Cholesky factor.
MatrixXd choleskyFactor(const MatrixXd& covariance);

}  // namespace exitcast
