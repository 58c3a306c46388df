#include "srem/fit/exit_threshold.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace exitcast {
namespace {

struct Side {
  double exits = 0;
  double cases = 0;

  // Half a case each way keeps the logs finite.
  [[nodiscard]] double chance() const { return (exits + 0.5) / (cases + 1); }
  [[nodiscard]] double logLikelihood() const {
    const auto term = [&](double count) { return count > 0 ? count * std::log(count / cases) : 0; };
    return term(exits) + term(cases - exits);
  }
};

struct Step {
  VectorXd cuts;
  Side below;
  Side above;
};

// How many of a group's cases, sorted by score, are best put below the cut.
size_t bestSplit(std::span<const ScoredOutcome> sorted, double chanceBelow, double chanceAbove) {
  const double perExit = std::log(chanceBelow / chanceAbove);
  const double perStay = std::log((1 - chanceBelow) / (1 - chanceAbove));
  size_t best = 0;
  double bestGain = 0;
  double gain = 0;
  for (size_t i = 0; i < sorted.size(); ++i) {
    gain += sorted[i].event ? perExit : perStay;
    const bool tied = i + 1 < sorted.size() && sorted[i + 1].score == sorted[i].score;
    if (!tied && gain > bestGain) {
      bestGain = gain;
      best = i + 1;
    }
  }
  return best;
}

double cutAt(std::span<const ScoredOutcome> sorted, size_t split) {
  if (split == 0) return sorted.front().score;
  if (split < sorted.size()) return std::midpoint(sorted[split - 1].score, sorted[split].score);
  // Nobody exits, so all that is known is that the cut lies higher than every score.
  const double last = sorted.back().score;
  return std::nextafter(last + (last - sorted.front().score) / static_cast<double>(sorted.size()), kInfinity);
}

Step placeCuts(const std::vector<ScoredOutcome>& sorted, Index groups, double chanceBelow, double chanceAbove) {
  Step step{.cuts = VectorXd::Constant(groups, kMissing), .below = {}, .above = {}};
  for (int group = 0; group < groups; ++group) {
    const std::span<const ScoredOutcome> own = std::ranges::equal_range(sorted, group, {}, &ScoredOutcome::group);
    if (own.empty()) continue;
    const size_t split = bestSplit(own, chanceBelow, chanceAbove);
    step.cuts[group] = cutAt(own, split);
    for (size_t i = 0; i < own.size(); ++i) {
      Side& side = i < split ? step.below : step.above;
      side.cases += 1;
      side.exits += own[i].event ? 1 : 0;
    }
  }
  return step;
}

}  // namespace

std::optional<VectorXd> findExitThresholds(std::vector<ScoredOutcome> cases, Index groups) {
  std::erase_if(cases, [](const ScoredOutcome& one) { return isMissing(one.score); });
  std::ranges::sort(cases, {}, [](const ScoredOutcome& one) { return std::pair(one.group, one.score); });
  Step step = placeCuts(cases, groups, 0.02, 0.8);
  for (int round = 0; round < 5; ++round) step = placeCuts(cases, groups, step.below.chance(), step.above.chance());
  if (step.above.exits == 0 || step.below.cases == 0 || step.above.chance() <= step.below.chance()) return std::nullopt;

  const double stepFit = step.below.logLikelihood() + step.above.logLikelihood();
  // A cut that is free to pick its place fits noise better than an intercept does.
  const auto handicap = static_cast<double>((!step.cuts.array().isNaN()).count());
  if (stepFit < 0 && stepFit - handicap <= GroupedLogistic(cases, groups).logLikelihood(cases)) return std::nullopt;
  return step.cuts;
}

}  // namespace exitcast
