#include "numerics/positive_definite.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace exitcast {

MatrixXd principalAxes(const MatrixXd& covariance) {
  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(covariance);
  return solver.eigenvectors() * solver.eigenvalues().cwiseMax(0).cwiseSqrt().asDiagonal();
}

MatrixXd choleskyFactor(const MatrixXd& covariance) {
  const Eigen::LLT<MatrixXd> factorisation(covariance);
  requireNumerically(factorisation.info() == Eigen::Success, "the matrix must be positive definite");
  return factorisation.matrixL();
}

}  // namespace exitcast
