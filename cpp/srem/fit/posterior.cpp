#include "srem/fit/posterior.h"

#include "numerics/random.h"
#include "srem/fit/normal_approximation.h"
#include "srem/fit/separation.h"
#include "srem/likelihood/likelihood.h"

namespace exitcast {
namespace {

MatrixXd drawNormals(const Normal& normal, Index draws, Random& random) {
  return (normal.factor * random.balancedNormals(normal.size(), draws)).colwise() + normal.mean;
}

// Adds the schools' effects, given each draw of the parameters.
Posterior withSchools(Likelihood& likelihood, const MatrixXd& parameters, Random& random, const DrawOptions& options) {
  const Cohort& cohort = likelihood.data().cohort;
  const Model& model = likelihood.data().model;
  const Index size = likelihood.data().layout.effects + 1;
  Posterior posterior{.model = model,
                      .scoreCentre = likelihood.data().scoreCentre,
                      .parameters = parameters,
                      .schoolEffects = random.balancedNormals(size * cohort.schools, options.draws)};
  if (!model.schoolEffects) posterior.schoolEffects.setZero();
  std::vector<SchoolPosterior> schools;
  for (Index draw = 0; model.schoolEffects && draw < options.draws; ++draw) {
    likelihood.findSchools(parameters.col(draw), schools);
    requireNumerically(!schools.empty(), "the data must be possible under each draw");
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
  Random random(options.seed);
  MatrixXd parameters =
      drawNormals(varianceCappedNormal(likelihood.data().layout, mode, covariance), options.draws, random);
  const int shrunk = shrinkUnderSeparation(likelihood.data(), mode, parameters);
  Posterior posterior = withSchools(likelihood, parameters, random, options);
  posterior.shrunkDraws = shrunk;
  return posterior;
}

MatrixXd drawParameters(const Cohort& cohort, const Model& model, const VectorXd& mode, const MatrixXd& covariance,
                        const DrawOptions& options, int batches) {
  require(options.draws * static_cast<std::int64_t>(batches) <= 1'000'000, "there are too many draws");
  const PackedData data(cohort, model);
  const Normal normal = varianceCappedNormal(data.layout, mode, covariance);
  Random random(options.seed);
  MatrixXd parameters(normal.size(), options.draws * batches);
  for (int batch = 0; batch < batches; ++batch)
    parameters.middleCols(batch * options.draws, options.draws) = drawNormals(normal, options.draws, random);
  shrinkUnderSeparation(data, mode, parameters);
  return parameters;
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
  return withSchools(likelihood, kept, random, options);
}

}  // namespace exitcast
