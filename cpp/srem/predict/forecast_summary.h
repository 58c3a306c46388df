#pragma once

#include <vector>

#include "numerics/progress.h"
#include "numerics/summaries.h"
#include "srem/model/cohort.h"

namespace exitcast {

inline constexpr int kMostSprings = 5;
// How many springs ahead groups are added up.
inline constexpr Index kPlanningSprings = 3;

struct Forecast {
  // Per spring: the chance of exit by then, for a student who has not exited and stays enrolled.
  std::vector<Range> exitBy;
  // Per spring: the chance of a test that meets the exit rule by then. Missing where that is not worked out.
  VectorXd meetsRuleBy;
  // A row per request, about its first spring: each score's mean and SD, and the chance of each of the rule's
  // conditions.
  RowMatrix expectedScores;
  RowMatrix scoreSds;
  RowMatrix conditionChances;
  // Of the same scores, with a column for each pair: row by row, below the diagonal.
  RowMatrix scoreCorrelations;
  // Every group in the first spring, then in the second, and so on: how many exit in it, and how many are still
  // classified after it, among those whose request reaches it. The ranges also cover chance.
  std::vector<Range> groupExits;
  std::vector<Range> groupRemaining;
};

// What a forecaster says of one request: an entry or a column for each of its springs.
struct CumulativeChances {
  VectorXd exit;
  VectorXd meetsRule;
  // A row for each way in which what students share may turn out. Rows mean the same for every request.
  MatrixXd exitByScenario;

  void resize(Index scenarios, Index springs) {
    exit.resize(springs);
    meetsRule.resize(springs);
    exitByScenario.resize(scenarios, springs);
  }
};

// How many of each group's students something happens to, in each of the coming springs.
class GroupTotals {
 public:
  // `groups` must outlive this.
  explicit GroupTotals(const Eigen::MatrixXi& groups);
  void add(Index request, Index spring, double estimate, const VectorXd& byScenario);
  [[nodiscard]] std::vector<Range> ranges(const Progress& progress) const;

 private:
  struct Total {
    int students = 0;
    double estimate = 0;
    // The mean's distance from the estimate, and the variance. Floats, since a state has 100,000 groups.
    Eigen::ArrayX2f byScenario;
  };
  const Eigen::MatrixXi& groups_;
  Index count_;
  std::vector<Total> totals_;
  Eigen::ArrayX2f added_;
};

// The step after any forecaster: ranges for students, and totals for groups.
class ForecastSummary {
 public:
  // `groups` has a column per request and a row per way of grouping. It and `requests` must outlive this.
  ForecastSummary(const Cohort& cohort, const PredictionRequests& requests, const Eigen::MatrixXi& groups);
  // Without room for the figures of the first spring.
  ForecastSummary(const VectorXi& firstSpring, const Eigen::MatrixXi& groups);

  void add(Index request, const CumulativeChances& chances);
  // `inGroups` takes the place of `exitByScenario` in the totals, for up to `kPlanningSprings`.
  void add(Index request, const CumulativeChances& chances, const MatrixXd& inGroups);
  // For the figures of the first spring, which need no summary.
  void setSpread(Index request, const Eigen::Ref<const MatrixXd>& covariance);
  Forecast& result() { return result_; }
  Forecast finish(const Progress& progress = ignoreProgress);

 private:
  const VectorXi& firstSpring_;
  Forecast result_;
  GroupTotals exits_;
  GroupTotals remaining_;
};

}  // namespace exitcast
