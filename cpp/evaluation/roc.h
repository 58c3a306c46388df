#pragma once

#include "numerics/matrix.h"

namespace exitcast {

inline constexpr int kRocSteps = 100;

// A chance at or above a threshold is called an event. Rates are missing when they have no cases.
struct Discrimination {
  // The true area: how often an event has the higher chance of a pair. Ties count half, and it may be under .5.
  double auc = 0;
  // At a threshold of .5.
  double tpr = 0;
  double tnr = 0;
  double accuracy = 0;
  double brier = 0;
  double events = 0;
  double nonEvents = 0;
  // At thresholds 0, 1 / kRocSteps ... 1.
  VectorXd truePositives = VectorXd::Zero(kRocSteps + 1);
  VectorXd falsePositives = VectorXd::Zero(kRocSteps + 1);
};

// Outcomes are 1 or 0.
Discrimination discriminate(const VectorXd& chances, const VectorXi& outcomes);

// Every figure is worked out for each column of chances, and then averaged.
Discrimination discriminateOnAverage(const Eigen::MatrixXf& chances, const VectorXi& outcomes);

}  // namespace exitcast
