#include "srem/posterior.h"

#include <algorithm>

#include "numerics/random.h"
#include "srem/likelihood.h"
#include "srem/normal_approximation.h"
#include "srem/separation.h"

namespace exitcast {
namespace {

// Adds the schools' effects, given each draw of the parameters. The data must be possible at `mode`.
Posterior withSchools(Likelihood& likelihood, const MatrixXd& parameters, const VectorXd& mode, Random& random,
                      const DrawOptions& options) {
  const Cohort& cohort = likelihood.data().cohort;
  const Model& model = likelihood.data().model;
  const Layout& layout = likelihood.data().layout;
  const Index size = layout.effects + 1;
  Posterior posterior{.model = model,
                      .scoreCentre = likelihood.data().scoreCentre,
                      .parameters = parameters,
                      .schoolEffects = random.balancedNormals(size * cohort.schools, options.draws)};
  if (!model.schoolEffects) posterior.schoolEffects.setZero();

  for (Index draw = 0; model.schoolEffects && draw < options.draws; ++draw) {
    auto point = posterior.parameters.col(draw);
    std::vector<SchoolPosterior> schools = likelihood.schoolPosteriors(point);
    // The normal approximation can reach parameters under which the data are impossible.
    for (int retreat = 0; schools.empty() && retreat < 20; ++retreat) {
      point = (point + mode) / 2;
      schools = likelihood.schoolPosteriors(point);
    }
    require(!schools.empty(), "the data must be possible at the mode");
    for (Index school = 0; school < cohort.schools; ++school) {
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
  const Normal normal = tamedNormal(likelihood.data().layout, mode, covariance);
  Random random(options.seed);
  MatrixXd parameters = normal.factor * random.balancedNormals(normal.size(), options.draws);
  parameters.colwise() += mode;
  keepOffTheCliff(likelihood.data(), mode, parameters);
  return withSchools(likelihood, parameters, mode, random, options);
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
  return withSchools(likelihood, kept, mean, random, options);
}

}  // namespace exitcast
