#pragma once

#include <functional>

#include "irt/information.h"
#include "irt/student_gradient.h"

namespace exitcast::irt {

// The log-likelihood of all responses, as a function of a ParameterMap's values. Each student's posterior starts
// from where the last call left it.
class MarginalLikelihood {
 public:
  MarginalLikelihood(const ParameterMap& map, const Responses& responses, double tolerance = 1e-3);

  // By expectation propagation. Minus infinity where an item's intercepts are out of order.
  double approximate(const VectorXd& values, VectorXd& gradient);
  // What to add to that gradient.
  VectorXd skewCorrection(const VectorXd& values);
  // With the remainder that `approximate` leaves out.
  double exact(const VectorXd& values);
  Information information(const VectorXd& values);

  // Those who answered something.
  [[nodiscard]] Index students() const { return std::ssize(answering_); }

 private:
  using Visitor = std::function<void(const int* answers, const AbilityPosterior&, StudentGradient&)>;
  void eachStudent(const ItemBank& bank, const Visitor& visit);

  const ParameterMap& map_;
  double tolerance_;
  std::vector<const int*> answering_;
  std::vector<GaussianFactor> factors_;
};

}  // namespace exitcast::irt
