#include "srem/forecast.h"

#include "srem/future_hazard.h"

namespace exitcast {
namespace {

// The chance of staying, with the odds of exit multiplied by `oddsRatio`.
double shiftedStay(double stay, double oddsRatio) { return stay / (stay + (1 - stay) * oddsRatio); }

class GroupTotals {
 public:
  GroupTotals(const Eigen::MatrixXi& groups, Index draws)
      : groups_(groups),
        estimates_(VectorXd::Zero(groups.size() == 0 ? 0 : groups.maxCoeff() + 1)),
        sizes_(estimates_),
        means_(MatrixXd::Zero(draws, estimates_.size())),
        variances_(means_) {}

  void add(Index outlook, double estimate, const VectorXd& chances) {
    for (Index way = 0; way < groups_.rows(); ++way) {
      const int group = groups_(way, outlook);
      estimates_[group] += estimate;
      sizes_[group] += 1;
      means_.col(group) += chances;
      variances_.col(group) += chances - chances.cwiseAbs2();
    }
  }

  [[nodiscard]] std::vector<Range> ranges() const {
    std::vector<Range> result;
    for (Index group = 0; group < estimates_.size(); ++group) {
      const Range range = mixtureRange(means_.col(group), variances_.col(group));
      const double estimate = estimates_[group];
      result.push_back({.estimate = estimate,
                        .low = std::fmax(0, std::fmin(range.low, estimate)),
                        .high = std::fmin(sizes_[group], std::fmax(range.high, estimate))});
    }
    return result;
  }

 private:
  const Eigen::MatrixXi& groups_;
  VectorXd estimates_;
  VectorXd sizes_;
  MatrixXd means_;
  MatrixXd variances_;
};

}  // namespace

Forecast forecast(const Cohort& cohort, const Posterior& posterior, const Outlooks& outlooks,
                  const ForecastOptions& options) {
  StudentCurves students(cohort, posterior);
  outlooks.check(cohort);
  require(options.groups.size() == 0 || (options.groups.cols() == outlooks.size() && options.groups.minCoeff() >= 0),
          "each outlook needs its groups");
  require(options.yearShifts.size() == 0 || options.yearShifts.cols() == posterior.draws(),
          "each draw needs its year shifts");
  const FutureHazard hazard(cohort, posterior, outlooks.springs, students);
  const MatrixXd oddsRatios = options.yearShifts.array().exp();
  std::vector<History> histories;
  histories.reserve(outlooks.size());
  for (Index i = 0; i < outlooks.size(); ++i) {
    histories.push_back({.student = outlooks.student[i], .rows = outlooks.historyOf(i, cohort)});
  }

  Forecast result{.exitBy = std::vector<Range>(outlooks.springs.size()), .groupExits = {}};
  GroupTotals totals(options.groups, posterior.draws());
  Eigen::ArrayXd surviving;
  Index done = 0;
  for (const Index outlook : students.quickOrder(histories)) {
    if (++done % 256 == 0) options.progress(static_cast<double>(done) / static_cast<double>(outlooks.size()));
    const Rows springs = outlooks.springsOf(outlook);
    const Index years = springs.end - springs.begin;
    if (years == 0) continue;
    students.select(histories[outlook]);
    MatrixXd exitBy(posterior.draws(), years);
    MatrixXd shiftedExitBy(posterior.draws(), years);
    for (Index draw = 0; draw < posterior.draws(); ++draw) {
      const Curves& curves = students.under(draw);
      surviving = curves.weight;
      double before = 1;
      double shifted = 1;
      for (int year = 0; year < years; ++year) {
        hazard.survive(histories[outlook], springs.begin + year, draw, curves, surviving);
        const double after = std::min(before, surviving.sum());
        shifted *= shiftedStay(before > 0 ? after / before : 0, year < oddsRatios.rows() ? oddsRatios(year, draw) : 1);
        exitBy(draw, year) = 1 - after;
        shiftedExitBy(draw, year) = 1 - shifted;
        before = after;
      }
    }
    for (Index year = 0; year < years; ++year) {
      result.exitBy[springs.begin + year] = rangeAround(exitBy.col(year).mean(), shiftedExitBy.col(year));
    }
    totals.add(outlook, result.exitBy[springs.begin].estimate, shiftedExitBy.col(0));
  }
  result.groupExits = totals.ranges();
  return result;
}

}  // namespace exitcast
