#include "srem/likelihood/exit_integral.h"

#include <algorithm>
#include <utility>

namespace exitcast {
namespace {

// Below this the latent part is a constant, as it always is in m1 and m2.
constexpr double kNoVariance = 1e-14;

// In SDs. Bounds the work at the extreme points that a line search may try.
constexpr double kFinestStep = 0.01;
constexpr double kLargestOdds = 1e60;

// From sums of (derivatives of the probability) to derivatives of its log, as from moments to cumulants.
template <class Scalar>
void takeLogs(Scalar* sums, int periods) {
  const Scalar inverse = 1.0 / sums[0];
  const Scalar m1 = sums[1] * inverse;
  const Scalar m2 = sums[2] * inverse;
  const Scalar m3 = sums[3] * inverse;
  const Scalar m4 = sums[4] * inverse;
  const Scalar square = m1 * m1;
  sums[0] = log(sums[0]);
  sums[1] = m1;
  sums[2] = m2 - square;
  sums[3] = m3 + m1 * (2.0 * square - 3.0 * m2);
  sums[4] = m4 - 4.0 * m1 * m3 - 3.0 * m2 * m2 + 6.0 * square * (2.0 * m2 - square);
  for (int period = 0; period < periods; ++period) {
    Scalar* own = sums + integralSize(period);
    own[0] *= inverse;
    own[1] = own[1] * inverse - m1 * own[0];
    own[2] = own[2] * inverse - m2 * own[0] - 2.0 * m1 * own[1];
  }
}

}  // namespace

double smoothScale(Link link, double variance) {
  const double step = link == Link::kLogit ? Logit::kStep : Cloglog::kStep;
  return std::sqrt(1.1 * step * step + variance);
}

template <class Scalar>
void ExitIntegrator<Scalar>::centreOn(const ExitHistory<Scalar>& history, Scalar latent) {
  for (size_t period = 0; period < history.offsets.size(); ++period)
    centralOdds_[period] = exp(history.offsets[period] + latent);
}

// Returns the height of the last node.
template <class Scalar>
template <class LinkFunction>
[[gnu::always_inline]] inline double ExitIntegrator<Scalar>::addNodes(const ExitHistory<Scalar>& history,
                                                                      Nodes multiplier, Densities density) {
  const int periods = static_cast<int>(history.offsets.size());
  const int exitPeriod = history.endsInExit ? periods - 1 : -1;
  const Nodes largest = Nodes{} + kLargestOdds;
  Outcome<Nodes>* outcomes = outcomes_.data();
  Nodes* sums = sums_.data();
  Outcome<Nodes> all{density, {}, {}, {}, {}};
  for (int period = 0; period < periods; ++period) {
    const Nodes odds = centralOdds_[period] * multiplier;
    const Outcome<Nodes> one = LinkFunction::outcome(largest < odds ? largest : odds, period == exitPeriod);
    outcomes[period].first = one.first;
    outcomes[period].second = one.second;
    outcomes[period].third = one.third;
    all = {all.probability * one.probability, all.first + one.first, all.second + one.second, all.third + one.third,
           all.fourth + one.fourth};
  }
  // d0 is the weighted probability of all the outcomes, and dk its k-th derivative, by Leibniz's rule.
  const Nodes d0 = all.probability;
  const Nodes d1 = d0 * all.first;
  const Nodes d2 = d1 * all.first + d0 * all.second;
  const Nodes d3 = d2 * all.first + 2.0 * d1 * all.second + d0 * all.third;
  sums[0] += d0;
  sums[1] += d1;
  sums[2] += d2;
  sums[3] += d3;
  sums[4] += d3 * all.first + 3.0 * (d2 * all.second + d1 * all.third) + d0 * all.fourth;
  for (int period = 0; period < periods; ++period) {
    const Outcome<Nodes> one = outcomes[period];
    Nodes* own = sums + integralSize(period);
    own[0] += d0 * one.first;
    own[1] += d1 * one.first + d0 * one.second;
    own[2] += d2 * one.first + 2.0 * d1 * one.second + d0 * one.third;
  }
  if constexpr (kPaired) {
    return d0[1];
  } else {
    return d0.value;
  }
}

template <class Scalar>
template <class LinkFunction>
void ExitIntegrator<Scalar>::sumNodes(const ExitHistory<Scalar>& history) {
  if (valueOf(history.variance) < kNoVariance) {
    centreOn(history, history.mean);
    addNodes<LinkFunction>(history, Nodes{} + 1.0, Densities{1.0});
    return;
  }
  const double step = std::max(kFinestStep, LinkFunction::kStep / smoothScale(link_, valueOf(history.variance)));
  const Scalar sd = sqrt(history.variance);
  // Start at the mean, unless staying is so unlikely there that its chance would round to zero.
  double start = 0;
  for (const Scalar offset : history.offsets.first(history.offsets.size() - (history.endsInExit ? 1 : 0))) {
    start = std::min(start, (LinkFunction::kHighestStart - valueOf(offset + history.mean)) / valueOf(sd));
  }
  centreOn(history, history.mean + start * sd);

  // Even steps turn the odds and the normal density into running products.
  const double fallRatio = std::exp(-step * step);
  const double firstFall = std::exp(-step * (start + 0.5 * step));
  Scalar ratio = exp(step * sd);
  Scalar multiplier = 1;
  double density = step * normalDensity(start);
  double fall = firstFall;
  double peak = 0;
  const auto walk = [&](Nodes multipliers, Scalar stride, Densities densities, Densities falls, double fallStride) {
    for (;; multipliers *= stride, densities *= falls, falls *= fallStride) {
      const double height = addNodes<LinkFunction>(history, multipliers, densities);
      peak = std::max(peak, height);
      if (!(height > negligible_ * peak)) return;
    }
  };
  for (int side = 0; side < 2; ++side) {
    if constexpr (kPaired) {
      const double twice = fallRatio * fallRatio;
      walk(multiplier * Pair{1, ratio}, ratio * ratio, density * Pair{1, fall},
           fall * fall * fallRatio * Pair{1, twice}, twice * twice);
    } else {
      walk(multiplier, ratio, density, fall, fallRatio);
    }
    multiplier = ratio = 1.0 / ratio;
    density *= fallRatio / firstFall;
    fall = fallRatio * fallRatio / firstFall;
  }
}

template <class Scalar>
void ExitIntegrator<Scalar>::integrate(const ExitHistory<Scalar>& history, Scalar* integral) {
  const int periods = static_cast<int>(history.offsets.size());
  if (periods == 0) {
    std::fill_n(integral, kMeanDerivatives, 0);
    return;
  }
  if (std::ssize(outcomes_) < periods) {
    centralOdds_.resize(periods);
    outcomes_.resize(periods);
    sums_.resize(integralSize(periods));
  }
  if (link_ == Link::kLogit) {
    sumNodes<Logit>(history);
  } else {
    sumNodes<Cloglog>(history);
  }
  for (int i = 0; i < integralSize(periods); ++i) {
    const Nodes sum = std::exchange(sums_[i], Nodes{});
    if constexpr (kPaired) {
      integral[i] = sum[0] + sum[1];
    } else {
      integral[i] = sum;
    }
  }
  takeLogs(integral, periods);
}

template class ExitIntegrator<double>;
template class ExitIntegrator<Dual>;

}  // namespace exitcast
