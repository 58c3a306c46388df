#include "srem/exit_integral.h"

#include <algorithm>

namespace exitcast {
namespace {

// Below this the latent part is a constant, as it always is in m1 and m2.
constexpr double kNoVariance = 1e-14;
// Nodes this far under the peak no longer count.
constexpr double kNegligible = 2e-9;
// In SDs. Bounds the work at the wild points that a line search may try.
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

template <class Scalar>
template <class LinkFunction>
[[gnu::always_inline]] inline double ExitIntegrator<Scalar>::addNode(bool endsInExit, Scalar multiplier, double density,
                                                                     Scalar* sums) {
  const int periods = static_cast<int>(centralOdds_.size());
  Outcome<Scalar> all{density, 0, 0, 0, 0};
  for (int period = 0; period < periods; ++period) {
    const Scalar odds = std::min<Scalar>(centralOdds_[period] * multiplier, kLargestOdds);
    const Outcome<Scalar> one = LinkFunction::outcome(odds, endsInExit && period == periods - 1);
    outcomes_[period] = one;
    all = {all.probability * one.probability, all.first + one.first, all.second + one.second, all.third + one.third,
           all.fourth + one.fourth};
  }
  // d0 is the weighted probability of all the outcomes, and dk its k-th derivative, by Leibniz's rule.
  const Scalar d0 = all.probability;
  const Scalar d1 = d0 * all.first;
  const Scalar d2 = d1 * all.first + d0 * all.second;
  const Scalar d3 = d2 * all.first + 2.0 * d1 * all.second + d0 * all.third;
  sums[0] += d0;
  sums[1] += d1;
  sums[2] += d2;
  sums[3] += d3;
  sums[4] += d3 * all.first + 3.0 * (d2 * all.second + d1 * all.third) + d0 * all.fourth;
  for (int period = 0; period < periods; ++period) {
    const Outcome<Scalar>& one = outcomes_[period];
    Scalar* own = sums + integralSize(period);
    own[0] += d0 * one.first;
    own[1] += d1 * one.first + d0 * one.second;
    own[2] += d2 * one.first + 2.0 * d1 * one.second + d0 * one.third;
  }
  return valueOf(d0);
}

template <class Scalar>
template <class LinkFunction>
void ExitIntegrator<Scalar>::sumNodes(const ExitHistory<Scalar>& history, Scalar* sums) {
  const double variance = valueOf(history.variance);
  if (variance < kNoVariance) {
    addNode<LinkFunction>(history.endsInExit, 1, 1, sums);
    return;
  }
  const double step =
      std::max(kFinestStep, 1 / std::sqrt(1.1 + variance / (LinkFunction::kStep * LinkFunction::kStep)));
  // Even steps turn the odds and the normal density into running products.
  const Scalar oddsRatio = exp(step * sqrt(history.variance));
  const double firstFall = std::exp(-0.5 * step * step);
  const double centralDensity = step * normalDensity(0);
  double peak = addNode<LinkFunction>(history.endsInExit, 1, centralDensity, sums);
  for (const Scalar ratio : {1.0 / oddsRatio, oddsRatio}) {
    Scalar multiplier = 1;
    double density = centralDensity;
    double fall = firstFall;
    double height = 0;
    do {
      multiplier *= ratio;
      density *= fall;
      fall *= firstFall * firstFall;
      height = addNode<LinkFunction>(history.endsInExit, multiplier, density, sums);
      peak = std::max(peak, height);
    } while (height > kNegligible * peak);
  }
}

template <class Scalar>
void ExitIntegrator<Scalar>::integrate(const ExitHistory<Scalar>& history, Scalar* integral) {
  const int periods = static_cast<int>(history.offsets.size());
  std::fill_n(integral, integralSize(periods), 0);
  if (periods == 0) return;
  centralOdds_.resize(periods);
  outcomes_.resize(periods);
  for (int period = 0; period < periods; ++period) centralOdds_[period] = exp(history.offsets[period] + history.mean);
  if (link_ == Link::kLogit) {
    sumNodes<Logit>(history, integral);
  } else {
    sumNodes<Cloglog>(history, integral);
  }
  takeLogs(integral, periods);
}

template class ExitIntegrator<double>;
template class ExitIntegrator<Dual>;

void LinearisedIntegrator::linearise(const ExitHistory<Dual>& history) {
  const size_t periods = history.offsets.size();
  offsets_.resize(periods);
  integral_.resize(integralSize(static_cast<int>(periods)));
  for (size_t varied = 0; varied <= periods; ++varied) {
    const auto seed = [&](size_t input, Dual number) { return Dual(number.value, input == varied ? 1 : 0); };
    for (size_t period = 0; period < periods; ++period) offsets_[period] = seed(period, history.offsets[period]);
    exact_.integrate({.offsets = offsets_,
                      .endsInExit = history.endsInExit,
                      .mean = history.mean.value,
                      .variance = seed(periods, history.variance)},
                     integral_.data());
    if (varied == 0) {
      for (const Dual entry : integral_) tables_.push_back(entry.value);
    }
    for (const Dual entry : integral_) tables_.push_back(entry.tangent);
  }
}

void LinearisedIntegrator::integrate(size_t student, const ExitHistory<Dual>& history, Dual* integral) {
  if (start_[student] == kNotYet) {
    start_[student] = tables_.size();
    linearise(history);
  }
  const size_t periods = history.offsets.size();
  const int size = integralSize(static_cast<int>(periods));
  const double* table = &tables_[start_[student]];
  for (int entry = 0; entry < size; ++entry) integral[entry] = table[entry];
  for (size_t input = 0; input <= periods; ++input) {
    // Moving the mean is moving every offset.
    const double change =
        input < periods ? history.offsets[input].tangent + history.mean.tangent : history.variance.tangent;
    table += size;
    for (int entry = 0; entry < size; ++entry) integral[entry].tangent += change * table[entry];
  }
}

}  // namespace exitcast
