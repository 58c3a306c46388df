#pragma once

#include <vector>

#include "srem/student_curves.h"

namespace exitcast {

// The chance of exit in a coming spring on each of a student's possible curves. That spring's score is not
// known yet, so whatever the hazard takes from it is averaged over the test's noise.
class FutureHazard {
 public:
  FutureHazard(const Cohort& cohort, const Posterior& posterior, const Occasions& springs,
               const StudentCurves& students);

  // Multiplies `surviving` by each curve's chance of staying. `history` is that of the curves.
  void survive(const History& history, int spring, Index draw, const Curves& curves, Eigen::ArrayXd& surviving) const;

 private:
  const Posterior& posterior_;
  const Occasions& springs_;
  const StudentCurves& students_;
  MatrixXd expectedScores_;
  MatrixXd offsets_;
  Tabulated normalCdf_;
  // One per draw when the score is in the hazard, and otherwise one for all.
  std::vector<Tabulated> stayChance_;
};

}  // namespace exitcast
