#pragma once

#include "srem/likelihood/packed_data.h"

namespace exitcast {

// Where an outcome never happens, as when nobody exits below the cut, its log odds have a lopsided posterior that
// a normal approximation overshoots. This is the one guard against that: it shrinks such a draw's hazard terms
// towards the mode until it expects about one such outcome at most. Returns how many draws it shrank.
int shrinkUnderSeparation(const PackedData& data, const VectorXd& mode, MatrixXd& draws);

}  // namespace exitcast
