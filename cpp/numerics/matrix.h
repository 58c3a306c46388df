#pragma once

#include <Eigen/Core>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <vector>

namespace exitcast {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using Eigen::VectorXi;

template <class Scalar>
using Matrix = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>;
template <class Scalar>
using Vector = Eigen::Matrix<Scalar, Eigen::Dynamic, 1>;
using RowMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline bool isMissing(double value) { return std::isnan(value); }

// For a caller's mistake. Users' mistakes are caught before they reach the engine.
inline void require(bool condition, const char* expectation) {
  if (!condition) throw std::invalid_argument(expectation);
}

// For input of the right shape whose numbers give no result, such as a matrix that turns out singular.
inline void requireNumerically(bool condition, const char* expectation) {
  if (!condition) throw std::domain_error(expectation);
}

inline bool allWithin(const VectorXi& values, Index lowest, Index end) {
  return values.size() == 0 || (values.minCoeff() >= lowest && values.maxCoeff() < end);
}

template <class Scalar>
Vector<Scalar> toVector(const std::vector<Scalar>& values) {
  return Eigen::Map<const Vector<Scalar>>(values.data(), static_cast<Index>(values.size()));
}

}  // namespace exitcast
