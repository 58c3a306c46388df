#pragma once

#include "profile/profile.h"

namespace exitcast {

// Where the student truly stood, if the scores are off by normal errors. Missing wherever a score, its standard
// error or its cuts are.
struct ProfileChances {
  // A row per domain, and a column per level.
  RowMatrix levels;
  VectorXd bands;
  // That every domain's level is the one that its score falls in. For estimates only.
  double profile = kMissing;
};

// For reported scores, which are whole numbers with an independent error each.
ProfileChances profileChances(const ProfileRule& rule, const DomainScores& domains);

// The profiles from `low` to `high` in every domain.
struct LevelBox {
  DomainLevels low;
  DomainLevels high;
};

// Each band's profiles, as a few boxes that do not overlap.
using BandBoxes = std::vector<std::vector<LevelBox>>;
BandBoxes boxesOfBands(const ProfileRule& rule);

// For estimates with correlated errors. `cuts` has a row per domain, of the lowest score of each level from 2.
ProfileChances profileChancesOfEstimates(const BandBoxes& bands, const VectorXd& estimates, const MatrixXd& covariance,
                                         const RowMatrix& cuts);

}  // namespace exitcast
