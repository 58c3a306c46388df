#include "evaluation/roc.h"

#include <algorithm>
#include <array>

namespace exitcast {
namespace {

double areaUnder(const std::vector<double>& sortedEvents, const std::vector<double>& sortedNonEvents) {
  double wins = 0;
  size_t below = 0;
  size_t notAbove = 0;
  for (const double chance : sortedEvents) {
    while (below < sortedNonEvents.size() && sortedNonEvents[below] < chance) ++below;
    while (notAbove < sortedNonEvents.size() && sortedNonEvents[notAbove] <= chance) ++notAbove;
    wins += static_cast<double>(below + notAbove) / 2;
  }
  return wins / (static_cast<double>(sortedEvents.size()) * static_cast<double>(sortedNonEvents.size()));
}

VectorXd countsAtOrAbove(const std::vector<double>& sorted) {
  VectorXd counts(kRocSteps + 1);
  for (int step = 0; step <= kRocSteps; ++step) {
    counts[step] =
        static_cast<double>(sorted.end() - std::ranges::lower_bound(sorted, static_cast<double>(step) / kRocSteps));
  }
  return counts;
}

}  // namespace

Discrimination discriminate(const VectorXd& chances, const VectorXi& outcomes) {
  require(chances.size() == outcomes.size() && allWithin(outcomes, 0, 2), "each chance needs an outcome");
  require(chances.allFinite(), "chances must be finite");
  std::array<std::vector<double>, 2> byOutcome;
  for (Index i = 0; i < chances.size(); ++i) byOutcome[outcomes[i]].push_back(chances[i]);
  for (std::vector<double>& own : byOutcome) std::ranges::sort(own);

  Discrimination result;
  result.events = static_cast<double>(byOutcome[1].size());
  result.nonEvents = static_cast<double>(byOutcome[0].size());
  result.auc = areaUnder(byOutcome[1], byOutcome[0]);
  result.truePositives = countsAtOrAbove(byOutcome[1]);
  result.falsePositives = countsAtOrAbove(byOutcome[0]);
  const double hits = result.truePositives[kRocSteps / 2];
  const double rejections = result.nonEvents - result.falsePositives[kRocSteps / 2];
  const double cases = result.events + result.nonEvents;
  result.tpr = hits / result.events;
  result.tnr = rejections / result.nonEvents;
  result.accuracy = (hits + rejections) / cases;
  result.brier = (chances - outcomes.cast<double>()).squaredNorm() / cases;
  return result;
}

Discrimination discriminateOnAverage(const Eigen::MatrixXf& chances, const VectorXi& outcomes) {
  Discrimination mean;
  const double share = 1 / static_cast<double>(chances.cols());
  for (Index column = 0; column < chances.cols(); ++column) {
    const Discrimination one = discriminate(chances.col(column).cast<double>(), outcomes);
    for (const auto figure : {&Discrimination::auc, &Discrimination::tpr, &Discrimination::tnr,
                              &Discrimination::accuracy, &Discrimination::brier}) {
      mean.*figure += share * one.*figure;
    }
    mean.events = one.events;
    mean.nonEvents = one.nonEvents;
    mean.truePositives += share * one.truePositives;
    mean.falsePositives += share * one.falsePositives;
  }
  return mean;
}

}  // namespace exitcast
