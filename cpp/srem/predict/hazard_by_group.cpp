#include "srem/predict/hazard_by_group.h"

#include <algorithm>
#include <span>

#include "srem/predict/fitted_hazards.h"

namespace exitcast {
namespace {

// So that a small group's range does not rest on a handful of rows.
constexpr double kFewestSampled = 500;

struct Sums {
  double rows = 0;
  double hazards = 0;
  double sampledRows = 0;
  // Over the sampled rows, for each draw: the hazard's mean and variance over the student's effects.
  VectorXd means;
  VectorXd variances;

  [[nodiscard]] Range range() const {
    if (rows == 0) return {};
    const double estimate = hazards / rows;
    const Range spread =
        mixtureRange((means.array() - means.mean()) / sampledRows + estimate, variances / (sampledRows * rows));
    return {.estimate = estimate,
            .low = std::fmax(0, std::fmin(spread.low, estimate)),
            .high = std::fmin(1, std::fmax(spread.high, estimate))};
  }
};

}  // namespace

std::vector<Range> hazardByGroup(const Cohort& cohort, const Posterior& posterior, const VectorXi& group, Index groups,
                                 const Progress& progress, double mostScores) {
  StudentCurves students(cohort, posterior);
  require(group.size() == cohort.exited.size() && allWithin(group, 0, groups), "each row needs a group");
  const ExitRecords records(cohort, posterior.model, posterior.scoreCentre);
  const Index draws = posterior.draws();
  const auto stride =
      static_cast<Index>(1 + static_cast<double>(cohort.scores.size()) * static_cast<double>(draws) / mostScores);
  std::vector<Sums> sums(groups, {.means = VectorXd::Zero(draws), .variances = VectorXd::Zero(draws)});
  Index turn = 0;
  forEachWithOutcomes(cohort, records, students, progress, [&](Index student) {
    const auto rows = std::span(records.row).subspan(records.first[student], records.countOf(student));
    const bool isSampled = student % stride == 0 || std::ranges::any_of(rows, [&](int row) {
                             return sums[group[row]].sampledRows < kFewestSampled;
                           });
    const Index first = isSampled ? 0 : turn++ % draws;
    const Index taken = isSampled ? draws : 1;
    for (Index draw = first; draw < first + taken; ++draw) {
      students.under(draw);
      for (const int row : rows) {
        const Moments hazard = students.hazardIn(row, draw);
        Sums& own = sums[group[row]];
        own.hazards += hazard.mean / static_cast<double>(taken);
        if (!isSampled) continue;
        own.means[draw] += hazard.mean;
        own.variances[draw] += hazard.sd * hazard.sd;
      }
    }
    for (const int row : rows) {
      ++sums[group[row]].rows;
      if (isSampled) ++sums[group[row]].sampledRows;
    }
  });
  std::vector<Range> result;
  result.reserve(groups);
  for (const Sums& own : sums) result.push_back(own.range());
  return result;
}

}  // namespace exitcast
