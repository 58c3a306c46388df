#pragma once

#include <optional>
#include <vector>

#include "numerics/grouped_logistic.h"

namespace exitcast {

// Looks for a cut score per group that exits follow: one chance of exit below it and another above, so that
// staff may overrule it now and then. There is none unless that explains the exits better than a chance that
// rises smoothly with the score. A group without cases gets a missing cut.
std::optional<VectorXd> findExitThresholds(std::vector<ScoredOutcome> cases, Index groups);

}  // namespace exitcast
