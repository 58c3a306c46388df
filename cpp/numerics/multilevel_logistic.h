#pragma once

#include <vector>

#include "numerics/matrix.h"
#include "numerics/progress.h"

namespace exitcast {

// Yes/no outcomes, each in a year and a cluster. A case's row of the design is sparse.
struct MultilevelCases {
  struct Term {
    int column;
    float value;
  };
  struct Case {
    // Its terms end here, and begin where those of the case before end.
    int termsEnd;
    int year;
    int cluster;
    bool event;
  };
  std::vector<Term> terms;
  std::vector<Case> cases;
  Index years = 1;
  Index clusters = 1;
  // Of each coefficient's normal prior, about zero.
  VectorXd priorSds;
  // The first few columns are intercepts: every case has a 1 in exactly one. Each is given half a case of either
  // outcome (Jeffreys's prior), so a rate that the data put at 0 or 1 stays finite, and as sure as they make it.
  Index intercepts = 1;
  // The columns whose coefficients may not fall below zero.
  std::vector<Index> nonNegative;
};

struct MultilevelFit {
  VectorXd coefficients;
  MatrixXd covariance;
  // Posterior modes and variances. The effects of one cluster in one year pass, and are not kept.
  VectorXd yearEffects;
  VectorXd clusterEffects;
  VectorXd clusterVariances;
  double yearVariance = 0;
  double clusterVariance = 0;
  double clusterYearVariance = 0;
};

// A logistic regression with normal effects for year, cluster, and cluster by year. The effects are at their mode,
// and their variances come from Schall's (1991) iteration, each shrunk as if by one more effect of a usual size.
MultilevelFit fitMultilevelLogistic(const MultilevelCases& data, const Progress& progress = ignoreProgress);

}  // namespace exitcast
