#include "landmark/newcomers.h"

#include <algorithm>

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

VectorXd newcomerChances(const NewcomerOdds& odds, const PlacedTests& tests) {
  require(tests.grade.size() == tests.score.size(), "each test needs its grade");
  return VectorXd::NullaryExpr(tests.score.size(), [&](Index test) {
    return logistic(odds.intercept + odds.byScore * limited(tests.score[test]) + odds.byGrade * tests.grade[test]);
  });
}

}  // namespace exitcast
