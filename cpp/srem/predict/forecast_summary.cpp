#include "srem/predict/forecast_summary.h"

#include "numerics/partial_progress.h"

namespace exitcast {

GroupTotals::GroupTotals(const Eigen::MatrixXi& groups)
    : groups_(groups), count_(groups.size() == 0 ? 0 : groups.maxCoeff() + 1) {
  require((groups.array() >= 0).all(), "groups count from 0");
  totals_.resize(kPlanningSprings * count_);
}

void GroupTotals::add(Index request, Index spring, double estimate, const VectorXd& byScenario) {
  added_.resize(byScenario.size(), 2);
  added_.col(0) = (byScenario.array() - estimate).cast<float>();
  added_.col(1) = (byScenario.array() * (1 - byScenario.array())).cast<float>();
  for (Index way = 0; way < groups_.rows(); ++way) {
    Total& total = totals_[spring * count_ + groups_(way, request)];
    if (total.students++ == 0) total.byScenario.setZero(byScenario.size(), 2);
    total.estimate += estimate;
    total.byScenario += added_;
  }
}

std::vector<Range> GroupTotals::ranges(const Progress& progress) const {
  std::vector<Range> result;
  result.reserve(totals_.size());
  for (const auto& [students, estimate, byScenario] : totals_) {
    if (result.size() % 8192 == 0) progress(static_cast<double>(result.size()) / static_cast<double>(totals_.size()));
    const Range range =
        students > 0 ? mixtureRange(byScenario.col(0).cast<double>() + estimate, byScenario.col(1).cast<double>())
                     : Range{};
    result.push_back({.estimate = estimate,
                      .low = std::fmax(0, std::fmin(range.low, estimate)),
                      .high = std::fmin(students, std::fmax(range.high, estimate))});
  }
  return result;
}

ForecastSummary::ForecastSummary(const VectorXi& firstSpring, const Eigen::MatrixXi& groups)
    : firstSpring_(firstSpring), exits_(groups), remaining_(groups) {
  const Index requests = firstSpring.size() - 1;
  require(groups.rows() == 0 || groups.cols() == requests, "each request needs its groups");
  result_.exitBy.resize(firstSpring[requests]);
  result_.meetsRuleBy.resize(firstSpring[requests]);
}

ForecastSummary::ForecastSummary(const Cohort& cohort, const PredictionRequests& requests,
                                 const Eigen::MatrixXi& groups)
    : ForecastSummary(requests.firstSpring, groups) {
  result_.expectedScores.setConstant(requests.size(), cohort.scores.cols(), kMissing);
  result_.scoreSds = result_.expectedScores;
  result_.conditionChances.setConstant(requests.size(), cohort.scoring.rule.rows(), kMissing);
  const Index scores = cohort.scores.cols();
  result_.scoreCorrelations.setConstant(requests.size(), scores * (scores - 1) / 2, kMissing);
}

void ForecastSummary::setSpread(Index request, const Eigen::Ref<const MatrixXd>& covariance) {
  auto sds = result_.scoreSds.row(request);
  for (Index score = 0, pair = 0; score < covariance.rows(); ++score) {
    sds[score] = std::sqrt(covariance(score, score));
    for (Index other = 0; other < score; ++other)
      result_.scoreCorrelations(request, pair++) = covariance(score, other) / (sds[score] * sds[other]);
  }
}

void ForecastSummary::add(Index request, const CumulativeChances& chances) {
  add(request, chances, chances.exitByScenario);
}

void ForecastSummary::add(Index request, const CumulativeChances& chances, const MatrixXd& inGroups) {
  const int first = firstSpring_[request];
  for (Index spring = 0; spring < chances.exit.size(); ++spring) {
    result_.exitBy[first + spring] = rangeAround(chances.exit[spring], chances.exitByScenario.col(spring));
    result_.meetsRuleBy[first + spring] = chances.meetsRule[spring];
    if (spring >= kPlanningSprings) continue;
    const auto byScenario = inGroups.col(spring);
    remaining_.add(request, spring, 1 - chances.exit[spring], 1 - byScenario.array());
    if (spring == 0) {
      exits_.add(request, spring, chances.exit[spring], byScenario);
    } else {
      exits_.add(request, spring, chances.exit[spring] - chances.exit[spring - 1],
                 byScenario - inGroups.col(spring - 1));
    }
  }
}

Forecast ForecastSummary::finish(const Progress& progress) {
  result_.groupExits = exits_.ranges(partOf(progress, 0, 0.5));
  result_.groupRemaining = remaining_.ranges(partOf(progress, 0.5, 1));
  return std::move(result_);
}

}  // namespace exitcast
