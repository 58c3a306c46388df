#pragma once

#include <cstdint>

#include "numerics/progress.h"
#include "srem/laplace.h"

namespace exitcast {

// Scores are reported in steps, so a cut is reached from half a step below it.
struct ScoreSteps {
  double origin = 0;
  double step = 0;

  [[nodiscard]] double threshold(double cut) const {
    return step > 0 ? origin + step * (std::ceil((cut - origin) / step - 1e-6) - 0.5) : cut;
  }
};

// All that a forecast needs from a fit. It holds nothing about any student.
struct Posterior {
  Model model;
  double scoreCentre = 0;
  ScoreSteps steps;
  // A column per draw: the unconstrained parameters, and each school's effects in turn.
  MatrixXd parameters;
  MatrixXd schoolEffects;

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

}  // namespace exitcast
