#include "reference/pool.h"

#include "landmark/scenarios.h"
#include "numerics/distributions.h"

namespace exitcast {
namespace {

// `by` is one of the cumulative chances, and `first` is the request's first spring.
double pooledHazard(const std::vector<WeightedChances>& parts, VectorXd SpringChances::* by, int first, int spring) {
  // So that a forecaster without weight still serves where no other reaches.
  constexpr double kLeastWeight = 1e-12;
  double sum = 0;
  double weights = 0;
  for (const auto& [weight, chances] : parts) {
    const VectorXd& own = chances.*by;
    if (isMissing(own[spring])) continue;
    const double before = spring > first ? own[spring - 1] : 0;
    sum += (weight + kLeastWeight) * (before < 1 ? std::clamp((own[spring] - before) / (1 - before), 0.0, 1.0) : 1);
    weights += weight + kLeastWeight;
  }
  return sum / weights;
}

}  // namespace

void checkRuns(const VectorXi& firstSpring, Index requests, Index springs) {
  require(firstSpring.size() == requests + 1 && firstSpring[0] == 0 && firstSpring[requests] == springs &&
              allWithin(firstSpring.tail(requests) - firstSpring.head(requests), 0, kMostSprings + 1),
          "each request has a run of up to five springs");
}

Forecast poolForecasts(const std::vector<WeightedChances>& parts, const PoolRequests& requests,
                       const CommonVariances& common, const Eigen::MatrixXi& groups) {
  const Index count = requests.school.size();
  require(!parts.empty(), "a pool needs a forecaster");
  for (const auto& [weight, chances] : parts) {
    checkRuns(requests.firstSpring, count, chances.exitBy.size());
    require(weight >= 0 && chances.meetsRuleBy.size() == chances.exitBy.size(), "each forecaster needs its chances");
  }
  require(requests.grade.size() == count && allWithin(requests.grade, 0, kGrades) &&
              allWithin(requests.school, 0, common.schools.size()),
          "each request needs its grade and school");
  Scenarios scenarios;
  ForecastSummary summary(requests.firstSpring, groups);
  CumulativeChances chances;
  MatrixXd inGroups(Scenarios::kCount, kPlanningSprings);
  for (Index request = 0; request < count; ++request) {
    const int first = requests.firstSpring[request];
    const int springs = requests.firstSpring[request + 1] - first;
    if (springs == 0) continue;
    const int school = requests.school[request];
    const Loadings inProbit = Loadings(common.year, common.schoolYear, common.schools[school], common.grade).sqrt();
    chances.resize(Scenarios::kCount, springs);
    double exitBy = 0;
    double meetsRuleBy = 0;
    for (int ahead = 0; ahead < springs; ++ahead) {
      const double hazard = pooledHazard(parts, &SpringChances::exitBy, first, first + ahead);
      require(!isMissing(hazard) && inProbit.allFinite(), "each spring needs a forecaster that reaches it");
      scenarios.turnTo(hazard, inProbit * normalDensity(normalQuantile(std::clamp(hazard, 1e-9, 1 - 1e-9))));
      scenarios.accumulate(ahead, 0, 0, chances.exitByScenario);
      if (ahead < kPlanningSprings) scenarios.accumulate(ahead, school, requests.grade[request], inGroups);
      exitBy += (1 - exitBy) * hazard;
      meetsRuleBy += (1 - meetsRuleBy) * pooledHazard(parts, &SpringChances::meetsRuleBy, first, first + ahead);
      chances.exit[ahead] = exitBy;
      chances.meetsRule[ahead] = meetsRuleBy;
    }
    summary.add(request, chances, inGroups);
  }
  return summary.finish();
}

}  // namespace exitcast
