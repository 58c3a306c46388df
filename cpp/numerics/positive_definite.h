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

// The sweep operator. On the tiny matrices of an inner loop it is several times faster than a blocked solve.
template <class Scalar>
Inverse<Scalar> invertPositiveDefinite(Matrix<Scalar> matrix) {
  Scalar logDeterminant = 0;
  for (Index k = 0; k < matrix.rows(); ++k) {
    logDeterminant += log(matrix(k, k));
    const Scalar inverse = 1.0 / matrix(k, k);
    for (Index j = 0; j < matrix.rows(); ++j) {
      if (j == k) continue;
      const Scalar multiple = matrix(k, j) * inverse;
      for (Index i = 0; i < matrix.rows(); ++i) matrix(i, j) -= matrix(i, k) * multiple;
      matrix(k, j) = multiple;
    }
    for (Index i = 0; i < matrix.rows(); ++i) matrix(i, k) *= -inverse;
    matrix(k, k) = inverse;
  }
  return {.matrix = std::move(matrix), .logDeterminant = logDeterminant};
}

// A matrix F with F F' = covariance, whose columns are the principal axes. It may be singular.
MatrixXd principalAxes(const MatrixXd& covariance);

// The lower Cholesky factor.
MatrixXd choleskyFactor(const MatrixXd& covariance);

}  // namespace exitcast
