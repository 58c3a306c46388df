#include "srem/posterior.h"

#include <algorithm>

#include "numerics/positive_definite.h"
#include "numerics/random.h"
#include "srem/likelihood.h"
#include "srem/separation.h"

namespace exitcast {
namespace {

// An SD near zero, or a correlation near one, is flat on the unconstrained scale, and a normal draw would
// throw it far to the other side. Its spread is capped.
MatrixXd tamedFactor(const Layout& layout, const MatrixXd& covariance) {
  constexpr double kWidest = 1;
  MatrixXd factor = choleskyFactor(covariance);
  for (Index at = layout.coefficients(); at < layout.size(); ++at) {
    factor.row(at) *= std::min(1.0, kWidest / std::sqrt(covariance(at, at)));
  }
  return factor;
}

}  // namespace

Posterior drawPosterior(const Cohort& cohort, const Model& model, const VectorXd& mode, const MatrixXd& covariance,
                        const DrawOptions& options) {
  Likelihood likelihood(cohort, model);
  const Layout& layout = likelihood.data().layout;
  require(mode.size() == layout.size() && covariance.rows() == layout.size(), "the fit must match the model");
  const Index size = layout.effects + 1;
  Random random(options.seed);
  Posterior posterior{
      .model = model,
      .scoreCentre = likelihood.data().scoreCentre,

      .parameters = tamedFactor(layout, covariance) * random.balancedNormals(layout.size(), options.draws),
      .schoolEffects = random.balancedNormals(size * cohort.schools, options.draws)};
  posterior.parameters.colwise() += mode;
  keepOffTheCliff(likelihood.data(), mode, posterior.parameters);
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

}  // namespace exitcast
