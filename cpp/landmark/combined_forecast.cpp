#include "landmark/combined_forecast.h"

#include "landmark/coming_exits.h"
#include "landmark/scenarios.h"
#include "numerics/partial_progress.h"

namespace exitcast {
namespace {

void describeNextTest(const ComingScores& coming, const Cohort& cohort, const RowMatrix& cuts, int spring,
                      Index request, ForecastSummary& summary) {
  Forecast& result = summary.result();
  const ComingScores::Test test = coming.testIn(0);
  const SmallMatrix covariance = test.scatter * test.scatter * coming.filter().innovationCovariance();
  result.expectedScores.row(request) = test.expected;
  summary.setSpread(request, covariance);
  for (Index condition = 0; condition < cohort.scoring.rule.rows(); ++condition) {
    const ScoreVector weights = cohort.scoring.rule.row(condition);
    result.conditionChances(request, condition) = normalCdf((weights.dot(test.expected) - cuts(spring, condition)) /
                                                            std::sqrt(weights.dot(covariance.lazyProduct(weights))));
  }
}

Range normalRange(double mean, double variance) {
  const double reach = -normalQuantile(kRangeTail) * std::sqrt(std::fmax(0, variance));
  return {.estimate = mean, .low = mean - reach, .high = mean + reach};
}

}  // namespace

Forecast forecastCombined(const Histories& histories, const CombinedModel& model, const PredictionRequests& requests,
                          const Eigen::MatrixXi& groups, Detail detail, const Progress& progress) {
  const Cohort& cohort = histories.cohort;
  histories.check();
  model.check(cohort);
  requests.check(cohort);
  require(detail == Detail::kRanges || groups.size() == 0, "totals need ranges");
  const Index scenarioCount = detail == Detail::kRanges ? Scenarios::kCount : 0;
  const double ofStudents = groups.size() > 0 ? 0.85 : 1;
  ComingExits coming(histories, model, requests.springs);
  Scenarios scenarios;
  ForecastSummary summary(cohort, requests, groups);
  CumulativeChances chances;
  MatrixXd inGroups(scenarioCount, kPlanningSprings);
  for (Index request = 0; request < requests.size(); ++request) {
    if (request % 1024 == 0) progress(ofStudents * static_cast<double>(request) / static_cast<double>(requests.size()));
    const Rows springs = requests.springsOf(request);
    if (springs.end == springs.begin) continue;
    const Rows history = requests.historyOf(request, cohort);
    coming.start(requests.student[request], history);
    chances.resize(scenarioCount, springs.end - springs.begin);
    double exitBy = 0;
    double meetsRuleBy = 0;
    for (int ahead = 0; ahead < springs.end - springs.begin; ++ahead) {
      coming.predict(springs.begin + ahead);
      if (ahead == 0) describeNextTest(coming.scores(), cohort, requests.springs.cut, springs.begin, request, summary);
      const ComingSpring spring = detail == Detail::kNextTest ? ComingSpring{.hazard = kMissing} : coming.decide();
      if (detail == Detail::kRanges) {
        scenarios.turnTo(spring.hazard, spring.loadings);
        scenarios.accumulate(ahead, 0, 0, chances.exitByScenario);
        if (ahead < kPlanningSprings)
          scenarios.accumulate(ahead, histories.school[history.end - 1], histories.grade[history.end - 1], inGroups);
      }
      exitBy += (1 - exitBy) * spring.hazard;
      meetsRuleBy += spring.firstMeetsRule;
      chances.exit[ahead] = exitBy;
      chances.meetsRule[ahead] = std::min(meetsRuleBy, 1.0);
    }
    summary.add(request, chances, inGroups);
  }
  return summary.finish(partOf(progress, ofStudents, 1));
}

Trajectory traceCombined(const Histories& histories, const CombinedModel& model, Index student,
                         const Occasions& occasions) {
  const Cohort& cohort = histories.cohort;
  histories.check();
  model.check(cohort);
  occasions.check();
  require(student >= 0 && student < cohort.students(), "the student must be in the cohort");
  const Rows history = cohort.rowsOf(student);
  const int tests = history.end - history.begin;
  require(occasions.growth.columns() == cohort.occasions.growth.columns() && occasions.size() >= tests,
          "the occasions need the cohort's columns, and the student's tests");
  ComingScores coming(histories, model, occasions);
  coming.start(student, history);
  const GrowthCurves& curves = coming.curves();
  const Index scores = curves.scores();
  const std::vector<Range> missing(occasions.size() * scores);
  Trajectory result{.curve = missing, .score = missing, .average = missing};
  MatrixXd means(coming.futures(), scores);
  MatrixXd variances(coming.futures(), scores);
  for (int occasion = 0; occasion < occasions.size(); ++occasion) {
    if (occasions.growth.row[occasion] == Design::kNoRow) continue;
    const VectorXd terms = occasions.growth.distinct.row(occasions.growth.row[occasion]);
    const double time = occasions.time[occasion];
    if (occasion >= tests) {
      coming.predict(occasion, occasion - tests);
      for (Index future = 0; future < coming.futures(); ++future) {
        const ComingScores::Test test = coming.testIn(future);
        means.row(future) = test.expected;
        variances.row(future) = test.scatter * test.scatter * coming.filter().innovationCovariance().diagonal();
        coming.update(future, test, coming.normalOf(future), false);
      }
      coming.updateCovariance();
    }
    for (Index score = 0; score < scores; ++score) {
      const Index cell = occasion * scores + score;
      const double average = terms.dot(curves.coefficients.col(score));
      const double unit = curves.units[score];
      result.average[cell] = normalRange(average, unit * unit * terms.dot(model.growthCovariance.lazyProduct(terms)));
      if (occasion >= tests) {
        result.score[cell] = mixtureRange(means.col(score), variances.col(score));
      } else {
        result.curve[cell] =
            normalRange(average + coming.state(0).deviation(score, time), coming.filter().curveVariance(score, time));
      }
    }
  }
  return result;
}

}  // namespace exitcast
