#pragma once

#include <cmath>

#include "numerics/progress.h"

namespace exitcast {

// For a step that takes the work from one share to another. `whole` must outlive the result.
inline Progress partOf(const Progress& whole, double from, double to) {
  return [&whole, from, to](double share) { whole(std::lerp(from, to, share)); };
}

}  // namespace exitcast
