#pragma once

#include <cstdint>

#include "numerics/progress.h"
#include "srem/fit/laplace.h"

namespace exitcast {

// All that a forecast needs from a fit. It holds nothing about any student.
struct Posterior {
  Model model;
  double scoreCentre = 0;

  // A column per draw: the unconstrained parameters, and each school's effects in turn.
  MatrixXd parameters;
  MatrixXd schoolEffects;
  // How many of the draws the guard against separation moved.
  int shrunkDraws = 0;

  [[nodiscard]] Index draws() const { return parameters.cols(); }
};

struct DrawOptions {
  // Even. More make the ends of ranges steadier; the time of a forecast grows in proportion.
  Index draws = 100;
  std::uint64_t seed = 1;
  Progress progress = ignoreProgress;
};

// Draws from the normal distribution with this mode and covariance, and the schools' effects given each.
Posterior drawPosterior(const Cohort& cohort, const Model& model, const VectorXd& mode, const MatrixXd& covariance,
                        const DrawOptions& options = {});

// The parameters of those same draws, and then of as many again for each further batch.
MatrixXd drawParameters(const Cohort& cohort, const Model& model, const VectorXd& mode, const MatrixXd& covariance,
                        const DrawOptions& options, int batches);

// As `drawPosterior`, from a sample of the parameters, a column per draw.
Posterior thinPosterior(const Cohort& cohort, const Model& model, const MatrixXd& sample, const DrawOptions& options);

}  // namespace exitcast
