#include "evaluation/target_chances.h"

#include <algorithm>

#include "numerics/distributions.h"
#include "numerics/tabulated.h"

namespace exitcast {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;

// Equally likely values of a standard normal, stretched to have its variance.
ArrayXd evenNormals(Index count) {
  ArrayXd values(count);
  for (Index at = 0; at < count; ++at)
    values[at] = normalQuantile((static_cast<double>(at) + 0.5) / static_cast<double>(count));
  return values / std::sqrt(values.square().mean());
}

double chanceWithin(const ComingNormals& scores, const RowMatrix& low, const RowMatrix& high, Index student,
                    double correlation) {
  constexpr double kStep = 0.25;
  const int reach = correlation > 0 ? 20 : 0;
  const double loading = std::sqrt(correlation);
  const double own = std::sqrt(1 - correlation);
  double sum = 0;
  double weights = 0;
  for (int node = -reach; node <= reach; ++node) {
    double chance = normalDensity(kStep * node);
    weights += chance;
    for (Index score = 0; score < low.cols(); ++score) {
      const auto below = [&](double limit) {
        const double z = (limit - scores.means(student, score)) / scores.sds(student, score);
        return normalCdf((z - loading * kStep * node) / own);
      };
      chance *= below(high(student, score)) - below(low(student, score));
    }
    sum += chance;
  }
  return sum / weights;
}

void checkShapes(const ComingNormals& scores, const RowMatrix& limits) {
  require(scores.means.rows() == limits.rows() && scores.means.cols() == limits.cols() &&
              scores.sds.rows() == limits.rows() && scores.sds.cols() == limits.cols(),
          "each score needs a mean, an SD and its limits");
}

Range rangeOfCount(double expected, double students, const ArrayXd& means, const ArrayXd& variances) {
  if (students == 0) return {};
  const Range range = mixtureRange(means - means.mean() + expected, variances.max(1e-12));
  return {.estimate = expected,
          .low = std::fmax(0, std::fmin(range.low, expected)),
          .high = std::fmin(students, std::fmax(range.high, expected))};
}

}  // namespace

VectorXd chancesWithin(const ComingNormals& scores, const RowMatrix& low, const RowMatrix& high,
                       const VectorXd& correlations) {
  checkShapes(scores, low);
  checkShapes(scores, high);
  require(correlations.size() == low.rows() && (correlations.array() >= 0 && correlations.array() < 1).all(),
          "each student needs a correlation from 0 to under 1");
  VectorXd chances(low.rows());
  for (Index student = 0; student < low.rows(); ++student)
    chances[student] = chanceWithin(scores, low, high, student, correlations[student]);
  return chances;
}

std::vector<Range> expectedSuccesses(const VectorXd& chances, const VectorXi& school, Index schools,
                                     SharedVariance shared) {
  constexpr Index kYears = 15;
  constexpr Index kSchoolYears = 7;
  require(school.size() == chances.size() && schools >= 0 && allWithin(school, 0, schools),
          "each student needs a school");
  require(shared.year >= 0 && shared.school >= 0 && shared.year + shared.school < 1, "shares add up to under 1");
  // A row for each way that the year may turn out, and a column for each way that the school's may.
  const ArrayXXd shifts = (std::sqrt(shared.year) * evenNormals(kYears)).replicate(1, kSchoolYears) +
                          (std::sqrt(shared.school) * evenNormals(kSchoolYears)).transpose().replicate(kYears, 1);
  const double own = std::sqrt(1 - shared.year - shared.school);
  ArrayXXd means = ArrayXXd::Zero(shifts.size(), schools);
  ArrayXXd variances = means;
  ArrayXd expected = ArrayXd::Zero(schools);
  ArrayXd students = expected;
  for (Index student = 0; student < chances.size(); ++student) {
    if (std::isnan(chances[student])) continue;
    ArrayXd given = (normalQuantile(std::clamp(chances[student], 1e-9, 1 - 1e-9)) + shifts.reshaped()) / own;
    tabulatedNormalCdf().applyTo(given);
    means.col(school[student]) += given;
    variances.col(school[student]) += given * (1 - given);
    expected[school[student]] += chances[student];
    ++students[school[student]];
  }

  std::vector<Range> ranges;
  ArrayXd meanOfAll = ArrayXd::Zero(kYears);
  ArrayXd varianceOfAll = meanOfAll;
  for (Index one = 0; one < schools; ++one) {
    ranges.push_back(rangeOfCount(expected[one], students[one], means.col(one), variances.col(one)));
    // Given the year, schools are independent.
    for (Index year = 0; year < kYears; ++year) {
      const auto ways = Eigen::seqN(year, kSchoolYears, kYears);
      const ArrayXd given = means.col(one)(ways);
      meanOfAll[year] += given.mean();
      varianceOfAll[year] += (given - given.mean()).square().mean() + variances.col(one)(ways).mean();
    }
  }
  ranges.push_back(rangeOfCount(expected.sum(), students.sum(), meanOfAll, varianceOfAll));
  return ranges;
}

}  // namespace exitcast
