#pragma once

#include "numerics/summaries.h"

namespace exitcast {

// The median growth percentile of a group, from 1 to 99, with a 90% interval for the median of students like them.
// `surprises` are in SDs above what a reference expected of each test. Missing ones are skipped, and with none all
// three are missing. The interval rests on ranks alone, so it holds for a small group whatever its spread.
Range medianGrowthPercentile(const VectorXd& surprises);

}  // namespace exitcast
