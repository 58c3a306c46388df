#include "srem/likelihood/outer_product.h"

#include "numerics/differentiate.h"
#include "srem/likelihood/shared_terms.h"

namespace exitcast {
namespace {

// A student's gradient is taken in the coefficients and in every entry of the residual and student
// covariances. These are those quantities, in that order.
template <class Scalar>
Vector<Scalar> studentLevel(const Layout& layout, const Vector<Scalar>& point) {
  const StudentTerms<Scalar> terms = StudentTerms<Scalar>::of(layout.unpack(point));
  Vector<Scalar> result(layout.coefficients() + terms.residual.size() + terms.student.size());
  result << point.head(layout.coefficients()), terms.residual.reshaped(), terms.student.reshaped();
  return result;
}

// One student's gradient given the school's effects: in the student-level quantities, and then in those effects.
// `shortfall` gathers how far the outer product falls short of the curvature in the hazard's coefficients.
void studentGradient(const PackedData& data, SharedTerms<double>& shared, int pattern, int student,
                     const VectorXd& school, Eigen::Ref<VectorXd> gradient, MatrixXd& shortfall) {
  const Layout& layout = data.layout;
  const Occasions& occasions = data.cohort.occasions;
  const ScoreGaussian<double>& gaussian = shared.termsOf(pattern).gaussian;
  const PackedData::Student& own = data.students[student];
  const PackedData::Score* scores = data.scores.data() + own.firstScore;
  const PackedData::Period* periods = data.periods.data() + own.firstPeriod;

  VectorXd residuals(gaussian.precision.rows());
  for (Index i = 0; i < residuals.size(); ++i) residuals[i] = scores[i].value - shared.expectedScores[scores[i].cell];
  const VectorXd weighted = gaussian.precision * residuals - gaussian.gain * school.head(layout.effects);
  std::vector<double> offsets(own.periods);
  for (int i = 0; i < own.periods; ++i) offsets[i] = shared.offsetOf(periods[i]);
  std::vector<double> h(integralSize(own.periods));
  ExitIntegrator<double>(data.model.link)
      .integrate({.offsets = offsets,
                  .endsInExit = own.endsInExit,
                  .mean = gaussian.latentWeights.dot(residuals) + gaussian.schoolDirection.dot(school),
                  .variance = gaussian.latentVariance},
                 h.data());

  gradient.setZero();
  const VectorXd byExpected = weighted - h[1] * gaussian.latentWeights;
  const Index columns = occasions.growth.columns();
  for (Index i = 0; i < residuals.size(); ++i) {
    gradient.segment(scores[i].cell % layout.scores * columns, columns) +=
        byExpected[i] * occasions.growth.distinct.row(scores[i].cell / layout.scores);
  }
  VectorXd terms(shortfall.rows());
  for (int i = 0; i < own.periods; ++i) {
    const double* byOffset = &h[integralSize(i)];
    terms << occasions.hazard.distinct.row(periods[i].designRow).transpose(),
        VectorXd::Constant(layout.scoreTerm.size, periods[i].scoreTerm);
    gradient.segment(layout.hazard.start, terms.size()) += byOffset[0] * terms;
    shortfall -= ((byOffset[1] + byOffset[0] * h[1]) * terms).lazyProduct(terms.transpose());
  }
  ScoreGaussianGradient<double> sums(residuals.size(), layout.effects);
  sums.students = 1;
  sums.byCovariance = weighted.lazyProduct((byExpected - 0.5 * weighted).transpose());
  sums.byLoading = h[1] * weighted;
  sums.byLatentVariance = 0.5 * (h[2] + h[1] * h[1]);
  StudentTerms<double> by = StudentTerms<double>::zero(layout);
  gaussian.pullBack(data.patterns[pattern], shared.terms, sums, by);

  VectorXd bySchool = h[1] * gaussian.schoolDirection;
  bySchool.head(layout.effects) +=
      gaussian.gain.transpose() * residuals - gaussian.information * school.head(layout.effects);
  gradient.segment(layout.link.start, layout.link.size) = by.link.head(layout.link.size);
  gradient.tail(gradient.size() - layout.coefficients()) << by.residual.reshaped(), by.student.reshaped(), bySchool;
}

}  // namespace

bool suitsOuterProduct(const PackedData& data) {
  constexpr Index kStudentsPerParameter = 8;
  return data.layout.scores > 1 && data.cohort.students() >= kStudentsPerParameter * data.layout.size();
}

MatrixXd outerProductInformation(Likelihood& likelihood, const VectorXd& point, const Progress& progress) {
  constexpr Index kBatch = 128;
  const PackedData& data = likelihood.data();
  const Layout& layout = data.layout;
  std::vector<SchoolPosterior> schools;
  likelihood.findSchools(point, schools);
  SharedTerms<double> shared(data, point);
  const MatrixXd& factor = shared.parameters.schoolFactor;
  const Index effects = factor.rows();
  const MatrixXd toStudentLevel = jacobian(point, [&](const Vector<Dual>& at) { return studentLevel(layout, at); });
  const MatrixXd toSchoolCovariance = jacobian(point, [&](const Vector<Dual>& at) -> Vector<Dual> {
    return timesTranspose(layout.unpack(at).schoolFactor).reshaped();
  });
  const Index own = toStudentLevel.rows();
  // A covariance's entries come twice. The products, which are the main cost, are taken with that removed.
  const Index kept = layout.school.start;
  const MatrixXd covarianceMap = toStudentLevel
                                     .block(layout.coefficients(), layout.coefficients(), own - layout.coefficients(),
                                            kept - layout.coefficients())
                                     .transpose();

  MatrixXd information = MatrixXd::Zero(point.size(), point.size());
  MatrixXd schoolInformation = MatrixXd::Zero(effects * effects, effects * effects);
  const Index hazardTerms = layout.hazard.size + layout.scoreTerm.size;
  MatrixXd shortfall = MatrixXd::Zero(hazardTerms, hazardTerms);
  MatrixXd batch(own + effects, kBatch);
  MatrixXd mapped(kept + effects, kBatch);
  for (size_t k = 0; k < schools.size(); ++k) {
    MatrixXd products = MatrixXd::Zero(kept + effects, kept + effects);
    Index filled = 0;
    const auto flush = [&] {
      mapped.resize(kept + effects, filled);
      mapped << batch.topLeftCorner(layout.coefficients(), filled),
          covarianceMap * batch.block(layout.coefficients(), 0, covarianceMap.cols(), filled),
          batch.bottomLeftCorner(effects, filled);
      products.noalias() += mapped * mapped.transpose();
      filled = 0;
    };
    for (const PackedData::Group& group : data.schools[k * likelihood.stride()]) {
      shared.dropRarePatterns();
      for (int student = group.begin; student < group.end; ++student) {
        studentGradient(data, shared, group.pattern, student, schools[k].mean, batch.col(filled++), shortfall);
        if (filled == kBatch) flush();
      }
    }
    flush();
    progress(static_cast<double>(k + 1) / static_cast<double>(schools.size()));

    const MatrixXd q = products.bottomRightCorner(effects, effects);
    const MatrixXd m = MatrixXd::Identity(effects, effects) + factor.transpose() * q * factor;
    const MatrixXd covariance = factor * invertPositiveDefinite(m).matrix * factor.transpose();
    const MatrixXd cross = products.topRightCorner(kept, effects);
    information.topLeftCorner(kept, kept) +=
        products.topLeftCorner(kept, kept) - cross * covariance * cross.transpose();
    // The school's data are like one observation of its effects, with this precision.
    const MatrixXd precision = q - q * covariance * q;
    for (Index i = 0; i < effects; ++i) {
      for (Index j = 0; j < effects; ++j) {
        schoolInformation.block(i * effects, j * effects, effects, effects) += 0.5 * precision(i, j) * precision;
      }
    }
  }
  // The shortfall averages zero, except where an outcome never happens: there the gradients all but vanish.
  if (hazardTerms > 0) {
    information.block(layout.hazard.start, layout.hazard.start, hazardTerms, hazardTerms) +=
        timesTranspose(principalAxes(shortfall));
  }
  information += toSchoolCovariance.transpose() * schoolInformation * toSchoolCovariance;
  return information * static_cast<double>(likelihood.stride());
}

}  // namespace exitcast
