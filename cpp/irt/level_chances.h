#pragma once

#include "numerics/matrix.h"

namespace exitcast::irt {

// How sure a classification is, given the normal posterior of the true scale scores.
struct LevelChances {
  // A row per domain, a column per level. Missing for a domain without cuts.
  RowMatrix levels;
  // That every domain's level is the one that its estimate falls in. This and the rest need all the cuts.
  double profile = kMissing;
  double emerging = kMissing;
  double progressing = kMissing;
  double proficient = kMissing;
};

// `cuts` has a row per domain, with the lowest scores of levels 2 to 5.
LevelChances levelChances(const VectorXd& estimates, const MatrixXd& covariance, const RowMatrix& cuts);

}  // namespace exitcast::irt
