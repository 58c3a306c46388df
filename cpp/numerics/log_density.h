#pragma once

#include <functional>

#include "numerics/matrix.h"

namespace exitcast {

// Returns the log of a density, up to a constant, and fills its gradient. It is not finite where the density is zero.
using LogDensity = std::function<double(const VectorXd& point, VectorXd& gradient)>;

// The normal distribution of mean + factor z, for standard normal z. The factor need not be triangular.
struct Normal {
  VectorXd mean;
  MatrixXd factor;

  [[nodiscard]] Index size() const { return mean.size(); }
  [[nodiscard]] VectorXd at(const VectorXd& z) const { return mean + factor * z; }
};

// `density` as a function of z. The nearer it is to `normal`, the nearer this is to a standard normal.
// Both must outlive the result.
inline LogDensity whitened(const LogDensity& density, const Normal& normal) {
  return [&density, &normal](const VectorXd& z, VectorXd& gradient) {
    const double value = density(normal.at(z), gradient);
    gradient = (normal.factor.transpose() * gradient).eval();
    return std::isfinite(value) && gradient.allFinite() ? value : -kInfinity;
  };
}

}  // namespace exitcast
