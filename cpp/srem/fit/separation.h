#pragma once

#include "srem/likelihood/packed_data.h"

namespace exitcast {

// Where every outcome in a group of periods is the same, as when nobody exits without meeting the rule, the
// posterior of their log odds has a long tail on one side and a cliff on the other. A normal approximation
// steps over the cliff, and its draws would give a real chance to what has never once happened.
// This pulls such draws' hazard coefficients back towards the mode. `draws` has one per column.
void shrinkUnderSeparation(const PackedData& data, const VectorXd& mode, MatrixXd& draws);

}  // namespace exitcast
