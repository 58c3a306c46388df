#pragma once

#include <algorithm>

#include "numerics/matrix.h"

namespace exitcast {

// Kindergarten to 12.
inline constexpr Index kGrades = 13;

// How much of an effect of its own a grade or a school is allowed. A saved model must not describe a group that is
// smaller than `smallest`, and above that size the allowance sets in gradually, so that no one student makes a step.
inline double ownShare(double students, double smallest) { return std::clamp((students + 1) / smallest - 1, 0.0, 1.0); }

}  // namespace exitcast
