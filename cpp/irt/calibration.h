#pragma once

#include "irt/items.h"
#include "numerics/progress.h"

namespace exitcast::irt {

// Beyond this a slope is penalised, since an item that separates students perfectly has no finite estimate.
inline constexpr double kSteepestFreeSlope = 6;

struct TestDesign {
  // A row per item: 1 on the dimensions that it measures, and 0 elsewhere.
  MatrixXd loadings;
  // Every category of an item must have been chosen by someone, on it or on an item that shares its parameters.
  VectorXi categories;
  // Each item's own index, or that of an earlier item whose parameters it shares.
  VectorXi sameAs;
  // 1 for a right/wrong item whose chance of guessing is estimated.
  VectorXi guessing;
};

struct Calibration {
  ItemBank bank;
  // Standard errors, missing for what was fixed or cannot be determined, and zero for a correlation held at zero.
  ItemBank errors;
  // False when each item's errors take all other items as known.
  bool fullInformation = true;
  double logLikelihood = kMissing;
  Index parameters = 0;
  Index undetermined = 0;
  // Some dimension is all but a combination of the others.
  bool collinear = false;
  bool converged = false;
  int iterations = 0;
  // From the maximum, in standard errors.
  double gradientNorm = kMissing;
  double steepestFreeSlope = kSteepestFreeSlope;
};

// Marginal maximum likelihood. Guessing has a prior, N(logit 0.2, 1) on the logit scale.
Calibration calibrate(const TestDesign& design, const Responses& responses, const Progress& progress = ignoreProgress);

// Replaces the bank's correlations by their estimates with the items held fixed. False if they did not converge.
bool estimateCorrelations(ItemBank& bank, const Responses& responses, const Progress& progress = ignoreProgress);

}  // namespace exitcast::irt
