#include "srem/predict/forecast.h"

#include <optional>

#include "srem/predict/forecast_horizon.h"

namespace exitcast {
namespace {

double withOddsTimes(double chance, double oddsRatio) { return chance * oddsRatio / (1 - chance + chance * oddsRatio); }

double oddsOf(double chance) { return (chance + 1e-9) / (1 - chance + 1e-9); }

// With several scores, each draw uses the same few curves. Their error is nearly the same under every draw,
// so it is measured once, at the mean parameters and against many curves, and taken out of the odds.
class Refinement {
 public:
  Refinement(const Cohort& cohort, const Posterior& posterior, const PredictionRequests& requests)
      : centre_{.model = posterior.model,
                .scoreCentre = posterior.scoreCentre,
                .parameters = posterior.parameters.rowwise().mean(),
                .schoolEffects = posterior.schoolEffects.rowwise().mean()},
        few_(cohort, centre_, requests, kFewCurves),
        many_(cohort, centre_, requests, kManyCurves) {}

  void select(Index request) {
    few_.select(request);
    many_.select(request);
    const SpringChances rough = few_.chancesUnder(0);
    const SpringChances exact = many_.chancesUnder(0);
    ratios_ = {.exit = exact.exit.unaryExpr(&oddsOf) / rough.exit.unaryExpr(&oddsOf),
               .meetsRule = exact.meetsRule.unaryExpr(&oddsOf) / rough.meetsRule.unaryExpr(&oddsOf)};
  }

  void apply(SpringChances& chances) const {
    chances.exit = chances.exit.binaryExpr(ratios_.exit, &withOddsTimes);
    chances.meetsRule = chances.meetsRule.binaryExpr(ratios_.meetsRule, &withOddsTimes);
  }

  NextTest nextTest() { return many_.nextTestUnder(0); }

 private:
  Posterior centre_;
  ForecastHorizon few_;
  ForecastHorizon many_;
  SpringChances ratios_;
};

// Adds one draw's share to the estimates, and makes it a scenario together with its years.
void addDraw(Index draw, const SpringChances& spring, const MatrixXd& oddsRatios, CumulativeChances& chances) {
  const double share = 1 / static_cast<double>(chances.exitByScenario.rows());
  Eigen::Array3d notYet = Eigen::Array3d::Ones();
  for (Index year = 0; year < chances.exit.size(); ++year) {
    const double shifted = withOddsTimes(spring.exit[year], year < oddsRatios.rows() ? oddsRatios(year, draw) : 1);
    notYet *= 1 - Eigen::Array3d(spring.exit[year], shifted, spring.meetsRule[year]);
    chances.exit[year] += share * (1 - notYet[0]);
    chances.exitByScenario(draw, year) = 1 - notYet[1];
    chances.meetsRule[year] += share * (1 - notYet[2]);
  }
}

}  // namespace

Forecast forecast(const Cohort& cohort, const Posterior& posterior, const PredictionRequests& requests,
                  const ForecastOptions& options) {
  const bool refined = options.precise && cohort.scores.cols() > 1;
  ForecastHorizon horizon(cohort, posterior, requests, refined ? kFewCurves : kSomeCurves);
  require(options.yearShifts.size() == 0 || options.yearShifts.cols() == posterior.draws(),
          "each draw needs its year shifts");
  std::optional<Refinement> refinement;
  if (options.precise) refinement.emplace(cohort, posterior, requests);
  const MatrixXd oddsRatios = options.yearShifts.array().exp();

  ForecastSummary summary(cohort, requests, options.groups);
  CumulativeChances chances;
  Index done = 0;
  for (const Index request : horizon.orderByPattern()) {
    if (++done % 256 == 0) options.progress(static_cast<double>(done) / static_cast<double>(requests.size()));
    const Rows springs = requests.springsOf(request);
    if (springs.end == springs.begin) continue;
    horizon.select(request);
    if (refinement) {
      refinement->select(request);
      const NextTest next = refinement->nextTest();
      summary.result().expectedScores.row(request) = next.expectedScores;
      summary.setSpread(request, next.covariance);
      summary.result().conditionChances.row(request) = next.conditionChances;
    }
    chances.resize(posterior.draws(), springs.end - springs.begin);
    chances.exit.setZero();
    chances.meetsRule.setZero();
    for (Index draw = 0; draw < posterior.draws(); ++draw) {
      SpringChances spring = horizon.chancesUnder(draw);
      if (refined) refinement->apply(spring);
      addDraw(draw, spring, oddsRatios, chances);
    }
    chances.exit = chances.exit.cwiseMin(1);
    summary.add(request, chances);
  }
  return summary.finish();
}

}  // namespace exitcast
