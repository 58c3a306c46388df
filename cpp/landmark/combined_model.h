#pragma once

#include <optional>

#include "landmark/exit_decision.h"
#include "landmark/transition.h"

namespace exitcast {

// The default forecaster. Coming scores are the joint model's forecast as the transition regression
// corrects it, and exit is a decision about those scores. Chances, score bands and domains' chances therefore
// all come from one distribution. It holds nothing about any student.
struct CombinedModel {
  // One draw: the estimates, and each school's effects given them.
  Posterior joint;
  Transition transition;
  // Without it, meeting the rule is exit.
  std::optional<ExitDecision> decision;
  // How unsure the average curve's coefficients are, for the mean score in its units.
  MatrixXd growthCovariance;

  void check(const Cohort& cohort) const;
};

// `estimates` and `covariance` are those of the joint model's fit to `fitted`, on its unconstrained scale. `histories`
// are the same students as a forecast sees them: cuts are half a step below the lowest score that reaches them.
CombinedModel trainCombined(const Cohort& fitted, const Histories& histories, const Model& model,
                            const VectorXd& estimates, const MatrixXd& covariance,
                            const Progress& progress = ignoreProgress);

// An estimated link between two scales is wrong for all of a year's students at once, so its error counts as a
// year's does. `error` is in SDs of a grade's scores.
void addLinkError(CombinedModel& model, double error);

// The same forecaster, with exits made as in the files' average year and not as of late.
CombinedModel forAverageYear(CombinedModel model);

}  // namespace exitcast
