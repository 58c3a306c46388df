#include "profile/missed_domains.h"

#include "bindings/calls.h"

namespace exitcast::js {
namespace {

struct DomainGapsInput {
  DomainScores tests;
  VectorXd overall;
  Index grades = 0;
  double usualSd = 1;
  int smallestGroup = 1;
};

DomainGaps fitGaps(const DomainGapsInput& input) {
  return fitDomainGaps(input.tests, input.overall, input.grades, input.usualSd, input.smallestGroup);
}

struct EstimateOverallInput {
  DomainScores tests;
  VectorXd weights;
  DomainGaps gaps;
};

OverallEstimates estimate(const EstimateOverallInput& input) {
  return estimateOverall(input.tests, input.weights, input.gaps);
}

}  // namespace

EMSCRIPTEN_BINDINGS(missed_domains) {
  expose("fitDomainGaps", &fitGaps);
  expose("estimateOverall", &estimate);
}

}  // namespace exitcast::js
