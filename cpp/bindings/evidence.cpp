#include "bindings/srem_values.h"
#include "evaluation/approximation_check.h"
#include "evaluation/leave_one_out.h"
#include "evaluation/pareto_smoothing.h"
#include "srem/fit/log_posterior.h"
#include "srem/fit/normal_approximation.h"
#include "srem/predict/association.h"
#include "srem/predict/student_fit.h"

namespace exitcast::js {
namespace {

struct LeaveOneOutInput {
  Cohort cohort;
  Posterior posterior;
  // The approximation that the draws came from, if any. They are then corrected for it.
  std::optional<Approximation> fit;
  Progress progress;
};

struct LeaveOneOutResult {
  Total looic;
  VectorXd deviances;
  VectorXd paretoK;
  double paretoKLimit = 0;
  double effectiveParameters = 0;
};

VectorXd logCorrections(const LeaveOneOutInput& input) {
  if (!input.fit) return VectorXd::Zero(input.posterior.draws());
  LogPosterior exact(input.cohort, input.posterior.model, Precision::kForDraws);
  const Normal normal = varianceCappedNormal(exact.data().layout, input.fit->mode, input.fit->covariance);
  return logImportanceRatios(exact.density(), normal, input.posterior.parameters);
}

LeaveOneOutResult loo(const LeaveOneOutInput& input) {
  const LeaveOneOut result =
      leaveOneOut(studentLogLikelihoods(input.cohort, input.posterior, input.progress), logCorrections(input));
  return {.looic = totalOf(result.deviances),
          .deviances = result.deviances,
          .paretoK = result.paretoK,
          .paretoKLimit = paretoKLimit(input.posterior.draws()),
          .effectiveParameters = result.effectiveParameters};
}

struct ScoreResidualsInput {
  Cohort cohort;
  Posterior posterior;
};

RowMatrix residuals(const ScoreResidualsInput& input) { return scoreResiduals(input.cohort, input.posterior); }

struct AssociationInput {
  Cohort cohort;
  Posterior posterior;
  PredictionRequests reference;
  PredictionRequests compared;
  Progress progress;
};

Association association(const AssociationInput& input) {
  return splitAssociation(input.cohort, input.posterior, input.reference, input.compared, input.progress);
}

}  // namespace

EMSCRIPTEN_BINDINGS(evidence) {
  expose("leaveOneOut", &loo);
  expose("scoreResiduals", &residuals);
  expose("splitAssociation", &association);
}

}  // namespace exitcast::js
