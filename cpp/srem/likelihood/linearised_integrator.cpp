#include "srem/likelihood/linearised_integrator.h"

namespace exitcast {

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

void LinearisedIntegrator::integrate(size_t place, const ExitHistory<Dual>& history, Dual* integral) {
  if (start_[place] == kNotYet) {
    start_[place] = tables_.size();
    linearise(history);
  }
  const size_t periods = history.offsets.size();
  const int size = integralSize(static_cast<int>(periods));
  const double* table = &tables_[start_[place]];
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
