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
  double exits = 0;
  double stays = 0;
  // At thresholds 0, 1 / kRocSteps ... 1.
  VectorXd truePositives = VectorXd::Zero(kRocSteps + 1);
  VectorXd falsePositives = VectorXd::Zero(kRocSteps + 1);
};

// Chances with their outcomes, 1 or 0, sorted once so that they can be scored under many sets of weights.
class RankedForecasts {
 public:
  RankedForecasts(VectorXd chances, VectorXi outcomes);

  [[nodiscard]] Discrimination discriminate(const VectorXd& weights) const;

 private:
  VectorXd chances_;
  VectorXi outcomes_;
  std::vector<int> ascending_;
};

// Every case counts once.
Discrimination discriminate(const VectorXd& chances, const VectorXi& outcomes);

struct DiscriminationOverDraws {
  Discrimination mean;
  // Of the area, the rates and the Brier score only.
  Discrimination sd;
};

// Every figure is worked out for each column of chances, and then summarised.
DiscriminationOverDraws discriminateOverDraws(const Eigen::MatrixXf& chances, const VectorXi& outcomes);

}  // namespace exitcast
