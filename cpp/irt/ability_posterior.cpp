#include "irt/ability_posterior.h"

#include <algorithm>

#include "numerics/distributions.h"

namespace exitcast::irt {
namespace {

using Marginal = GaussianBelief::Marginal;

// Keeps products clear of denormal numbers, which are slow.
constexpr double kLowestLog = -300;
constexpr double kNegligibleWeight = 1e-10;

struct Tilted {
  double logMass = 0;
  Marginal marginal;
};

// Multiplies the likelihood by the normal `cavity`, and leaves the result in the evidence's weights.
Tilted tilt(Evidence& evidence, Marginal cavity) {
  const Axis& axis = *evidence.axis;
  const auto last = static_cast<double>(axis.nodes() - 1);
  const auto centre = static_cast<Index>(std::clamp(cavity.mean / axis.step + 0.5 * last + 0.5, 0.0, last));
  const double offset = axis.at(centre) - cavity.mean;
  const double bend = axis.step * axis.step / cavity.variance;
  const double ratioDecay = std::exp(-bend);
  const double upwardRatio = std::exp(-offset * axis.step / cavity.variance - 0.5 * bend);

  // On an even grid a normal density takes two multiplications a node. Moments are in steps from the centre.
  double mass = evidence.weights[centre] = evidence.likelihood[centre];
  double sum = 0;
  double squares = 0;
  const auto walk = [&](Index way, double ratio) {
    Index node = centre + way;
    for (double density = ratio; node >= 0 && node < axis.nodes() && density > kNegligibleWeight * mass; node += way) {
      const double weight = evidence.weights[node] = density * evidence.likelihood[node];
      const auto distance = static_cast<double>(node - centre);
      mass += weight;
      sum += weight * distance;
      squares += weight * distance * distance;
      ratio *= ratioDecay;
      density *= ratio;
    }
    return node;
  };
  evidence.end = walk(1, upwardRatio);
  evidence.first = walk(-1, ratioDecay / upwardRatio) + 1;

  const double steps = sum / mass;
  return {.logMass =
              evidence.peak + std::log(mass * std::sqrt(bend)) - 0.5 * (offset * offset / cavity.variance + kLogTwoPi),
          .marginal = {.mean = axis.at(centre) + axis.step * steps,
                       .variance = axis.step * axis.step * std::fmax(squares / mass - steps * steps, 1e-6)}};
}

void normaliseWeights(Evidence& evidence) {
  const double mass = evidence.weights.segment(evidence.first, evidence.end - evidence.first).sum();
  while (evidence.weights[evidence.first] < kNegligibleWeight * mass) ++evidence.first;
  while (evidence.weights[evidence.end - 1] < kNegligibleWeight * mass) --evidence.end;
  evidence.weights.segment(evidence.first, evidence.end - evidence.first) *= 1 / mass;
}

}  // namespace

AbilityPosterior::AbilityPosterior(const ItemTables& tables, double tolerance)
    : tables_(tables), tolerance_(tolerance), byAxis_(tables.axes.size()) {
  for (std::size_t index = 0; index < byAxis_.size(); ++index) {
    byAxis_[index].axis = &tables.axes[index];
    byAxis_[index].weights.resize(tables.axes[index].nodes());
  }
}

void AbilityPosterior::fit(const int* answers, std::span<GaussianFactor> factors) {
  constexpr int kUndampedSweeps = 10;
  constexpr int kMostSweeps = 60;
  answered_.clear();
  for (std::size_t index = 0; index < byAxis_.size(); ++index) {
    byAxis_[index].factor = &factors[index];
    if (gather(answers, byAxis_[index])) answered_.push_back(&byAxis_[index]);
  }
  if (!rebuildBelief()) {
    std::ranges::fill(factors, GaussianFactor{});
    rebuildBelief();
  }
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    double change = 0;
    for (Evidence* evidence : answered_) {
      change = std::max(change, update(*evidence, sweep < kUndampedSweeps ? 1 : 0.5));
    }
    if (change < tolerance_ || answered_.size() == 1) break;
  }
  for (Evidence* evidence : answered_) {
    logLikelihood_ += evidence->logConstant;
    normaliseWeights(*evidence);
  }
}

Marginal AbilityPosterior::alone(Evidence& evidence) { return tilt(evidence, {.mean = 0, .variance = 1}).marginal; }

bool AbilityPosterior::gather(const int* answers, Evidence& evidence) const {
  int count = 0;
  int only = 0;
  for (const int item : evidence.axis->items) {
    if (answers[item] == kNoAnswer) continue;
    if (count++ == 0) evidence.logLikelihood.setZero(evidence.axis->nodes());
    evidence.logLikelihood += tables_.items[item].logChances.col(answers[item]);
    only = item;
  }
  if (count == 1) {
    evidence.peak = 0;
    evidence.likelihood = tables_.items[only].chances.col(answers[only]).cwiseMax(1e-130);
  } else if (count > 1) {
    evidence.peak = evidence.logLikelihood.maxCoeff();
    evidence.likelihood = (evidence.logLikelihood.array() - evidence.peak).max(kLowestLog).exp();
  }
  return count > 0;
}

// False if the factors, which may be from other parameters, make no proper distribution.
bool AbilityPosterior::rebuildBelief() {
  belief_.reset(tables_.correlation);
  logLikelihood_ = 0;
  for (const Evidence* evidence : answered_) {
    const Marginal marginal = belief_.face(evidence->axis->direction);
    logLikelihood_ += evidence->factor->logMean(marginal.mean, marginal.variance);
    belief_.absorb(*evidence->factor);
  }
  return std::isfinite(logLikelihood_);
}

// Returns how far the marginal moved.
double AbilityPosterior::update(Evidence& evidence, double damping) {
  // With guessing, the other factors together can cancel the prior.
  constexpr double kLeastPrecision = 0.05;
  GaussianFactor& factor = *evidence.factor;
  const Marginal before = belief_.face(evidence.axis->direction);
  if (before.variance < 1e-12) {
    // Slopes that cancel on perfectly correlated dimensions: z is 0, and there is nothing to learn.
    evidence.first = evidence.axis->reach;
    evidence.end = evidence.first + 1;
    evidence.weights[evidence.first] = 1;
    evidence.logConstant = evidence.logLikelihood[evidence.first];
    return 0;
  }
  const double cavityVariance = 1 / std::max(1 / before.variance - factor.precision, kLeastPrecision);
  const Marginal cavity{.mean = cavityVariance * (before.mean / before.variance - factor.shift),
                        .variance = cavityVariance};
  const auto [logMass, after] = tilt(evidence, cavity);

  const GaussianFactor change{.precision = damping * (1 / after.variance - 1 / before.variance),
                              .shift = damping * (after.mean / after.variance - before.mean / before.variance)};
  logLikelihood_ += change.logMean(before.mean, before.variance);
  belief_.absorb(change);
  factor.precision += change.precision;
  factor.shift += change.shift;
  evidence.logConstant = logMass - factor.logMean(cavity.mean, cavity.variance);
  return std::max(std::abs(after.mean - before.mean) / std::sqrt(after.variance),
                  std::abs(after.variance / before.variance - 1));
}

}  // namespace exitcast::irt
