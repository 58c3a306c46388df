#include "srem/simulate.h"

#include <algorithm>
#include <numeric>

#include "numerics/random.h"

namespace exitcast {
namespace {

constexpr double kChanceOfLeaving = 0.06;

// Schools of unequal size, none of them empty while there are students enough.
std::vector<int> assignSchools(const SimulationOptions& options, Random& random) {
  require(options.students > 0 && options.schools > 0, "a simulation needs students and schools");
  std::vector<double> reach(options.schools);
  for (double& size : reach) size = std::exp(0.5 * random.normal());
  std::partial_sum(reach.begin(), reach.end(), reach.begin());
  std::vector<int> schools(options.students);
  for (int student = 0; student < options.students; ++student) {
    const double place = random.uniform() * reach[options.schools - 1];
    schools[student] =
        student < options.schools ? student : static_cast<int>(std::ranges::lower_bound(reach, place) - reach.begin());
  }
  return schools;
}

Eigen::Vector2d drawLine(Random& random, double interceptSd, double slopeSd, double correlation) {
  const VectorXd z = random.normals(2);
  return {interceptSd * z[0], slopeSd * (correlation * z[0] + std::sqrt(1 - correlation * correlation) * z[1])};
}

void takeTest(SimulatedTest& test, const RowMatrix& cuts, const Eigen::Array4d& margin, int exemptDomain) {
  test.scores.assign(4, kMissing);
  test.exited = true;
  for (int domain = 0; domain < 4; ++domain) {
    if (domain == exemptDomain) continue;
    test.scores[domain] = cuts(test.grade, domain) + margin[domain];
    test.exited = test.exited && margin[domain] >= 0;
  }
}

}  // namespace

VectorXd studyCuts() { return VectorXd{{65.0, 66.0, 66.9, 67.6, 68.4}}; }

std::vector<SimulatedTest> simulateStudy(const SimulationOptions& options, ExitBy exitBy) {
  Random random(options.seed);
  const std::vector<int> schools = assignSchools(options, random);
  std::vector<Eigen::Vector2d> schoolLines(options.schools);
  for (Eigen::Vector2d& line : schoolLines) line = drawLine(random, 0.6, 0.2, 0);
  const VectorXd frailties = 0.6 * random.normals(options.schools);
  const VectorXd cuts = studyCuts();
  const VectorXd periodLogOdds{{-4.0, -0.6, 2.2, 4.4, 6.0}};
  const Eigen::Vector2d link(1.98, 2.57);

  std::vector<SimulatedTest> tests;
  for (int student = 0; student < options.students; ++student) {
    SimulatedTest test{.student = student, .school = schools[student], .scores = {}};
    test.disability = random.chance(0.1625);
    test.male = random.chance(0.5162);
    const Eigen::Vector2d own = drawLine(random, 1.9, 0.45, 0.6);
    Eigen::Vector2d line = Eigen::Vector2d(63.2, 2.4) + own + schoolLines[test.school];
    if (test.male) line[0] -= 0.3;
    if (test.disability) line -= Eigen::Vector2d(1.9, 0.4);
    const double logOdds = link.dot(own) + frailties[test.school] - (test.disability ? 4 : 0);
    for (int time = 0; time < cuts.size(); ++time) {
      const double score = std::round(10 * (line[0] + line[1] * time + 1.3 * random.normal())) / 10;
      test.grade = 3 + time;
      test.scores = {score};
      test.exited =
          exitBy == ExitBy::kRule ? score >= cuts[time] : random.chance(logistic(periodLogOdds[time] + logOdds));
      tests.push_back(test);
      if (test.exited || random.chance(kChanceOfLeaving)) break;
    }
  }
  return tests;
}

std::vector<SimulatedTest> simulateDistrict(const SimulationOptions& options, const RowMatrix& cuts) {
  require(cuts.rows() > 1 && cuts.cols() == 4 && cuts.allFinite(),
          "a district needs every domain's cut in every grade");
  constexpr int kFirstYear = 2020;
  constexpr int kYears = 7;
  const int grades = static_cast<int>(cuts.rows());
  Random random(options.seed);
  const std::vector<int> schools = assignSchools(options, random);
  const VectorXd schoolEffects = 9 * random.normals(options.schools);
  const VectorXd yearEffects = 3 * random.normals(kYears);
  // In points from the cut. Listening and speaking come first, and reading and writing catch up.
  const Eigen::Array4d atEntry(-50, -42, -82, -95);
  const Eigen::Array4d totalGain(135, 115, 135, 145);

  std::vector<SimulatedTest> tests;
  for (int student = 0; student < options.students;) {
    SimulatedTest test{.student = student, .school = schools[student], .scores = {}};
    test.disability = random.chance(0.12);
    test.male = random.chance(0.52);
    const int entryGrade = random.chance(0.65) ? 0 : 1 + random.below(grades - 1);
    // Some entered before the file starts.
    const int entryYear = random.below(kYears + 2) - 2;
    const int exemptDomain = test.disability && random.chance(0.06) ? random.below(2) : -1;
    const Eigen::Vector2d own = drawLine(random, 36, 0.18, 0.1);
    const Eigen::Array4d start =
        atEntry + 16 * random.normals(4).array() + own[0] + schoolEffects[test.school] - (test.disability ? 25 : 0);
    const size_t before = tests.size();
    for (int time = 0; entryGrade + time < grades && entryYear + time < kYears; ++time) {
      const int year = entryYear + time;
      test.year = kFirstYear + year;
      test.grade = entryGrade + time;
      const Eigen::Array4d margin = (start + totalGain * (1 + own[1]) * -std::expm1(-0.33 * time) +
                                     20 * random.normals(4).array() + (year < 0 ? 0 : yearEffects[year]))
                                        .round();
      takeTest(test, cuts, margin, exemptDomain);
      if (year >= 0) tests.push_back(test);
      if (test.exited || random.chance(kChanceOfLeaving)) break;
    }
    if (tests.size() > before) ++student;
  }
  return tests;
}

}  // namespace exitcast
