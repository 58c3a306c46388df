#pragma once

#include "profile/profile.h"

namespace exitcast {

// Where the student truly stood, if the scores are off by normal errors. Missing wherever a score, its standard
// error or its cuts are.
struct ProfileChances {
  using Levels = Eigen::Matrix<double, kDomains, kLevels, Eigen::RowMajor>;

  Levels levels = Levels::Constant(kMissing);
  double emerging = kMissing;
  double progressing = kMissing;
  double proficient = kMissing;
  // That every domain's level is the one that its score falls in. For estimates only.
  double profile = kMissing;
};

// For reported scores, which are whole numbers with an independent error each.
ProfileChances profileChances(const std::array<DomainScore, kDomains>& domains);

// For estimates with correlated errors. `cuts` has a row of LevelCuts per domain.
ProfileChances profileChancesOfEstimates(const VectorXd& estimates, const MatrixXd& covariance, const RowMatrix& cuts);

}  // namespace exitcast
