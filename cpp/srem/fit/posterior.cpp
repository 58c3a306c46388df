#include "srem/fit/posterior.h"

#include <algorithm>
#include <numeric>

#include "numerics/random.h"
#include "srem/fit/normal_approximation.h"
#include "srem/fit/separation.h"
#include "srem/likelihood/likelihood.h"

namespace exitcast {
namespace {

// Moves `point` towards `mode` until its log-likelihood is above `floor`. The hazard's side goes first, being the
// lopsided one.
std::vector<SchoolPosterior> shrinkUntilLikely(Likelihood& likelihood, Eigen::Ref<VectorXd> point, const VectorXd& mode,
                                               double floor) {
  constexpr int kHazardRetreats = 6;
  constexpr int kMostRetreats = 26;
  const Layout& layout = likelihood.data().layout;
  const auto retreat = [&](Index begin, Index end) {
    for (Index at = begin; at < end; ++at) point[at] = std::midpoint(point[at], mode[at]);
  };
  std::vector<SchoolPosterior> schools;
  for (int done = 0; !(likelihood.findSchools(point, schools) > floor) && done < kMostRetreats; ++done) {
    if (done < kHazardRetreats && layout.hazard.size > 0) {
      retreat(layout.hazard.start, layout.link.end());
      retreat(layout.frailty.start, layout.frailty.end());
    } else {
      retreat(0, layout.size());
    }
  }
  require(!schools.empty(), "the data must be possible at the mode");
  return schools;
}

// Adds the schools' effects, given each draw of the parameters. The data must be possible at `mode`.
Posterior withSchools(Likelihood& likelihood, const MatrixXd& parameters, const VectorXd& mode, double floor,
                      Random& random, const DrawOptions& options) {
  const Cohort& cohort = likelihood.data().cohort;
  const Model& model = likelihood.data().model;
  const Layout& layout = likelihood.data().layout;
  const Index size = layout.effects + 1;
  Posterior posterior{.model = model,
                      .scoreCentre = likelihood.data().scoreCentre,
                      .parameters = parameters,
                      .schoolEffects = random.balancedNormals(size * cohort.schools, options.draws)};
  if (!model.schoolEffects) posterior.schoolEffects.setZero();

  for (Index draw = 0; (model.schoolEffects || floor > -kInfinity) && draw < options.draws; ++draw) {
    const std::vector<SchoolPosterior> schools =
        shrinkUntilLikely(likelihood, posterior.parameters.col(draw), mode, floor);
    for (Index school = 0; model.schoolEffects && school < cohort.schools; ++school) {
      auto effects = posterior.schoolEffects.col(draw).segment(school * size, size);
      effects = schools[school].mean + (schools[school].factor * effects).eval();
    }
    options.progress(static_cast<double>(draw + 1) / static_cast<double>(options.draws));
  }
  return posterior;
}

}  // namespace

Posterior drawPosterior(const Cohort& cohort, const Model& model, const VectorXd& mode, const MatrixXd& covariance,
                        const DrawOptions& options) {
  Likelihood likelihood(cohort, model, Precision::kForDraws);
  const Normal normal = varianceCappedNormal(likelihood.data().layout, mode, covariance);
  Random random(options.seed);
  MatrixXd parameters = normal.factor * random.balancedNormals(normal.size(), options.draws);
  parameters.colwise() += mode;
  shrinkUnderSeparation(likelihood.data(), mode, parameters);
  // A true draw's log-likelihood lies below the mode's by half a chi-squared variable. This allows six of its SDs.
  const double usualFall = 0.5 * static_cast<double>(mode.size());
  std::vector<SchoolPosterior> unused;
  const double floor = likelihood.findSchools(mode, unused) - usualFall - 6 * std::sqrt(usualFall);
  return withSchools(likelihood, parameters, mode, floor, random, options);
}

Posterior thinPosterior(const Cohort& cohort, const Model& model, const MatrixXd& sample, const DrawOptions& options) {
  require(sample.rows() == Layout(cohort, model).size() && sample.cols() >= options.draws && options.draws > 0,
          "the sample must match the model, and hold the draws");
  MatrixXd kept(sample.rows(), options.draws);
  const double stride = static_cast<double>(sample.cols()) / static_cast<double>(options.draws);
  for (Index draw = 0; draw < options.draws; ++draw) {
    kept.col(draw) = sample.col(static_cast<Index>(stride * static_cast<double>(draw)));
  }
  // With the whole sample's mean, the few draws that are kept give averages nearly as steady as all would.
  const VectorXd mean = sample.rowwise().mean();
  kept.colwise() += (mean - kept.rowwise().mean()).eval();
  Random random(options.seed);
  Likelihood likelihood(cohort, model, Precision::kForDraws);
  return withSchools(likelihood, kept, mean, -kInfinity, random, options);
}

}  // namespace exitcast
