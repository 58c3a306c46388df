#pragma once

#include "reference/growth_table.h"

namespace exitcast {

// A table of growth knows the overall score alone. Where the exit rule asks for one more, such as literacy, that score
// is the overall plus a gap. The gap has a mean for each grade, a part that stays with the student, and noise.
struct FurtherScore {
  VectorXd meanGaps;
  double variance = 1;
  // Of that variance, what stays with the student.
  double lastingShare = 0;

  // How far a student's coming gap will lie from its grade's mean, given the tests in rows `begin` up to `end`.
  [[nodiscard]] Moments comingGap(const ScoreHistories& histories, const VectorXd& further, int begin, int end) const;
  void check() const;
};

// `further` has an entry per row. No mean is estimated for a grade with under `smallestGroup` tests.
FurtherScore fitFurtherScore(const ScoreHistories& histories, const VectorXd& further, int smallestGroup);

}  // namespace exitcast
