#include "planning/caseload.h"

#include <algorithm>
#include <utility>

#include "numerics/distributions.h"

namespace exitcast {
namespace {

// Springs count from the newest, which is 0.
constexpr int kSprings = kCaseloadSprings + 1;
using ByLevelAndSpring = Eigen::Matrix<double, kCaseloadLevels, kSprings>;
using BySpring = Eigen::Matrix<double, 1, kSprings>;

// The students in one school and grade. Leaving and moving do not depend on exit, so each carries their chances of
// not having exited before each spring, and everything that happens to them is linear in these sums.
struct Pupils {
  ByLevelAndSpring unexited = ByLevelAndSpring::Zero();
  // Of the same chances, for the binomial variance.
  BySpring squares = BySpring::Zero();
  Eigen::Matrix<double, kCaseloadLevels, 1> heading = Eigen::Matrix<double, kCaseloadLevels, 1>::Zero();
};

// At school * kGrades + grade.
using Stock = std::vector<Pupils>;

Stock yearLater(const Stock& stock, const Turnover& turnover) {
  Stock next(stock.size());
  for (size_t cell = 0; cell < stock.size(); ++cell) {
    const auto grade = static_cast<int>(cell % kGrades);
    for (const Move& move : turnover.moves[cell]) {
      const double share = move.share * (1 - turnover.leavingByGrade[grade]);
      Pupils& there = next[move.school * kGrades + grade + 1];
      there.unexited += share * stock[cell].unexited;
      there.squares += share * share * stock[cell].squares;
      there.heading += move.share * stock[cell].heading;
    }
  }
  return next;
}

void takeTest(Stock& stock, const Turnover& turnover) {
  const Eigen::Matrix<double, kCaseloadLevels, kCaseloadLevels> steps = turnover.levelSteps.transpose();
  for (Pupils& pupils : stock) {
    pupils.unexited = steps.lazyProduct(pupils.unexited).eval();
    pupils.heading = steps.lazyProduct(pupils.heading).eval();
  }
}

BySpring unexitedChances(const NewestTests& newest, Index student, const Turnover& turnover) {
  BySpring chances = BySpring::Ones();
  double unexited = 1;
  for (int test = 0; test + 1 - newest.awaiting[student] < kSprings; ++test) {
    const double exitBy = newest.exitBy(student, test);
    const double usual = turnover.exiting[std::min(kGrades - 1, newest.grade[student] + test)];
    unexited = isMissing(exitBy) ? unexited * (1 - usual) : std::clamp(1 - exitBy, 0.0, unexited);
    chances[test + 1 - newest.awaiting[student]] = unexited;
  }
  return chances;
}

// By the grade of arrival. This year's arrivals have forecasts, which know the coming cut scores as past rates cannot.
VectorXd exitingAtSecondTest(const NewestTests& newest, const Turnover& turnover) {
  VectorXd exits = VectorXd::Zero(kGrades);
  VectorXd students = VectorXd::Zero(kGrades);
  for (Index i = 0; i < newest.grade.size(); ++i) {
    if (newest.first[i] == 0 || newest.awaiting[i] == 1) continue;
    const BySpring unexited = unexitedChances(newest, i, turnover);
    exits[newest.grade[i]] += unexited[1] - unexited[2];
    students[newest.grade[i]] += unexited[1];
  }
  const double usual = exits.sum() / std::max(1.0, students.sum());
  return exits.binaryExpr(students,
                          [usual](double events, double trials) { return shrunkRate(events, trials, usual); });
}

void arrive(Stock& stock, int spring, const RowMatrix& arrivals, const VectorXd& atOnce, const VectorXd& later) {
  for (Index cell = 0; cell < arrivals.size(); ++cell) {
    double students = arrivals(cell / kGrades, cell % kGrades);
    for (int ahead = spring; ahead < kSprings; ++ahead) {
      stock[cell].unexited(0, ahead) += students;
      students *= 1 - (ahead == spring ? atOnce : later)[cell % kGrades];
    }
  }
}

double countOf(const Stock& stock, int spring, int fromGrade = 0) {
  double count = 0;
  for (size_t cell = 0; cell < stock.size(); ++cell) {
    if (std::cmp_greater_equal(cell % kGrades, fromGrade)) count += stock[cell].unexited.col(spring).sum();
  }
  return count;
}

CaseloadCells emptyCells(Index schools, Index columns) {
  const RowMatrix zero = RowMatrix::Zero(schools, columns);
  return {.heading = zero, .continuing = zero, .arrived = zero, .variance = zero};
}

// Today's students are binomial, and arrivals Poisson. So is a level's share of either, near enough.
void tabulate(const Stock& today, const Stock& arrived, int spring, CaseloadSpring& result) {
  const auto schools = static_cast<Index>(today.size() / kGrades);
  CaseloadCells& grades = result.byGrade = emptyCells(schools, kGrades);
  CaseloadCells& levels = result.byLevel = emptyCells(schools, kCaseloadLevels);
  for (Index cell = 0; cell < schools * kGrades; ++cell) {
    const Index school = cell / kGrades;
    const Index grade = cell % kGrades;
    grades.heading(school, grade) = today[cell].heading.sum();
    grades.continuing(school, grade) = today[cell].unexited.col(spring).sum();
    grades.arrived(school, grade) = arrived[cell].unexited.col(spring).sum();
    grades.variance(school, grade) =
        std::max(0.0, grades.continuing(school, grade) - today[cell].squares[spring]) + grades.arrived(school, grade);
    levels.heading.row(school) += today[cell].heading.transpose();
    levels.continuing.row(school) += today[cell].unexited.col(spring).transpose();
    levels.arrived.row(school) += arrived[cell].unexited.col(spring).transpose();
  }
  levels.variance = levels.continuing + levels.arrived;
}

void check(const NewestTests& newest, Index schools) {
  const Index count = newest.school.size();
  require(newest.grade.size() == count && newest.level.size() == count && newest.awaiting.size() == count &&
              newest.first.size() == count && newest.exitBy.rows() == count && newest.exitBy.cols() == kSprings,
          "each student needs a school, a grade, a level and chances of exit");
  require(allWithin(newest.school, 0, schools) && allWithin(newest.grade, 0, kGrades) &&
              allWithin(newest.level, 0, kCaseloadLevels) && allWithin(newest.awaiting, 0, 2),
          "a student's school, grade or level is out of range");
  require(newest.awaitingSchools.size() == schools && allWithin(newest.awaitingSchools, 0, 2),
          "each school awaits results or does not");
  require(newest.exitsSd >= 0 && std::isfinite(newest.exitsSd), "the SD of exits is out of range");
}

void check(const CaseloadRoster& roster, Index students, Index schools) {
  require(roster.school.size() == students && roster.grade.size() == students &&
              roster.newSchool.size() == roster.newGrade.size(),
          "each student on the roster needs a school and a grade");
  require(allWithin(roster.school, kNowhere, schools) && allWithin(roster.grade, 0, kGrades) &&
              allWithin(roster.newSchool, 0, schools) && allWithin(roster.newGrade, 0, kGrades),
          "a school or grade on the roster is out of range");
}

// As in spring 0, once its tests are taken. With a roster, only its students, and already in their next places.
Stock todaysStock(const NewestTests& newest, const Turnover& turnover, const CaseloadRoster* roster = nullptr) {
  const VectorXi& school = roster != nullptr ? roster->school : newest.school;
  const VectorXi& grade = roster != nullptr ? roster->grade : newest.grade;
  Stock stock(turnover.moves.size());
  for (const int awaiting : {1, 0}) {
    for (Index i = 0; i < school.size(); ++i) {
      if (newest.awaiting[i] != awaiting || school[i] == kNowhere) continue;
      const BySpring unexited = unexitedChances(newest, i, turnover);
      Pupils& pupils = stock[school[i] * kGrades + grade[i]];
      pupils.unexited.row(newest.level[i]) += unexited;
      pupils.squares += unexited.cwiseAbs2();
      pupils.heading[newest.level[i]] += unexited[1 - awaiting];
    }
    if (awaiting == 0) break;
    if (roster == nullptr) stock = yearLater(stock, turnover);
    takeTest(stock, turnover);
  }
  return stock;
}

// `usual` is how many would stay in a usual year. Where the roster has more, the rest have yet to leave.
Stock rosteredStock(const NewestTests& newest, const CaseloadRoster& roster, const Turnover& turnover, double usual) {
  Stock stock = todaysStock(newest, turnover, &roster);
  const double staying = std::min(1.0, usual / std::max(1e-9, countOf(stock, 1)));
  for (Pupils& pupils : stock) {
    pupils.unexited *= staying;
    pupils.squares *= staying * staying;
  }
  return stock;
}

RowMatrix newcomersOn(const CaseloadRoster& roster, Index schools) {
  RowMatrix counts = RowMatrix::Zero(schools, kGrades);
  for (Index i = 0; i < roster.newSchool.size(); ++i) counts(roster.newSchool[i], roster.newGrade[i]) += 1;
  return counts;
}

// A usual year's, less those who are here already. They come in the grades that are short of theirs.
RowMatrix yetToArrive(const RowMatrix& usual, const RowMatrix& here) {
  const Eigen::RowVectorXd byGrade = usual.colwise().sum();
  const Eigen::RowVectorXd lacking = (byGrade - here.colwise().sum()).cwiseMax(0);
  const double share = std::max(0.0, usual.sum() - here.sum()) / std::max(1e-9, lacking.sum());
  return usual * (share * lacking.cwiseQuotient(byGrade.cwiseMax(1e-9))).asDiagonal();
}

// They are known children, and so join today's.
void enroll(Stock& today, const RowMatrix& newcomers, const VectorXd& atOnce, const VectorXd& later) {
  Stock known(today.size());
  arrive(known, 1, newcomers, atOnce, later);
  for (size_t cell = 0; cell < today.size(); ++cell) {
    const BySpring unexited = known[cell].unexited.row(0);
    today[cell].unexited.row(0) += unexited;
    today[cell].squares += unexited.cwiseAbs2() / std::max(1.0, unexited[1]);
    today[cell].heading[0] += unexited[1];
  }
}

}  // namespace

std::vector<CaseloadSpring> projectCaseload(const NewestTests& newest, const std::optional<CaseloadRoster>& roster,
                                            const Turnover& turnover, int lastGrade) {
  const Index schools = turnover.arrivals.rows();
  check(newest, schools);
  if (roster) check(*roster, newest.school.size(), schools);
  const VectorXd exitingLater = exitingAtSecondTest(newest, turnover);
  Stock today = todaysStock(newest, turnover);
  Stock arrived(today.size());
  // A roster names those who arrived at a school whose results are not in.
  if (!roster) {
    const RowMatrix awaited = newest.awaitingSchools.cast<double>().asDiagonal() * turnover.arrivals;
    arrive(arrived, 0, awaited, turnover.exitingAtOnce, exitingLater);
    takeTest(arrived, turnover);
  }

  std::vector<CaseloadSpring> springs(kCaseloadSprings);
  double forecastExits = 0;
  double exposedToLeaving = 0;
  for (int spring = 1; spring < kSprings; ++spring) {
    const auto count = [&](int unexitedBefore, int fromGrade = 0) {
      return countOf(today, unexitedBefore, fromGrade) + countOf(arrived, unexitedBefore, fromGrade);
    };
    CaseloadSpring& result = springs[spring - 1];
    result.before = count(spring - 1);
    result.exits = result.before - count(spring);
    result.graduates = count(spring, lastGrade);
    today = yearLater(today, turnover);
    arrived = yearLater(arrived, turnover);
    const bool isRostered = roster && spring == 1;
    if (isRostered) today = rosteredStock(newest, *roster, turnover, count(spring));
    const double stayed = count(spring);
    result.leavers = std::max(0.0, result.before - result.exits - result.graduates - stayed);
    RowMatrix arrivals = turnover.arrivals;
    if (isRostered) {
      const RowMatrix newcomers = newcomersOn(*roster, schools);
      enroll(today, newcomers, turnover.exitingAtOnce, exitingLater);
      arrivals = yetToArrive(arrivals, newcomers);
    }
    arrive(arrived, spring, arrivals, turnover.exitingAtOnce, exitingLater);
    result.arrivals = count(spring) - stayed;
    tabulate(today, arrived, spring, result);

    // An error in a rate is taken to last, so it adds up over the years.
    if (spring > 1) forecastExits += result.exits;
    exposedToLeaving += stayed + result.leavers;
    const Eigen::Vector3d common(exposedToLeaving * turnover.leavingSd, forecastExits * newest.exitsSd,
                                 result.byGrade.arrived.sum() * turnover.arrivalsSd);
    const double reach =
        normalQuantile(1 - kRangeTail) * std::sqrt(result.byGrade.variance.sum() + common.squaredNorm());
    const double total = count(spring);
    result.total = {.estimate = total, .low = std::max(0.0, total - reach), .high = total + reach};
    takeTest(today, turnover);
    takeTest(arrived, turnover);
  }
  return springs;
}

}  // namespace exitcast
