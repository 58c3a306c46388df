#include "srem/future_hazard.h"

#include "numerics/normal_grid.h"
#include "srem/link.h"

namespace exitcast {
namespace {

// The chance of staying when the linear predictor carries normal noise of this SD.
Tabulated blurredStayChance(const Tabulated& sharp, double sd) {
  const Cubature noise = normalGrid(VectorXd::Constant(1, 1.4 * sd));
  return {kPredictorLimit + static_cast<int>(4 * std::fmin(std::abs(sd), 100)), 16, [&](double x) {
            double sum = 0;
            for (Index i = 0; i < noise.weights.size(); ++i)
              sum += noise.weights[i] * sharp(x + sd * noise.points(0, i));
            return sum;
          }};
}

}  // namespace

FutureHazard::FutureHazard(const Cohort& cohort, const Posterior& posterior, const Occasions& springs,
                           const StudentCurves& students)
    : posterior_(posterior), springs_(springs), students_(students), normalCdf_(7, 64, normalCdf) {
  const Model& model = posterior.model;
  const Layout layout(cohort, model);
  require(allWithin(springs.growth.row, 0, springs.growth.distinct.rows()), "each spring needs a growth row");
  require(!model.hazard || allWithin(springs.hazard.row, 0, springs.hazard.distinct.rows()),
          "each spring needs a hazard row");
  require((model.hazard && model.scoreTerm != ScoreTerm::kMetRule) || springs.cut.allFinite(),
          "each spring needs its cut");
  expectedScores_ = fixedParts(springs.growth, posterior, layout.growth);
  offsets_ = fixedParts(springs.hazard, posterior, layout.hazard);

  const Tabulated sharp(kPredictorLimit, 32, [&](double x) { return stayChance(model.link, x); });
  if (model.scoreTerm != ScoreTerm::kScore) stayChance_.push_back(sharp);
  for (Index draw = 0; model.scoreTerm == ScoreTerm::kScore && draw < posterior.draws(); ++draw) {
    const Parameters<double>& parameters = students.parameters(draw);
    stayChance_.push_back(blurredStayChance(sharp, parameters.scoreTerm * parameters.residualFactor(0, 0)));
  }
}

void FutureHazard::survive(const History& history, int spring, Index draw, const Curves& curves,
                           Eigen::ArrayXd& surviving) const {
  const Model& model = posterior_.model;
  const Parameters<double>& parameters = students_.parameters(draw);
  const double time = springs_.time[spring];
  const double expected = expectedScores_(springs_.growth.row[spring], draw);
  const double offset = model.hazard ? offsets_(springs_.hazard.row[spring], draw) : 0;
  const double threshold = posterior_.steps.threshold(springs_.cut[spring]);
  const double perNoise = 1 / parameters.residualFactor(0, 0);
  const double effect = parameters.scoreTerm;
  const Tabulated& stay = stayChance_[model.scoreTerm == ScoreTerm::kScore ? draw : 0];

  const auto score = [&](Index i) { return expected + curves.intercept[i] + time * curves.slope[i]; };
  const auto missesRule = [&](Index i) { return normalCdf_((threshold - score(i)) * perNoise); };
  const auto apply = [&](const auto& stays) {
    for (Index i = 0; i < surviving.size(); ++i) surviving[i] *= stays(i);
  };
  if (!model.hazard) {
    apply(missesRule);
  } else if (model.scoreTerm == ScoreTerm::kMetRule) {
    apply([&](Index i) {
      const double ifMet = stay(offset + curves.latent[i] + effect);
      return ifMet + missesRule(i) * (stay(offset + curves.latent[i]) - ifMet);
    });
  } else if (model.scoreTerm == ScoreTerm::kScore) {
    apply([&](Index i) { return stay(offset + curves.latent[i] + effect * (score(i) - posterior_.scoreCentre)); });
  } else {
    const double known = offset + effect * students_.firstScoreTerm(history.rows);
    apply([&](Index i) { return stay(known + curves.latent[i]); });
  }
}

}  // namespace exitcast
