#pragma once

#include <cstdint>

#include "numerics/progress.h"
#include "srem/posterior.h"

namespace exitcast {

// Each informative row's hazard, with the student's effects drawn given all of that student's scores and
// outcomes. These have seen the outcome that they describe: they measure fit, and are no forecast.
struct FittedHazards {
  VectorXi rows;
  // A column per draw. A large cohort uses the first few alone.
  Eigen::MatrixXf hazards;
};

FittedHazards fittedHazards(const Cohort& cohort, const Posterior& all, std::uint64_t seed,
                            const Progress& progress = ignoreProgress);

}  // namespace exitcast
