#include "landmark/combined_model.h"

#include <utility>

#include "numerics/partial_progress.h"
#include "srem/likelihood/likelihood.h"

namespace exitcast {

void CombinedModel::check(const Cohort& cohort) const {
  const Index columns = cohort.occasions.growth.columns();
  require(transition.coefficients.rows() == columns + PastTerms::kCount &&
              transition.coefficients.cols() == cohort.scores.cols() &&
              transition.logScatter.size() == PastTerms::kScatterCount && growthCovariance.rows() == columns &&
              growthCovariance.cols() == columns,
          "the regressions must match the growth terms");
  require(decision || cohort.scoring.rule.rows() > 0, "exit needs a rule or a decision");
  if (!decision) return;
  const Index terms = kDecisionTerms + cohort.occasions.hazard.columns();
  require(decision->coefficients.size() == terms && decision->covariance.rows() == terms &&
              decision->covariance.cols() == terms && decision->schoolEffects.size() == cohort.schools &&
              decision->schoolVariances.size() == cohort.schools,
          "the decision must match the hazard terms");
}

CombinedModel trainCombined(const Cohort& fitted, const Histories& histories, const Model& model,
                            const VectorXd& estimates, const MatrixXd& covariance, const Progress& progress) {
  fitted.check();
  histories.check();
  const Cohort& cohort = histories.cohort;
  const Layout layout(cohort, model);
  require(Layout(fitted, model).size() == layout.size() && fitted.schools == cohort.schools &&
              estimates.size() == layout.size() && covariance.rows() == layout.size() &&
              covariance.cols() == layout.size(),
          "the fit must match the model");
  CombinedModel result;
  std::vector<SchoolPosterior> schools;
  {
    Likelihood likelihood(fitted, model);
    progress(0.15);
    if (model.schoolEffects) likelihood.findSchools(estimates, schools);
    requireNumerically(!model.schoolEffects || !schools.empty(), "the data must be possible at the estimates");
    result.joint = {.model = model,
                    .scoreCentre = likelihood.data().scoreCentre,
                    .parameters = estimates,
                    .schoolEffects = VectorXd::Zero(cohort.schools * (layout.effects + 1))};
  }
  for (Index school = 0; school < std::ssize(schools); ++school)
    result.joint.schoolEffects.middleRows(school * (layout.effects + 1), layout.effects + 1) = schools[school].mean;

  const GrowthCurves curves(cohort, result.joint);
  const ScoreVector& shares = curves.shares;
  const Index columns = cohort.occasions.growth.columns();
  result.growthCovariance.setZero(columns, columns);
  for (Index one = 0; one < layout.scores; ++one) {
    for (Index other = 0; other < layout.scores; ++other)
      result.growthCovariance +=
          shares[one] * shares[other] * covariance.block(one * columns, other * columns, columns, columns);
  }

  progress(0.2);
  result.transition = fitTransition(histories, curves, partOf(progress, 0.2, 0.45));
  progress(0.45);
  if (model.hazard) result.decision = fitExitDecision(histories, curves, partOf(progress, 0.45, 1));
  return result;
}

void addLinkError(CombinedModel& model, double error) {
  // The usual SD of a coming score about its forecast, as a share of the SD of a grade's scores.
  constexpr double kUsualScatter = 0.5;
  const double added = std::pow(error / kUsualScatter, 2);
  Transition& transition = model.transition;
  transition.logScatter[0] += std::log1p(added) / 2;
  const auto [year, grade, school] = transition.shares;
  transition.shares = {
      .year = (year + added) / (1 + added), .grade = grade / (1 + added), .school = school / (1 + added)};
}

CombinedModel forAverageYear(CombinedModel model) {
  if (!model.decision) return model;
  require(model.decision->coefficients.size() >= kDecisionTerms, "the decision needs its terms");
  model.decision->coefficients.head(kDecisionIntercepts).array() -= std::exchange(model.decision->drift, 0);
  return model;
}

}  // namespace exitcast
