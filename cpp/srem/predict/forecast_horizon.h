#pragma once

#include <vector>

#include "srem/model/exit_rule.h"
#include "srem/predict/student_curves.h"

namespace exitcast {

// For each spring of a request, a chance given that it has not happened before: a row per spring.
struct SpringChances {
  Eigen::Array<double, Eigen::Dynamic, 1, 0, kMostSprings> exit;
  // Of a test that meets the rule. Missing from the first spring whose cuts are unknown.
  Eigen::Array<double, Eigen::Dynamic, 1, 0, kMostSprings> meetsRule;
};

struct NextTest {
  VectorXd expectedScores;
  MatrixXd covariance;
  // The chance of meeting each of the rule's conditions.
  VectorXd conditionChances;
};

// Plays a student's possible curves forward. A coming score is not known yet, so whatever the hazard takes
// from it is averaged over the test's noise.
class ForecastHorizon {
 public:
  // All must outlive this.
  ForecastHorizon(const Cohort& cohort, const Posterior& posterior, const PredictionRequests& requests, int curves);

  // The requests, in the order in which they are quickest to select.
  std::vector<Index> orderByPattern();
  void select(Index request);
  SpringChances chancesUnder(Index draw);
  NextTest nextTestUnder(Index draw);

 private:
  [[nodiscard]] History historyOf(Index request) const;
  void expectScores(int spring, Index draw, const Curves& curves);
  void weighRule(int spring, Index draw);
  void survive(int spring, Index draw, const Curves& curves);

  const Cohort& cohort_;
  const Posterior& posterior_;
  const PredictionRequests& requests_;
  StudentCurves students_;
  MatrixXd expectedScores_;
  MatrixXd offsets_;
  std::vector<RuleChance> rules_;
  // One per draw when the score is in the hazard, and otherwise one for all.
  std::vector<Tabulated> stayChance_;

  Index request_ = 0;
  // A row per curve.
  Eigen::ArrayXXd scores_;
  Eigen::ArrayXXd margins_;
  Eigen::ArrayXd meetsRule_;
  Eigen::ArrayXd predictors_;
  Eigen::ArrayXd stillClassified_;
  Eigen::ArrayXd stillShort_;
};

}  // namespace exitcast
