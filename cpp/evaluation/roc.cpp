#include "evaluation/roc.h"

#include "numerics/intervals.h"

namespace exitcast {

RankedForecasts::RankedForecasts(VectorXd chances, VectorXi outcomes)
    : chances_(std::move(chances)), outcomes_(std::move(outcomes)) {
  require(chances_.size() == outcomes_.size() && allWithin(outcomes_, 0, 2), "each chance needs an outcome");
  requireNumerically(chances_.allFinite(), "chances must be finite");
  ascending_ = ascendingOrder(chances_);
}

Discrimination RankedForecasts::discriminate(const VectorXd& weights) const {
  require(weights.size() == chances_.size(), "each chance needs a weight");
  Discrimination result;
  double wins = 0;
  double squaredError = 0;
  // From the highest chance down, a run of ties at a time.
  auto next = ascending_.rbegin();
  for (int step = kRocSteps; step >= 0; --step) {
    const double threshold = step == 0 ? -kInfinity : static_cast<double>(step) / kRocSteps;
    while (next != ascending_.rend() && chances_[*next] >= threshold) {
      const double chance = chances_[*next];
      double exits = 0;
      double stays = 0;
      for (; next != ascending_.rend() && chances_[*next] == chance; ++next) {
        (outcomes_[*next] == 1 ? exits : stays) += weights[*next];
      }
      wins += stays * (result.exits + exits / 2);
      squaredError += exits * (1 - chance) * (1 - chance) + stays * chance * chance;
      result.exits += exits;
      result.stays += stays;
    }
    result.truePositives[step] = result.exits;
    result.falsePositives[step] = result.stays;
  }
  const double hits = result.truePositives[kRocSteps / 2];
  const double rejections = result.stays - result.falsePositives[kRocSteps / 2];
  const double cases = result.exits + result.stays;
  result.auc = wins / (result.exits * result.stays);
  result.tpr = hits / result.exits;
  result.tnr = rejections / result.stays;
  result.accuracy = (hits + rejections) / cases;
  result.brier = squaredError / cases;
  return result;
}

Discrimination discriminate(const VectorXd& chances, const VectorXi& outcomes) {
  return RankedForecasts(chances, outcomes).discriminate(VectorXd::Ones(chances.size()));
}

DiscriminationOverDraws discriminateOverDraws(const Eigen::MatrixXf& chances, const VectorXi& outcomes) {
  DiscriminationOverDraws result;
  std::vector<Discrimination> draws;
  for (const auto column : chances.colwise()) {
    const Discrimination& one = draws.emplace_back(discriminate(column.cast<double>(), outcomes));
    result.mean.exits = one.exits;
    result.mean.stays = one.stays;
    result.mean.truePositives += one.truePositives / static_cast<double>(chances.cols());
    result.mean.falsePositives += one.falsePositives / static_cast<double>(chances.cols());
  }
  for (const auto figure : {&Discrimination::auc, &Discrimination::tpr, &Discrimination::tnr, &Discrimination::accuracy,
                            &Discrimination::brier}) {
    const VectorXd values = VectorXd::NullaryExpr(chances.cols(), [&](Index draw) { return draws[draw].*figure; });
    result.mean.*figure = values.mean();
    result.sd.*figure = momentsOfVector(values).sd;
  }
  return result;
}

}  // namespace exitcast
