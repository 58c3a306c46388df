#include "landmark/newcomers.h"

#include <algorithm>
#include <cmath>

#include "numerics/distributions.h"
#include "numerics/multilevel_logistic.h"

namespace exitcast {
namespace {

// Beyond this many SDs a score is more likely a mistake than a sign. A missing one says nothing.
double limited(double score) { return isMissing(score) ? 0 : std::clamp(score, -3.0, 3.0); }

}  // namespace

NewcomerOdds fitNewcomerOdds(const PlacedTests& tests, const VectorXi& isFirst) {
  require(tests.grade.size() == tests.score.size() && isFirst.size() == tests.score.size(),
          "each test needs its grade, and whether it is a first");
  MultilevelCases data{.terms = {}, .cases = {}, .priorSds = Eigen::Vector3d(100, 1, 0.2), .nonNegative = {}};
  for (Index test = 0; test < isFirst.size(); ++test) {
    data.terms.push_back({.column = 0, .value = 1});
    data.terms.push_back({.column = 1, .value = static_cast<float>(limited(tests.score[test]))});
    data.terms.push_back({.column = 2, .value = static_cast<float>(tests.grade[test])});
    data.cases.push_back(
        {.termsEnd = static_cast<int>(data.terms.size()), .year = 0, .cluster = 0, .event = isFirst[test] == 1});
  }
  const VectorXd coefficients = fitMultilevelLogistic(data).coefficients;
  return {.intercept = coefficients[0], .byScore = coefficients[1], .byGrade = coefficients[2]};
}

VectorXd newcomerChances(const NewcomerOdds& odds, const FirstTests& firsts) {
  // Where a class's files hold every test, its first ones are newcomers'. These odds are those of files that do so
  // four times in five. The `short-histories` benchmark has what that buys.
  constexpr double kOddsInClass = 5;
  // Newcomers grow faster. Were the odds any steeper, a lower last score could give a higher chance of exit.
  constexpr double kSteepest = 1.6;
  const PlacedTests& tests = firsts.tests;
  const Index size = tests.score.size();
  require(tests.grade.size() == size && firsts.ofClass.size() == size && firsts.isOnlyTest.size() == size,
          "each test needs its grade and its flags");
  const double tempering = kSteepest / std::fmax(kSteepest, std::abs(odds.byScore));
  return VectorXd::NullaryExpr(size, [&](Index test) {
    const double logOdds = odds.intercept + odds.byScore * limited(tests.score[test]) +
                           odds.byGrade * tests.grade[test] + (firsts.ofClass[test] == 1 ? std::log(kOddsInClass) : 0);
    return logistic(firsts.isOnlyTest[test] == 1 ? tempering * logOdds : logOdds);
  });
}

}  // namespace exitcast
