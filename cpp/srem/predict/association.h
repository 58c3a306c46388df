#pragma once

#include "numerics/progress.h"
#include "numerics/summaries.h"
#include "srem/fit/posterior.h"

namespace exitcast {

// Mean chances of exit by the last spring, and their differences, with 90% intervals. None of it is causal.
struct Association {
  Range reference;
  Range compared;
  Range total;
  // What the reference students would gain from the compared ones' growth alone.
  Range throughGrowth;
  Range rest;
};

// Both sets of requests are of the same students and springs, without any history, and differ in one covariate.
Association splitAssociation(const Cohort& cohort, const Posterior& posterior, const PredictionRequests& reference,
                             const PredictionRequests& compared, const Progress& progress = ignoreProgress);

}  // namespace exitcast
