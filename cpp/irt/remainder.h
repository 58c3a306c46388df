#pragma once

#include "irt/ability_posterior.h"

namespace exitcast::irt {

// What expectation propagation leaves out of a student's log-likelihood, by quasi-random importance sampling.
class Remainder {
 public:
  explicit Remainder(Index dimensions);

  // Successive calls use different points, so that their errors cancel in a sum.
  double of(const AbilityPosterior& posterior);

 private:
  MatrixXd points_;
  VectorXd weights_;
  Index next_ = 0;
};

}  // namespace exitcast::irt
