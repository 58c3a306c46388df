#include "evaluation/track_record.h"

#include <array>

#include "numerics/intervals.h"
#include "numerics/random.h"

namespace exitcast {
namespace {

constexpr int kResamples = 400;

VectorXd resampledCopies(const VectorXi& person, Random& random) {
  VectorXd copies = VectorXd::Zero(person.maxCoeff() + 1);
  for (Index drawn = 0; drawn < copies.size(); ++drawn) copies[random.below(copies.size())] += 1;
  return copies(person);
}

// Wilson's interval on an effective number of cases, which unequal weights and repeated people both lower.
Rate rateOf(const VectorXd& hits, const VectorXd& weights, const VectorXi& person) {
  const double total = weights.sum();
  if (!(total > 0)) return {};
  const double share = std::fmin(1, weights.dot(hits) / total);
  VectorXd errors = VectorXd::Zero(person.maxCoeff() + 1);
  VectorXi isCounted = VectorXi::Zero(errors.size());
  int cases = 0;
  for (Index i = 0; i < hits.size(); ++i) {
    if (weights[i] == 0) continue;
    errors[person[i]] += weights[i] * (hits[i] - share) / total;
    isCounted[person[i]] = 1;
    ++cases;
  }
  const double variance = errors.squaredNorm();
  double effective = total * total / weights.squaredNorm();
  if (variance > 1e-20) effective = std::fmin(effective, share * (1 - share) / variance);
  return {.share = shareInterval(share, effective), .cases = cases, .people = isCounted.sum()};
}

GroupRecord recordOf(const CheckedForecasts& forecasts) {
  const VectorXd weights = forecasts.weights();
  const VectorXd outcomes = forecasts.outcomes().cast<double>();
  const VectorXd called = (forecasts.chances.array() >= 0.5).cast<double>();
  const VectorXd eventWeights = weights.cwiseProduct(outcomes);
  return {.meanChance = weights.dot(forecasts.chances) / weights.sum(),
          .events = rateOf(outcomes, weights, forecasts.person),
          .missed = rateOf(1 - called.array(), eventWeights, forecasts.person),
          .falseAlarms = rateOf(called, weights - eventWeights, forecasts.person)};
}

}  // namespace

void CheckedForecasts::check() const {
  followUp.check();
  require(chances.size() == followUp.size() && person.size() == chances.size() && (person.array() >= 0).all(),
          "each forecast needs an outcome and a person");
}

VectorXi CheckedForecasts::outcomes() const {
  return VectorXi::NullaryExpr(chances.size(), [&](Index i) { return followUp.eventBy(i, horizon) ? 1 : 0; });
}

VectorXd CheckedForecasts::weights() const {
  return censoringWeights(followUp, horizon, VectorXd::Ones(chances.size()));
}

TrackRecord trackRecord(const CheckedForecasts& forecasts, const VectorXd& baselineChances, std::uint64_t seed) {
  forecasts.check();
  const VectorXi outcomes = forecasts.outcomes();
  const std::array ranked{RankedForecasts(forecasts.chances, outcomes), RankedForecasts(baselineChances, outcomes)};
  // A column for the model, and one for the baseline.
  MatrixXd aucs = MatrixXd::Constant(kResamples, 2, kMissing);
  MatrixXd briers = aucs;
  Random random(seed);
  for (int resample = 0; outcomes.size() > 0 && resample < kResamples; ++resample) {
    const VectorXd weights =
        censoringWeights(forecasts.followUp, forecasts.horizon, resampledCopies(forecasts.person, random));
    for (int rival = 0; rival < 2; ++rival) {
      const Discrimination one = ranked.at(rival).discriminate(weights);
      aucs(resample, rival) = one.auc;
      briers(resample, rival) = one.brier;
    }
  }
  const Discrimination model = ranked[0].discriminate(forecasts.weights());
  const Discrimination baseline = ranked[1].discriminate(forecasts.weights());
  const auto skillOf = [&](const Discrimination& whole, int rival) -> Skill {
    return {.auc = intervalAround(whole.auc, aucs.col(rival)), .brier = intervalAround(whole.brier, briers.col(rival))};
  };
  return {.model = model,
          .baseline = baseline,
          .modelSkill = skillOf(model, 0),
          .baselineSkill = skillOf(baseline, 1),
          .gain = {.auc = intervalAround(model.auc - baseline.auc, aucs.col(0) - aucs.col(1)),
                   .brier = intervalAround(baseline.brier - model.brier, briers.col(1) - briers.col(0))}};
}

std::vector<GroupRecord> recordByGroup(const CheckedForecasts& forecasts, const VectorXi& group, Index groups) {
  forecasts.check();
  require(group.size() == forecasts.chances.size() && allWithin(group, 0, groups), "each forecast needs a group");
  std::vector<std::vector<int>> members(groups);
  for (int i = 0; i < group.size(); ++i) members[group[i]].push_back(i);
  std::vector<GroupRecord> records;
  records.reserve(groups);
  for (const std::vector<int>& own : members) {
    records.push_back(
        recordOf({.chances = forecasts.chances(own),
                  .followUp = {.periods = forecasts.followUp.periods(own), .events = forecasts.followUp.events(own)},
                  .person = forecasts.person(own),
                  .horizon = forecasts.horizon}));
  }
  return records;
}

}  // namespace exitcast
