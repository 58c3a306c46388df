#include "planning/turnover.h"

#include <algorithm>
#include <map>

namespace exitcast {
namespace {

// The usual rate counts for this many students of a group's own.
constexpr double kPriorStudents = 20;
// A few years say little about how years differ, so these assumptions count as one more.
constexpr double kAssumedLeavingSd = 0.015;
constexpr double kAssumedArrivalsSd = 0.1;

void check(const Sittings& tests, Index pairs, Index schools) {
  const Index count = tests.pair.size();
  require(tests.school.size() == count && tests.grade.size() == count && tests.level.size() == count &&
              tests.exited.size() == count,
          "each test needs a pair of springs, a school, a grade, a level and an outcome");
  require(allWithin(tests.pair, 0, pairs) && allWithin(tests.school, 0, schools) &&
              allWithin(tests.grade, 0, kGrades) && allWithin(tests.level, 0, kCaseloadLevels) &&
              allWithin(tests.exited, 0, 2),
          "a test's pair of springs, school, grade, level or outcome is out of range");
}

class Rates {
 public:
  explicit Rates(Index groups) : events_(VectorXd::Zero(groups)), trials_(VectorXd::Zero(groups)) {}

  void add(Index group, bool happened) {
    events_[group] += happened ? 1 : 0;
    trials_[group] += 1;
  }
  [[nodiscard]] double trials() const { return trials_.sum(); }
  [[nodiscard]] double overall() const { return events_.sum() / std::max(1.0, trials()); }
  [[nodiscard]] VectorXd raw() const { return events_.cwiseQuotient(trials_.cwiseMax(1)); }
  [[nodiscard]] VectorXd shrunk() const {
    const double usual = overall();
    return events_.binaryExpr(trials_,
                              [usual](double events, double trials) { return shrunkRate(events, trials, usual); });
  }

