#include "reference/further_score.h"

#include "reference/grades.h"

namespace exitcast {

Moments FurtherScore::comingGap(const ScoreHistories& histories, const VectorXd& further, int begin, int end) const {
  double sum = 0;
  double tests = 0;
  for (int row = begin; row < end; ++row) {
    const double gap = further[row] - histories.score[row] - meanGaps[histories.grade[row]];
    if (isMissing(gap)) continue;
    sum += gap;
    ++tests;
  }
  const double perTest = lastingShare / (1 + (tests - 1) * lastingShare);
  return {.mean = perTest * sum, .sd = std::sqrt(variance * (1 - lastingShare * perTest * tests))};
}

void FurtherScore::check() const {
  require(meanGaps.size() == kGrades && variance > 0 && lastingShare >= 0 && lastingShare < 1,
          "a further score needs a gap for each grade, and its scatter");
}

FurtherScore fitFurtherScore(const ScoreHistories& histories, const VectorXd& further, int smallestGroup) {
  // What is taken to hold before the files are read, and the tests that it counts for. No figures are published.
  constexpr double kUsualSd = 12;
  constexpr double kUsualLastingShare = 0.5;
  constexpr double kUsualTests = 10;
  histories.check();
  require(further.size() == histories.score.size() && smallestGroup > 0, "each row needs its further score");
  Eigen::ArrayXd gaps = further - histories.score;
  Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(kGrades);
  Eigen::ArrayXd tests = sums;
  for (Index row = 0; row < gaps.size(); ++row) {
    if (!std::isfinite(gaps[row])) continue;
    sums[histories.grade[row]] += gaps[row];
    ++tests[histories.grade[row]];
  }
  const double overall = sums.sum() / (tests.sum() + kUsualTests);
  const Eigen::ArrayXd share = tests.unaryExpr([&](double count) { return ownShare(count, smallestGroup); });
  const VectorXd meanGaps = (share * sums + kUsualTests * overall) / (share * tests + kUsualTests);

  double squares = kUsualTests * kUsualSd * kUsualSd;
  double products = 0;
  double pairs = 0;
  for (Index student = 0; student < histories.students(); ++student) {
    for (int row = histories.firstRow[student]; row < histories.firstRow[student + 1]; ++row) {
      gaps[row] -= meanGaps[histories.grade[row]];
      if (!std::isfinite(gaps[row])) continue;
      squares += gaps[row] * gaps[row];
      if (row == histories.firstRow[student] || !std::isfinite(gaps[row - 1])) continue;
      products += gaps[row] * gaps[row - 1];
      ++pairs;
    }
  }
  const double variance = squares / (tests.sum() + kUsualTests);
  const double lasting = (products / variance + kUsualTests * kUsualLastingShare) / (pairs + kUsualTests);
  return {.meanGaps = meanGaps, .variance = variance, .lastingShare = std::clamp(lasting, 0.0, 0.9)};
}

}  // namespace exitcast
