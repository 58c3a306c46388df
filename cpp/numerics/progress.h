#pragma once

#include <functional>

namespace exitcast {

// Called with the share of the work that is done, from 0 to 1.
using Progress = std::function<void(double)>;

inline void ignoreProgress(double /*share*/) {}

}  // namespace exitcast
