#pragma once

#include "numerics/log_density.h"
#include "srem/fit/prior.h"
#include "srem/likelihood/likelihood.h"
#include "srem/likelihood/outer_product.h"

namespace exitcast {

// The posterior of the unconstrained parameters, with every random effect integrated out. Laplace's method,
// the variational fit and the sampler all work on this.
class LogPosterior {
 public:
  // `cohort` must outlive this.
  LogPosterior(const Cohort& cohort, const Model& model, Precision precision)
      : likelihood_(cohort, model, precision), scales_(likelihood_.data()), prior_(likelihood_.data(), scales_) {}

  [[nodiscard]] const PackedData& data() const { return likelihood_.data(); }
  [[nodiscard]] const Scales& scales() const { return scales_; }
  [[nodiscard]] const Prior& prior() const { return prior_; }

  // This must outlive the result.
  LogDensity density() {
    return [this](const VectorXd& point, VectorXd& gradient) {
      const double logLikelihood = likelihood_.evaluate(point, gradient);
      return logLikelihood + prior_.add(point, gradient);
    };
  }

  void thinSchools(Index stride) { likelihood_.thinSchools(stride); }
  double schoolCorrection(const VectorXd& point) { return likelihood_.schoolCorrection(point); }

  [[nodiscard]] bool hasCheapCurvature() const { return suitsOuterProduct(data()); }
  // Minus the Hessian, or a cheap estimate of it where that suits.
  MatrixXd curvature(const VectorXd& point, const Progress& progress) {
    if (hasCheapCurvature()) return outerProductInformation(likelihood_, point, progress) - prior_.hessian(point);
    return -likelihood_.hessian(point, progress) - prior_.hessian(point);
  }

 private:
  Likelihood likelihood_;
  Scales scales_;
  Prior prior_;
};

}  // namespace exitcast
