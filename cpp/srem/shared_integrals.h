#pragma once

#include <vector>

#include "srem/exit_integral.h"

namespace exitcast {

// Two ways to avoid doing a quadrature afresh for every student.

// Students of one kind differ only in their latent mean. Their nodes lie on one lattice, so the integrand is
// worked out once per node, and a student costs only the normal weights.
class TabulatedIntegrator {
 public:
  // For a student who is alone of their kind.
  static constexpr int kNoKind = -1;

  // A node is the last when its height has fallen to this share of the peak's.
  TabulatedIntegrator(Link link, size_t kinds, double negligible = ExitIntegrator<double>::kNegligible)
      : direct_(link), tables_(kinds), negligible_(negligible) {}

  // Call this whenever the parameters change.
  void forget();
  void integrate(int kind, const ExitHistory<double>& history, double* integral);

 private:
  static constexpr int kNodes = 256;

  struct Table {
    bool ready = false;
    double step = 0;
    double stepInSds = 0;
    double fallRatio = 0;
    // Nodes [begin, end) are filled. Node kNodes / 2 is at zero.
    int begin = 0;
    int end = 0;
    int width = 0;
    std::vector<double> nodes;
  };

  void prepare(Table& table, const ExitHistory<double>& history) const;
  void fillTo(Table& table, int node, const ExitHistory<double>& history);
  bool lookUp(Table& table, const ExitHistory<double>& history, double* integral);

  ExitIntegrator<double> direct_;
  std::vector<Table> tables_;
  double negligible_;
};

// Integrals of duals by the chain rule. Each student's Jacobian is worked out at the first call and reused
// for every direction, so later calls must bring the same values.
class LinearisedIntegrator {
 public:
  LinearisedIntegrator(Link link, size_t students) : exact_(link), start_(students, kNotYet) {}

  void integrate(size_t student, const ExitHistory<Dual>& history, Dual* integral);

 private:
  static constexpr size_t kNotYet = static_cast<size_t>(-1);

  void linearise(const ExitHistory<Dual>& history);

  ExitIntegrator<Dual> exact_;
  std::vector<size_t> start_;
  // Per student: the integral, its derivative in each offset, and its derivative in the variance.
  std::vector<double> tables_;
  std::vector<Dual> offsets_;
  std::vector<Dual> integral_;
};

}  // namespace exitcast
