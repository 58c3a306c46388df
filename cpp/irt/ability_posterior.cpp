#include "irt/ability_posterior.h"

#include <algorithm>

#include "numerics/distributions.h"

namespace exitcast::irt {
namespace {

using Marginal = GaussianBelief::Marginal;

// Keeps products clear of denormal numbers, which are slow.
constexpr double kLowestLog = -300;
constexpr double kNegligibleWeight = 1e-10;

// Multiplies the likelihood by the normal `cavity`, and leaves the result in the evidence's weights.
Marginal tilt(Evidence& evidence, Marginal cavity) {
  const Axis& axis = *evidence.axis;
  const auto last = static_cast<double>(axis.nodes() - 1);
  // Written so that NaN lands on the grid.
  const auto centre = static_cast<Index>(std::min(last, std::max(0.0, cavity.mean / axis.step + 0.5 * last + 0.5)));
  const double offset = axis.at(centre) - cavity.mean;
  const double bend = axis.step * axis.step / cavity.variance;
  const double ratioDecay = std::exp(-bend);
  const double upwardRatio = std::exp(-offset * axis.step / cavity.variance - 0.5 * bend);

  // On an even grid a normal density takes two multiplications a node. Moments are in steps from the centre.
  const double* likelihood = evidence.likelihood.data();
  double* weights = evidence.weights.data();
  double mass = weights[centre] = likelihood[centre];
  double sum = 0;
  double squares = 0;
  const auto walk = [&](Index way, Index beyond, double ratio) {
    const auto stride = static_cast<double>(way);
    double distance = stride;
    Index node = centre + way;
    for (double density = ratio; node != beyond && density > kNegligibleWeight * mass; node += way) {
      const double weight = weights[node] = density * likelihood[node];
      mass += weight;
      sum += weight * distance;
      squares += weight * distance * distance;
      distance += stride;
      ratio *= ratioDecay;
      density *= ratio;
    }
    return node;
  };
  evidence.end = walk(1, axis.nodes(), upwardRatio);
  evidence.first = walk(-1, -1, ratioDecay / upwardRatio) + 1;

  evidence.tilted = {.cavity = cavity, .offset = offset, .mass = mass};
  const double steps = sum / mass;
  return {.mean = axis.at(centre) + axis.step * steps,
          .variance = axis.step * axis.step * std::fmax(squares / mass - steps * steps, 1e-6)};
}

// Scales the last tilt's weights to a sum of one, and the factor to the likelihood's mass.
void normalise(Evidence& evidence) {
  const auto [cavity, offset, mass] = evidence.tilted;
  evidence.logConstant = evidence.peak + std::log(mass * evidence.axis->step / std::sqrt(cavity.variance)) -
                         0.5 * (offset * offset / cavity.variance + kLogTwoPi) -
                         evidence.factor->logMean(cavity.mean, cavity.variance);
  while (evidence.weights[evidence.first] < kNegligibleWeight * mass) ++evidence.first;
  while (evidence.weights[evidence.end - 1] < kNegligibleWeight * mass) --evidence.end;
  evidence.weights.segment(evidence.first, evidence.end - evidence.first) *= 1 / mass;
}

}  // namespace

AbilityPosterior::AbilityPosterior(const ItemTables& tables, double tolerance)
    : tables_(tables), tolerance_(tolerance), byAxis_(tables.axes.size()) {
  for (std::size_t index = 0; index < byAxis_.size(); ++index) {
    byAxis_[index].axis = &tables.axes[index];
    byAxis_[index].likelihood.resize(tables.axes[index].nodes());
    byAxis_[index].weights.resize(tables.axes[index].nodes());
  }
}

void AbilityPosterior::fit(const int* answers, std::span<GaussianFactor> factors) {
  gatherAll(answers, factors);
  sweepToConvergence();
  for (Evidence* evidence : answered_) {
    if (evidence->tilted.mass > 0) normalise(*evidence);
    logLikelihood_ += evidence->logConstant;
  }
}

void AbilityPosterior::fitMoments(const int* answers, std::span<GaussianFactor> factors) {
  gatherAll(answers, factors);
  for (Evidence* evidence : answered_) {
    const auto [mean, variance] = evidence->alone = tilt(*evidence, {.mean = 0, .variance = 1});
    *evidence->factor = {.precision = 1 / variance - 1, .shift = mean / variance};
  }
  sweepToConvergence();
}

void AbilityPosterior::gatherAll(const int* answers, std::span<GaussianFactor> factors) {
  answered_.clear();
  for (std::size_t index = 0; index < byAxis_.size(); ++index) {
    byAxis_[index].factor = &factors[index];
    if (gather(answers, byAxis_[index])) answered_.push_back(&byAxis_[index]);
  }
}

void AbilityPosterior::sweepToConvergence() {
  constexpr int kUndampedSweeps = 10;
  constexpr int kMostSweeps = 60;
  if (!rebuildBelief()) {
    for (Evidence* evidence : answered_) *evidence->factor = {};
    rebuildBelief();
  }
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    double change = 0;
    for (Evidence* evidence : answered_) {
      change = std::max(change, update(*evidence, sweep < kUndampedSweeps ? 1 : 0.5));
    }
    if (change < tolerance_ || answered_.size() == 1) break;
  }
}