 private:
  VectorXd events_;
  VectorXd trials_;
};

// The SD of a coming year's rate about the mean of the past ones, apart from its own sampling error.
double comingYearSd(const VectorXd& yearly, double samplingVariance, double assumedSd) {
  const auto years = static_cast<double>(yearly.size());
  if (years == 0) return assumedSd;
  const double excess = (yearly.array() - yearly.mean()).square().sum() - (years - 1) * samplingVariance;
  const double between = (assumedSd * assumedSd + std::max(0.0, excess)) / years;
  return std::sqrt(between + (between + samplingVariance) / years);
}

VectorXd exitRates(const Sittings& tests) {
  Rates rates(kGrades);
  for (Index i = 0; i < tests.grade.size(); ++i) rates.add(tests.grade[i], tests.exited[i] == 1);
  return rates.shrunk();
}

bool isDueBack(const Sittings& tests, Index i, const Schools& schools) {
  return tests.exited[i] == 0 && tests.grade[i] < schools.lastGrade;
}

void learnLeaving(const PastSprings& past, const Schools& schools, std::optional<double> chosen, Turnover& result) {
  Rates byGrade(kGrades);
  Rates byPair(past.pairs);
  for (Index i = 0; i < past.nextSchool.size(); ++i) {
    if (!isDueBack(past.tested, i, schools)) continue;
    byGrade.add(past.tested.grade[i], past.nextSchool[i] == kNowhere);
    byPair.add(past.tested.pair[i], past.nextSchool[i] == kNowhere);
  }
  const double learned = byGrade.overall();
  const double sampling = learned * (1 - learned) * static_cast<double>(past.pairs) / std::max(1.0, byPair.trials());
  result.leaving = chosen.value_or(learned);
  result.leavingByGrade = chosen ? VectorXd::Constant(kGrades, *chosen) : byGrade.shrunk();
  result.leavingSd = comingYearSd(byPair.raw(), sampling, kAssumedLeavingSd);
}

// Those who arrived at a school that has since closed are spread over the others.
void learnArrivals(const PastSprings& past, const Schools& schools, std::optional<double> chosen, Turnover& result) {
  const Sittings& arrivals = past.arrivals;
  const VectorXd gradesTaught = schools.teaches.rowwise().sum();
  RowMatrix counts = RowMatrix::Zero(schools.teaches.rows(), kGrades);
  VectorXd byGrade = VectorXd::Zero(kGrades);
  VectorXd byPair = VectorXd::Zero(past.pairs);
  for (Index i = 0; i < arrivals.grade.size(); ++i) {
    if (gradesTaught[arrivals.school[i]] > 0) counts(arrivals.school[i], arrivals.grade[i]) += 1;
    byGrade[arrivals.grade[i]] += 1;
    if (past.pairs > 0) byPair[arrivals.pair[i]] += 1;
  }
  for (Index grade = 0; grade < kGrades; ++grade) {
    if (counts.col(grade).sum() == 0) counts(counts.rows() - 1, grade) = 1;
    counts.col(grade) *= byGrade[grade] / counts.col(grade).sum();
  }
  const double learned = past.pairs > 0 ? byPair.mean() : 0;
  result.arrivals = counts * (chosen.value_or(learned) / std::max(1.0, byGrade.sum()));
  const double unit = std::max(1.0, learned);
  result.arrivalsSd = comingYearSd(byPair / unit, 1 / unit, kAssumedArrivalsSd);
}

// The one school that has the grade, or else the stand-in for none.
int onlySchoolWith(const RowMatrix& teaches, Index grade) {
  Index school = teaches.rows() - 1;
  if (teaches.col(grade).sum() == 1) teaches.col(grade).maxCoeff(&school);
  return static_cast<int>(school);
}

std::vector<std::vector<Move>> learnMoves(const PastSprings& past, const Schools& schools, const VectorXi& chosen) {
  const RowMatrix& teaches = schools.teaches;
  const VectorXd gradesTaught = teaches.rowwise().sum();
  std::vector<std::map<int, double>> seen(teaches.size());
  for (Index i = 0; i < past.nextSchool.size(); ++i) {
    const int next = past.nextSchool[i];
    if (isDueBack(past.tested, i, schools) && next != kNowhere && gradesTaught[next] > 0) {
      seen[past.tested.school[i] * kGrades + past.tested.grade[i]][next] += 1;
    }
  }
  std::vector<std::vector<Move>> moves(seen.size());
  for (int grade = 0; grade < schools.lastGrade; ++grade) {
    const int fallback = onlySchoolWith(teaches, grade + 1);
    for (int school = 0; school < teaches.rows(); ++school) {
      std::map<int, double>& to = seen[school * kGrades + grade];
      // As if one more student had stayed, which decides where nothing was seen.
      if (teaches(school, grade + 1) > 0) {
        to[school] += 1;
      } else if (chosen[school] != kNowhere) {
        to = {{chosen[school], 1}};
      } else if (to.empty()) {
        to[fallback] = 1;
      }
      double total = 0;
      for (const auto& [next, students] : to) total += students;
      for (const auto& [next, students] : to) moves[school * kGrades + grade].push_back({next, students / total});
    }
  }
  return moves;
}

MatrixXd learnLevelSteps(const PastSprings& past) {
  MatrixXd steps = MatrixXd::Zero(kCaseloadLevels, kCaseloadLevels);
  for (Index i = 0; i < past.nextLevel.size(); ++i) {
    if (past.nextLevel[i] != kNowhere) steps(past.tested.level[i], past.nextLevel[i]) += 1;
  }
  for (Index i = 0; i < past.arrivals.level.size(); ++i) {
    if (past.arrivals.exited[i] == 0) steps(0, past.arrivals.level[i]) += 1;
  }
  for (Index level = 0; level < kCaseloadLevels; ++level) {
    if (steps.row(level).sum() == 0) steps(level, level) = 1;
    steps.row(level) /= steps.row(level).sum();
  }
  return steps;
}

}  // namespace

double shrunkRate(double events, double trials, double usual) {
  return (events + kPriorStudents * usual) / (trials + kPriorStudents);
}

Turnover learnTurnover(const PastSprings& past, const Schools& schools, const TurnoverChoices& choices) {
  const Index count = schools.teaches.rows();
  require(count > 0 && schools.teaches.cols() == kGrades &&
              (schools.teaches.array() == 0 || schools.teaches.array() == 1).all(),
          "each school needs a 0 or 1 for each grade");
  require(schools.lastGrade >= 0 && schools.lastGrade < kGrades, "the last grade is out of range");
  require(past.pairs >= 0 && past.pairs <= 100, "the number of pairs of springs is out of range");
  check(past.tested, past.pairs, count);
  check(past.arrivals, std::max<Index>(1, past.pairs), count);
  require(past.nextSchool.size() == past.tested.pair.size() && past.nextLevel.size() == past.tested.pair.size() &&
              allWithin(past.nextSchool, kNowhere, count) && allWithin(past.nextLevel, kNowhere, kCaseloadLevels),
          "each past test needs its next school and level");
  require(choices.nextSchool.size() == count && allWithin(choices.nextSchool, kNowhere, count),
          "each school needs its chosen next school, or none");
  require(choices.leaving.value_or(0) >= 0 && choices.leaving.value_or(0) <= 1, "the share who leave is out of range");
  require(choices.arrivals.value_or(0) >= 0 && std::isfinite(choices.arrivals.value_or(0)),
          "the number of arrivals is out of range");

  Turnover result;
  learnLeaving(past, schools, choices.leaving, result);
  learnArrivals(past, schools, choices.arrivals, result);
  result.exiting = exitRates(past.tested);
  result.exitingAtOnce = exitRates(past.arrivals);
  result.moves = learnMoves(past, schools, choices.nextSchool);
  result.levelSteps = learnLevelSteps(past);
  return result;
}

}  // namespace exitcast
