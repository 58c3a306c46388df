#pragma once

#include "numerics/chain.h"
#include "srem/model/cohort.h"
#include "srem/model/model.h"

namespace exitcast {

// One chain of the unconstrained parameters, started from a normal approximation of their posterior.
Chain samplePosterior(const Cohort& cohort, const Model& model, const Normal& approximation,
                      const ChainOptions& options);

}  // namespace exitcast