bool AbilityPosterior::gather(const int* answers, Evidence& evidence) const {
  const std::vector<int>& items = evidence.axis->items;
  if (std::ranges::all_of(items, [&](int item) { return answers[item] == kNoAnswer; })) return false;
  VectorXd& likelihood = evidence.likelihood;
  // Multiplying saves an exponential a node, but only logs can hold a long test's chances.
  const bool inLogs = evidence.axis->lowestLogChance < 2 * kLowestLog;
  likelihood.fill(inLogs ? 0 : 1);
  for (const int item : items) {
    if (answers[item] == kNoAnswer) continue;
    const ItemTable& table = tables_.items[item];
    if (inLogs) {
      likelihood += table.logChances.col(answers[item]);
    } else {
      likelihood.array() *= table.chances.col(answers[item]).array();
    }
  }
  const double peak = likelihood.maxCoeff();
  evidence.peak = inLogs ? peak : std::log(peak);
  if (inLogs) {
    likelihood = (likelihood.array() - peak).max(kLowestLog).exp();
  } else {
    likelihood = (likelihood * (1 / peak)).cwiseMax(std::exp(kLowestLog));
  }
  return true;
}

// False if the factors, which may be from other parameters, make no proper distribution.
bool AbilityPosterior::rebuildBelief() {
  belief_.reset(tables_.correlation);
  logLikelihood_ = 0;
  for (const Evidence* evidence : answered_) {
    const Marginal marginal = belief_.project(evidence->axis->direction);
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
  const Marginal before = belief_.project(evidence.axis->direction);
  if (before.variance < 1e-12) {
    // Slopes that cancel on perfectly correlated dimensions: z is 0, and there is nothing to learn.
    evidence.first = evidence.axis->reach;
    evidence.end = evidence.first + 1;
    evidence.weights[evidence.first] = 1;
    evidence.tilted = {};
    evidence.logConstant = evidence.logLikelihoodAt(evidence.first);
    return 0;
  }
  const double cavityVariance = 1 / std::max(1 / before.variance - factor.precision, kLeastPrecision);
  const Marginal cavity{.mean = cavityVariance * (before.mean / before.variance - factor.shift),
                        .variance = cavityVariance};
  const Marginal after = tilt(evidence, cavity);

  const GaussianFactor change{.precision = damping * (1 / after.variance - 1 / before.variance),
                              .shift = damping * (after.mean / after.variance - before.mean / before.variance)};
  logLikelihood_ += change.logMean(before.mean, before.variance);
  belief_.absorb(change);
  factor.precision += change.precision;
  factor.shift += change.shift;
  return std::max(std::abs(after.mean - before.mean) / std::sqrt(after.variance),
                  std::abs(after.variance / before.variance - 1));
}

}  // namespace exitcast::irt
