#include "bindings/evaluation_values.h"
#include "bindings/srem_values.h"
#include "evaluation/approximation_check.h"
#include "evaluation/pareto_smoothing.h"
#include "srem/fit/log_posterior.h"
#include "srem/fit/normal_approximation.h"
#include "srem/predict/association.h"
#include "srem/predict/student_fit.h"

namespace exitcast::js {
namespace {

VectorXd logCorrections(const Cohort& cohort, const Posterior& posterior, const val& fit) {
  if (fit.isUndefined()) return VectorXd::Zero(posterior.draws());
  LogPosterior exact(cohort, posterior.model, Precision::kForDraws);
  const Normal normal =
      varianceCappedNormal(exact.data().layout, readDoubles(fit["mode"]), readMatrix(fit["covariance"]));
  return logImportanceRatios(exact.density(), normal, posterior.parameters);
}

val loo(const val& input) {
  const Cohort cohort = readCohort(input["cohort"]);
  const Posterior posterior = readPosterior(input["posterior"]);
  const LeaveOneOut result = leaveOneOut(studentLogLikelihoods(cohort, posterior, readProgress(input["progress"])),
                                         logCorrections(cohort, posterior, input["fit"]));
  return object({{"looic", write(totalOf(result.deviances))},
                 {"deviances", write(result.deviances)},
                 {"paretoK", write(result.paretoK)},
                 {"paretoKLimit", val(paretoKLimit(posterior.draws()))},
                 {"effectiveParameters", val(result.effectiveParameters)}});
}

val residuals(const val& input) {
  return writeMatrix(scoreResiduals(readCohort(input["cohort"]), readPosterior(input["posterior"])));
}

val association(const val& input) {
  const Association result =
      splitAssociation(readCohort(input["cohort"]), readPosterior(input["posterior"]), readRequests(input["reference"]),
                       readRequests(input["compared"]), readProgress(input["progress"]));
  return object({{"reference", writeRange(result.reference)},
                 {"compared", writeRange(result.compared)},
                 {"total", writeRange(result.total)},
                 {"throughGrowth", writeRange(result.throughGrowth)},
                 {"rest", writeRange(result.rest)}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(evidence) {
  emscripten::function("leaveOneOut", &loo);
  emscripten::function("scoreResiduals", &residuals);
  emscripten::function("splitAssociation", &association);
}

}  // namespace exitcast::js
