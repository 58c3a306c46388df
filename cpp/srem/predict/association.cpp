#include "srem/predict/association.h"

#include "numerics/intervals.h"
#include "srem/model/parameters.h"
#include "srem/predict/forecast.h"

namespace exitcast {
namespace {

double meanChance(const Cohort& cohort, const Posterior& posterior, const PredictionRequests& requests) {
  ForecastOptions options;
  options.precise = false;
  const Forecast result = forecast(cohort, posterior, requests, options);
  double sum = 0;
  for (Index i = 0; i < requests.size(); ++i) sum += result.exitBy[requests.springsOf(i).end - 1].estimate;
  return sum / static_cast<double>(requests.size());
}

// The least-squares line through the gap between the two growth designs: its level, then its slope.
MatrixXd fitGapLine(const Occasions& reference, const Occasions& compared) {
  MatrixXd gaps(reference.size(), reference.growth.columns());
  for (Index i = 0; i < gaps.rows(); ++i) {
    gaps.row(i) =
        compared.growth.distinct.row(compared.growth.row[i]) - reference.growth.distinct.row(reference.growth.row[i]);
  }
  const double meanTime = reference.time.mean();
  const VectorXd centred = reference.time.array() - meanTime;
  MatrixXd line = MatrixXd::Zero(gaps.cols(), 2);
  if (centred.squaredNorm() > 0) line.col(1) = gaps.transpose() * centred / centred.squaredNorm();
  line.col(0) = gaps.colwise().mean().transpose() - meanTime * line.col(1);
  return line;
}

}  // namespace

Association splitAssociation(const Cohort& cohort, const Posterior& posterior, const PredictionRequests& reference,
                             const PredictionRequests& compared, const Progress& progress) {
  cohort.check();
  require(posterior.draws() > 0 && posterior.schoolEffects.cols() == posterior.draws(), "each draw needs its schools");
  for (const PredictionRequests* requests : {&reference, &compared}) {
    requests->check(cohort);
    require(requests->size() > 0 && requests->springs.growth.row.minCoeff() >= 0, "each spring needs a growth row");
  }
  require(
      reference.size() == compared.size() && reference.firstSpring == compared.firstSpring &&
          (reference.firstSpring.tail(reference.size()) - reference.firstSpring.head(reference.size())).minCoeff() > 0,
      "both sets need the same springs");
  const Layout layout(cohort, posterior.model);
  const MatrixXd line = fitGapLine(reference.springs, compared.springs);
  PredictionRequests grown = reference;
  grown.springs.growth = compared.springs.growth;

  // Columns: the reference students, the same with the others' growth, and the others.
  MatrixXd chances(posterior.draws(), 3);
  for (Index draw = 0; draw < posterior.draws(); ++draw) {
    Posterior one{.model = posterior.model,
                  .scoreCentre = posterior.scoreCentre,
                  .parameters = posterior.parameters.col(draw),
                  .schoolEffects = posterior.schoolEffects.col(draw)};
    chances(draw, 0) = meanChance(cohort, one, reference);
    chances(draw, 2) = meanChance(cohort, one, compared);
    // The hazard sees a student's distance from their own group's curve. On the other group's curve, a reference
    // student is further off by the gap, which the link carries into the hazard's intercepts.
    const Parameters<double> parameters = layout.unpack<double>(posterior.parameters.col(draw));
    const MatrixXd gap = parameters.growth.transpose().lazyProduct(line);
    const Index intercepts = posterior.model.hazard ? cohort.occasions.hazard.intercepts : 0;
    one.parameters.middleRows(layout.hazard.start, intercepts).array() +=
        parameters.link.dot(gap.reshaped().head(layout.effects));
    chances(draw, 1) = meanChance(cohort, one, grown);
    progress(static_cast<double>(draw + 1) / static_cast<double>(posterior.draws()));
  }
  const auto summary = [](const VectorXd& draws) { return intervalAround(draws.mean(), draws); };
  return {.reference = summary(chances.col(0)),
          .compared = summary(chances.col(2)),
          .total = summary(chances.col(2) - chances.col(0)),
          .throughGrowth = summary(chances.col(1) - chances.col(0)),
          .rest = summary(chances.col(2) - chances.col(1))};
}

}  // namespace exitcast
