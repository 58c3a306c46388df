#include "profile/missed_domains.h"

#include "reference/grades.h"

namespace exitcast {

DomainGaps fitDomainGaps(const DomainScores& tests, const VectorXd& overall, Index grades, double usualSd,
                         int smallestGroup) {
  // As many tests as this count for as much as the prior: of a grade's means, and of the SD.
  constexpr double kPriorTests = 10;
  const Index domains = tests.scores.cols();
  require(overall.size() == tests.scores.rows() && tests.grade.size() == overall.size() &&
              allWithin(tests.grade, 0, grades) && domains > 0 && smallestGroup > 0,
          "each test needs its overall score and its grade");
  const auto forEachWhole = [&](const auto& visit) {
    for (Index test = 0; test < overall.size(); ++test) {
      const auto gaps = (tests.scores.row(test).array() - overall[test]).matrix();
      if (!gaps.hasNaN()) visit(tests.grade[test], gaps);
    }
  };
  RowMatrix sums = RowMatrix::Zero(grades, domains);
  VectorXd counts = VectorXd::Zero(grades);
  forEachWhole([&](int grade, const auto& gaps) {
    sums.row(grade) += gaps;
    ++counts[grade];
  });
  DomainGaps result{.means = (sums.colwise().sum() / (counts.sum() + 1)).replicate(grades, 1)};
  for (Index grade = 0; grade < grades; ++grade) {
    result.means.row(grade) += ownShare(counts[grade], smallestGroup) *
                               (sums.row(grade) - counts[grade] * result.means.row(grade)) /
                               (counts[grade] + kPriorTests);
  }
  double squares = kPriorTests * usualSd * usualSd;
  forEachWhole([&](int grade, const auto& gaps) {
    squares += (gaps - result.means.row(grade)).squaredNorm() / static_cast<double>(domains);
  });
  result.sd = std::sqrt(squares / (counts.sum() + kPriorTests));
  return result;
}

OverallEstimates estimateOverall(const DomainScores& tests, const VectorXd& weights, const DomainGaps& gaps) {
  const Index domains = weights.size();
  require(tests.scores.cols() == domains && gaps.means.cols() == domains && tests.grade.size() == tests.scores.rows() &&
              allWithin(tests.grade, 0, gaps.means.rows()) && domains > 1,
          "each domain needs its weight, and each grade its gaps");
  const Eigen::ArrayXd shares = weights / weights.sum();
  // Domains are taken to stray from the student's level alike, and independently. Their gaps from a mean of themselves
  // are smaller than that.
  const double strayingSd = gaps.sd / std::sqrt(1 - 2 / static_cast<double>(domains) + shares.square().sum());
  const VectorXd missing = VectorXd::Constant(tests.grade.size(), kMissing);
  OverallEstimates result{.score = missing, .error = missing};
  for (Index test = 0; test < tests.grade.size(); ++test) {
    const Eigen::ArrayXd levels = (tests.scores.row(test) - gaps.means.row(tests.grade[test])).transpose();
    Eigen::ArrayXd used = levels.isNaN().select(0, shares);
    if ((used > 0).count() < 2) continue;
    used /= used.sum();
    result.score[test] = levels.isNaN().select(0, used * levels).sum();
    result.error[test] = strayingSd * (used - shares).matrix().norm();
  }
  return result;
}

}  // namespace exitcast
