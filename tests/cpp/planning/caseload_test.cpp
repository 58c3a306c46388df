#include "planning/caseload.h"

#include <gtest/gtest.h>

#include <stdexcept>

#include "numerics/random.h"

namespace exitcast {
namespace {

// Elm has kindergarten and grade 1, and Oak grade 2. The expected figures are worked out by hand.
constexpr int kElm = 0;
constexpr int kOak = 1;
constexpr Index kSchools = 3;
constexpr int kLastGrade = 2;

Schools twoSchools() {
  Schools schools{.teaches = RowMatrix::Zero(kSchools, kGrades), .lastGrade = kLastGrade};
  schools.teaches(kElm, 0) = schools.teaches(kElm, 1) = schools.teaches(kOak, 2) = 1;
  return schools;
}

Sittings kindergartners(Index count, int level) {
  return {.pair = VectorXi::Zero(count),
          .school = VectorXi::Constant(count, kElm),
          .grade = VectorXi::Zero(count),
          .level = VectorXi::Constant(count, level),
          .exited = VectorXi::Zero(count)};
}

// Of 100 at level 1, 20 left, 60 rose a level and 20 did not. Then 50 arrived.
PastSprings onePair() {
  PastSprings past{.pairs = 1,
                   .tested = kindergartners(100, 1),
                   .nextSchool = VectorXi::Constant(100, kElm),
                   .nextLevel = VectorXi::Constant(100, 2),
                   .arrivals = kindergartners(50, 1)};
  past.nextSchool.head(20).setConstant(kNowhere);
  past.nextLevel.head(20).setConstant(kNowhere);
  past.nextLevel.tail(20).setConstant(1);
  return past;
}

Turnover turnoverWith(std::optional<double> leaving = {}, std::optional<double> arrivals = {}) {
  return learnTurnover(
      onePair(), twoSchools(),
      {.leaving = leaving, .arrivals = arrivals, .nextSchool = VectorXi::Constant(kSchools, kNowhere)});
}

// Kindergartners, of whom a quarter have exited, and half will have by their next test.
NewestTests newestTests(Index count) {
  return {.school = VectorXi::Constant(count, kElm),
          .grade = VectorXi::Zero(count),
          .level = VectorXi::Ones(count),
          .awaiting = VectorXi::Zero(count),
          .first = VectorXi::Zero(count),
          .exitBy = Eigen::RowVector4d(0.25, 0.5, 0.5, 0.5).replicate(count, 1),
          .awaitingSchools = VectorXi::Zero(kSchools),
          .exitsSd = 0};
}

double studentsAt(const CaseloadSpring& spring, int school, int grade) {
  return spring.byGrade.continuing(school, grade) + spring.byGrade.arrived(school, grade);
}

void expectToAddUp(const std::vector<CaseloadSpring>& springs) {
  for (const CaseloadSpring& one : springs) {
    EXPECT_NEAR(one.before - one.exits - one.graduates - one.leavers + one.arrivals, one.total.estimate, 1e-9);
    EXPECT_NEAR((one.byGrade.continuing + one.byGrade.arrived).sum(), one.total.estimate, 1e-9);
    EXPECT_NEAR((one.byLevel.continuing + one.byLevel.arrived).sum(), one.total.estimate, 1e-9);
  }
}

TEST(Turnover, LearnsRatesLevelsAndTheNextSchool) {
  const Turnover turnover = turnoverWith();
  EXPECT_DOUBLE_EQ(turnover.leaving, 0.2);
  EXPECT_DOUBLE_EQ(turnover.arrivals(kElm, 0), 50);
  EXPECT_DOUBLE_EQ(turnover.arrivals.sum(), 50);
  EXPECT_DOUBLE_EQ(turnover.levelSteps(1, 2), 0.75);
  ASSERT_EQ(turnover.moves[kElm * kGrades + 1].size(), 1);
  EXPECT_EQ(turnover.moves[kElm * kGrades + 1][0].school, kOak);
}

TEST(Turnover, DrawsASmallGroupTowardTheUsualRate) {
  EXPECT_DOUBLE_EQ(shrunkRate(0, 0, 0.3), 0.3);
  EXPECT_DOUBLE_EQ(shrunkRate(20, 20, 0.2), 0.6);
}

TEST(Turnover, RefusesWhatIsOutOfRange) {
  EXPECT_THROW(turnoverWith(1.5), std::invalid_argument);
  EXPECT_THROW(turnoverWith({}, -1), std::invalid_argument);
}

TEST(Caseload, FollowsStudentsThroughSchoolsUntilTheyGraduate) {
  const auto springs = projectCaseload(newestTests(200), {}, turnoverWith(), kLastGrade);
  EXPECT_NEAR(studentsAt(springs[0], kElm, 1), 200 * 0.75 * 0.8, 1e-9);
  EXPECT_NEAR(studentsAt(springs[0], kElm, 0), 50, 1e-9);
  EXPECT_NEAR(studentsAt(springs[1], kOak, 2), 200 * 0.5 * 0.8 * 0.8, 1e-9);
  EXPECT_NEAR(springs[1].byLevel.continuing(kOak, 2), 0.75 * 64, 1e-9);
  EXPECT_NEAR(springs[2].graduates, 64, 1e-9);
  expectToAddUp(springs);
}

// Against students who are followed one by one. With 4,000 years, the share has a standard error of .006.
TEST(Caseload, RangeHoldsEightTimesInTen) {
  constexpr int kYears = 4000;
  Turnover turnover = turnoverWith(0.2, 0);
  turnover.leavingSd = 0.03;
  const Range total = projectCaseload(newestTests(400), {}, turnover, kLastGrade)[0].total;
  Random random(1);
  double held = 0;
  for (int year = 0; year < kYears; ++year) {
    const double leaving = 0.2 + turnover.leavingSd * random.normal();
    double students = 0;
    for (int student = 0; student < 400; ++student) students += random.chance(0.75) && !random.chance(leaving) ? 1 : 0;
    held += total.low <= students && students <= total.high ? 1 : 0;
  }
  EXPECT_NEAR(held / kYears, 0.8, 0.03);
}

// All who are listed have moved to Oak.
CaseloadRoster rosterOf(Index listed, Index newcomers) {
  CaseloadRoster roster{.school = VectorXi::Constant(200, kNowhere),
                        .grade = VectorXi::Ones(200),
                        .newSchool = VectorXi::Constant(newcomers, kOak),
                        .newGrade = VectorXi::Zero(newcomers)};
  roster.school.head(listed).setConstant(kOak);
  return roster;
}

TEST(Caseload, ARostersYearFollowsTheRoster) {
  const auto springs = projectCaseload(newestTests(200), rosterOf(120, 60), turnoverWith(), kLastGrade);
  EXPECT_NEAR(studentsAt(springs[0], kOak, 1), 120 * 0.75, 1e-9);
  EXPECT_NEAR(studentsAt(springs[0], kOak, 0), 60, 1e-9);
  EXPECT_NEAR(springs[0].total.estimate, 150, 1e-9);
  expectToAddUp(springs);
}

TEST(Caseload, AnEarlyRosterHasYetToLoseItsLeaversAndGainItsArrivals) {
  const auto springs = projectCaseload(newestTests(200), rosterOf(200, 10), turnoverWith(), kLastGrade);
  EXPECT_NEAR(studentsAt(springs[0], kOak, 1), 120, 1e-9);
  EXPECT_NEAR(studentsAt(springs[0], kElm, 0), 40, 1e-9);
  expectToAddUp(springs);
}

TEST(Caseload, RefusesARosterOfOtherStudents) {
  EXPECT_THROW(projectCaseload(newestTests(5), rosterOf(1, 0), turnoverWith(), kLastGrade), std::invalid_argument);
}

}  // namespace
}  // namespace exitcast
