#pragma once

#include "irt/calibration.h"
#include "numerics/random.h"

namespace exitcast::irt {

// Items like those of an operational test, for abilities with mean 0, SD 1 and no correlation.
ItemBank simulateItems(const TestDesign& design, Random& random);

struct SimulatedAnswers {
  RowMatrix abilities;
  Responses responses;
};

// Each answer is left out with the chance `missingShare`.
SimulatedAnswers simulateAnswers(const ItemBank& bank, Index students, double missingShare, Random& random);

}  // namespace exitcast::irt
