#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// The function exp(shift * z - precision * z^2 / 2). Its precision may be negative.
struct GaussianFactor {
  double precision = 0;
  double shift = 0;

  // The log of its mean when z is normal.
  [[nodiscard]] double logMean(double mean, double variance) const {
    const double growth = 1 + precision * variance;
    return 0.5 * ((shift * shift * variance + mean * (2 * shift - precision * mean)) / growth - std::log(growth));
  }
};

// A normal distribution that is conditioned along one direction at a time. It inverts nothing, so its
// covariance may be singular.
class GaussianBelief {
 public:
  struct Marginal {
    double mean = 0;
    double variance = 0;
  };

  // Back to a mean of zero.
  void reset(const MatrixXd& covariance) {
    covariance_ = covariance;
    mean_.setZero(covariance.rows());
    spread_.resize(covariance.rows());
  }

  // The marginal of z = direction'x, which `absorb` and `spread` then refer to.
  Marginal project(const VectorXd& direction) {
    spread_.setZero();
    for (Index j = 0; j < direction.size(); ++j) {
      if (direction[j] == 0) continue;
      for (Index i = 0; i < direction.size(); ++i) spread_[i] += covariance_(i, j) * direction[j];
    }
    facing_ = {.mean = direction.dot(mean_), .variance = direction.dot(spread_)};
    return facing_;
  }

  // Multiplies by a factor in z, and normalises. Project again before the next.
  void absorb(GaussianFactor factor) {
    const double share = 1 / (1 + factor.precision * facing_.variance);
    const double move = share * (factor.shift - factor.precision * facing_.mean);
    for (Index j = 0; j < mean_.size(); ++j) {
      mean_[j] += move * spread_[j];
      const double shrink = share * factor.precision * spread_[j];
      for (Index i = 0; i < mean_.size(); ++i) covariance_(i, j) -= shrink * spread_[i];
    }
  }

  [[nodiscard]] const VectorXd& mean() const { return mean_; }
  [[nodiscard]] const MatrixXd& covariance() const { return covariance_; }
  // The covariance of x with z.
  [[nodiscard]] const VectorXd& spread() const { return spread_; }

 private:
  VectorXd mean_;
  MatrixXd covariance_;
  VectorXd spread_;
  Marginal facing_;
};

}  // namespace exitcast
