#pragma once

#include "numerics/matrix.h"

namespace exitcast {

// How far each calendar year's scores lie from the first year's, by a growth model that gives each its own mean.
struct YearEffects {
  VectorXd year;
  // The first year's is zero, and so are its row and column of the covariance.
  VectorXd effect;
  MatrixXd covariance;
  // 1 for a year that is known to be unusual in another way.
  VectorXi suspect;
  // The SD of one test about its student's curve.
  double scatter = 1;
};

// The places of the years that stand out from the others by more than years usually vary or drift. Of two years
// neither can be told to be the odd one, unless it is suspect.
VectorXi findOddYears(const YearEffects& years);

}  // namespace exitcast
