// The work of native.bench.ts, on the engine as a native program. It prints each job's time and answer as JSON.
#include <algorithm>
#include <ctime>
#include <iomanip>
#include <iostream>

#include "landmark/combined_forecast.h"
#include "srem/fit/mcmc.h"
#include "srem/fit/normal_approximation.h"
#include "srem/fixtures.h"
#include "srem/predict/forecast.h"

namespace exitcast::testing {
namespace {

const Model kM4{.shared = Shared::kInterceptAndSlope};
const Model kM5{.scoreTerm = ScoreTerm::kScore, .shared = Shared::kInterceptAndSlope};

template <class Job>
void report(const char* name, const Job& job) {
  std::array<double, 5> seconds{};
  double answer = 0;
  for (double& one : seconds) {
    const std::clock_t start = std::clock();
    answer = job();
    one = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }
  std::ranges::sort(seconds);
  std::cout << std::setprecision(15) << R"({"name": ")" << name << R"(", "seconds": )" << seconds[2]
            << R"(, "answer": )" << answer << "}\n";
}

// The four springs after each student's first test.
PredictionRequests laterSprings(const Cohort& cohort) {
  const int students = static_cast<int>(cohort.students());
  return {.student = VectorXi::LinSpaced(students, 0, students - 1),
          .historyEnd = cohort.firstRow.head(students).array() + 1,
          .firstSpring = 4 * VectorXi::LinSpaced(students + 1, 0, students),
          .springs = studyOccasions(Eigen::Vector4i(1, 2, 3, 4).replicate(students, 1))};
}

Histories historiesOf(const Cohort& cohort) {
  const VectorXi period = cohort.occasions.growth.row;
  Histories histories{.cohort = cohort,
                      .year = period,
                      .school = period,
                      .grade = period,
                      .partway = VectorXd::Zero(cohort.students()),
                      .lead = VectorXd::Zero(cohort.students())};
  for (Index student = 0; student < cohort.students(); ++student) {
    const Rows rows = cohort.rowsOf(student);
    histories.school.segment(rows.begin, rows.end - rows.begin).setConstant(cohort.school[student]);
  }
  return histories;
}

double meanChance(const Forecast& result) {
  double sum = 0;
  for (const Range& chance : result.exitBy) sum += chance.estimate;
  return sum / static_cast<double>(result.exitBy.size());
}

void runJobs() {
  const Cohort large = studyCohort({.students = 5000, .schools = 100, .seed = 1}, ExitBy::kHazard);
  report("m4", [&] { return fitLaplace(large, kM4).logLikelihood; });
  report("m5", [&] { return fitLaplace(large, kM5).logLikelihood; });

  const LaplaceFit fit = fitLaplace(large, kM5);
  const Posterior posterior = drawPosterior(large, kM5, fit.mode, fit.covariance);
  const PredictionRequests requests = laterSprings(large);
  report("joint", [&] { return meanChance(forecast(large, posterior, requests)); });
  const Histories histories = historiesOf(large);
  const CombinedModel combined = trainCombined(large, histories, kM5, fit.mode, fit.covariance);
  report("combined", [&] { return meanChance(forecastCombined(histories, combined, requests, {})); });

  const Cohort small = studyCohort({.students = 277, .schools = 18, .seed = 1}, ExitBy::kHazard);
  const LaplaceFit start = fitLaplace(small, kM4);
  const Normal normal = varianceCappedNormal(Layout(small, kM4), start.mode, start.covariance);
  report("chain", [&] { return samplePosterior(small, kM4, normal, {.seed = (1ULL << 40U) + 1}).draws.row(0).mean(); });
}

}  // namespace
}  // namespace exitcast::testing

int main() { exitcast::testing::runJobs(); }  // NOLINT(bugprone-exception-escape): a failure should end the run
