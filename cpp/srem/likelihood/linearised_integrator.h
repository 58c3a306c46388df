#pragma once

#include <vector>

#include "srem/likelihood/exit_integral.h"

namespace exitcast {

// Integrals of duals by the chain rule. Each place's Jacobian is worked out at the first call and reused
// for every direction, so later calls must bring the same values.
class LinearisedIntegrator {
 public:
  LinearisedIntegrator(Link link, size_t places) : exact_(link), start_(places, kNotYet) {}

  void integrate(size_t place, const ExitHistory<Dual>& history, Dual* integral);

 private:
  static constexpr size_t kNotYet = static_cast<size_t>(-1);

  void linearise(const ExitHistory<Dual>& history);

  ExitIntegrator<Dual> exact_;
  std::vector<size_t> start_;
  // Per place: the integral, its derivative in each offset, and its derivative in the variance.
  std::vector<double> tables_;
  std::vector<Dual> offsets_;
  std::vector<Dual> integral_;
};

}  // namespace exitcast
