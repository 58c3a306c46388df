#include "srem/exit_integral.h"

#include <algorithm>

namespace exitcast {
namespace {

// Below this the latent part is a constant, as it always is in m1 and m2.
constexpr double kNoVariance = 1e-14;

// In SDs. Bounds the work at the wild points that a line search may try.
constexpr double kFinestStep = 0.01;
constexpr double kLargestOdds = 1e60;

}  // namespace

// From sums of (derivatives of the probability) to derivatives of its log, as from moments to cumulants.
template <class Scalar>
void ExitIntegrator<Scalar>::takeLogs(Scalar* sums, int periods) {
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

template <class Scalar>
double ExitIntegrator<Scalar>::stepInSds(double variance) const {
  const double step = link_ == Link::kLogit ? Logit::kStep : Cloglog::kStep;
  return std::max(kFinestStep, 1 / std::sqrt(1.1 + variance / (step * step)));
}

template <class Scalar>
void ExitIntegrator<Scalar>::centreOn(const ExitHistory<Scalar>& history, Scalar latent) {
  centralOdds_.resize(history.offsets.size());
  outcomes_.resize(history.offsets.size());
  for (size_t period = 0; period < outcomes_.size(); ++period)
    centralOdds_[period] = exp(history.offsets[period] + latent);
}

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
void ExitIntegrator<Scalar>::addNodeAt(const ExitHistory<Scalar>& history, Scalar latent, Scalar* sums) {
  centreOn(history, latent);
  if (link_ == Link::kLogit) {
    addNode<Logit>(history.endsInExit, 1, 1, sums);
  } else {
    addNode<Cloglog>(history.endsInExit, 1, 1, sums);
  }
}

template <class Scalar>
template <class LinkFunction>
void ExitIntegrator<Scalar>::sumNodes(const ExitHistory<Scalar>& history, Scalar* sums) {
  const double step = stepInSds(valueOf(history.variance));
  const Scalar sd = sqrt(history.variance);
  // Start at the mean, unless staying is so unlikely there that its chance would round to zero.
  double start = 0;
  for (const Scalar offset : history.offsets.first(history.offsets.size() - (history.endsInExit ? 1 : 0))) {
    start = std::min(start, (LinkFunction::kHighestStart - valueOf(offset + history.mean)) / valueOf(sd));
  }
  centreOn(history, history.mean + start * sd);

  // Even steps turn the odds and the normal density into running products.
  const Scalar oddsRatio = exp(step * sd);
  const double fallRatio = std::exp(-step * step);
  const double firstFall = std::exp(-step * (start + 0.5 * step));
  const double centralDensity = step * normalDensity(start);
  double peak = addNode<LinkFunction>(history.endsInExit, 1, centralDensity, sums);
  for (auto [ratio, fall] : {std::pair(1.0 / oddsRatio, fallRatio / firstFall), std::pair(oddsRatio, firstFall)}) {
    Scalar multiplier = 1;
    double density = centralDensity;
    double height = 0;
    do {
      multiplier *= ratio;
      density *= fall;
      fall *= fallRatio;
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
  if (valueOf(history.variance) < kNoVariance) {
    addNodeAt(history, history.mean, integral);
  } else if (link_ == Link::kLogit) {
    sumNodes<Logit>(history, integral);
  } else {
    sumNodes<Cloglog>(history, integral);
  }
  takeLogs(integral, periods);
}

template class ExitIntegrator<double>;
template class ExitIntegrator<Dual>;

}  // namespace exitcast
