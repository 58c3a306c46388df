#include "srem/likelihood/likelihood.h"

#include "numerics/differentiate.h"
#include "srem/likelihood/school_likelihood.h"

namespace exitcast {
namespace {

// Within a hundredth of a posterior SD of the mode, for each effect.
template <class School>
bool isNearMode(const School& school, const typename School::Effects& step) {
  return (step.array().square() < 1e-4 * school.standardisedCovariance().diagonal().array()).all();
}

// Damped Newton on a concave function. Leaves `school` at the mode and returns true, or gives up.
template <class School>
bool maximiseSchool(School& school, typename School::Effects& z, Precision precision) {
  school.moveTo(z);
  for (int iteration = 0; iteration < 60 && std::isfinite(school.logJoint()); ++iteration) {
    typename School::Effects step = school.newtonStep();
    const double length = step.norm();
    if (!std::isfinite(length)) return false;
    // After a step, what is left shrinks far faster than the parameters' own change, and can be let go.
    if (length < (iteration == 0 ? 1e-10 : 1e-6)) return true;
    if (precision == Precision::kForDraws && iteration > 0 && isNearMode(school, step)) return true;
    const typename School::Effects correction = school.chebyshevCorrection(step);
    if (correction.norm() < 0.3 * length) step += correction;
    // So near the mode, the quadrature's error could hide the gain.
    const double floor = length < 1e-2 ? -kInfinity : school.logJoint();
    school.moveTo(z + step);
    for (int halving = 0; halving < 12 && (std::isnan(school.logJoint()) || school.logJoint() < floor); ++halving) {
      step /= 2;
      school.moveTo(z + step);
    }
    z += step;
  }
  return false;
}

// The log of the school's integral along one line through its mode, over what Laplace's approximation makes of it.
template <class School>
double logRatioToLaplace(School& school, const typename School::Effects& mode) {
  const typename School::Effects direction = school.hazardDirection();
  const typename School::Effects spread = school.standardisedCovariance().lazyProduct(direction);
  const double sd = std::sqrt(direction.dot(spread));
  if (!(sd > 0)) return 0;
  // The trapezoid rule, in steps of one SD, which is exact to 1e-8 for a normal density.
  constexpr double kNegligible = 1e-3;
  const double peak = school.logJoint();
  double sum = 1;
  for (const double sign : {-1.0, 1.0}) {
    double height = 1;
    for (int steps = 1; height > kNegligible && steps < 40; ++steps) {
      school.moveTo(mode + (sign * steps / sd) * spread);
      height = std::isnan(school.logJoint()) ? 0 : std::exp(school.logJoint() - peak);
      sum += height;
    }
  }
  return std::log(sum) - 0.5 * kLogTwoPi;
}

}  // namespace

Likelihood::Likelihood(const Cohort& cohort, const Model& model, Precision precision)
    : data_(cohort, model),
      modes_(MatrixXd::Zero(data_.layout.effects + 1, std::ssize(data_.schools))),
      integrals_(model.link, precision, data_.kinds),
      precision_(precision) {}

template <int Size>
double Likelihood::findModesOfSize(const VectorXd& point, const Outputs& outputs) {
  const auto& [gradient, posteriors, correction] = outputs;
  SharedTerms<double> shared(data_, point);

  SchoolLikelihood<double, Size> school(data_, shared, integrals_);
  const MatrixXd& factor = shared.parameters.schoolFactor;
  double total = 0;
  for (Index k = 0; k < modes_.cols(); k += stride_) {
    school.load(k);
    Eigen::Matrix<double, Size, 1> z = modes_.col(k);
    if (!maximiseSchool(school, z, precision_)) {
      // The remembered mode may come from an extreme trial point.
      z.setZero();
      if (!maximiseSchool(school, z, precision_)) return -kInfinity;
    }
    modes_.col(k) = z;
    total += school.logLikelihood();
    if (gradient != nullptr) school.addGradient();
    if (posteriors != nullptr) {
      posteriors->push_back({.mean = factor.lazyProduct(modes_.col(k)),
                             .factor = factor.lazyProduct(choleskyFactor(school.standardisedCovariance()))});
    }
    if (correction != nullptr) *correction += logRatioToLaplace(school, z);
  }
  if (gradient != nullptr) *gradient = static_cast<double>(stride_) * shared.gradient(point);
  return static_cast<double>(stride_) * total;
}

double Likelihood::findModes(const VectorXd& point, const Outputs& outputs) {
  return modes_.rows() == kUsualSchoolEffects ? findModesOfSize<kUsualSchoolEffects>(point, outputs)
                                              : findModesOfSize<Eigen::Dynamic>(point, outputs);
}

double Likelihood::schoolCorrection(const VectorXd& point) {
  // The scores' part is exactly normal.
  if (!data_.model.hazard || !data_.model.schoolEffects) return 0;
  double correction = 0;
  return std::isfinite(findModes(point, {.correction = &correction})) ? correction : -kInfinity;
}

double Likelihood::evaluate(const VectorXd& point, VectorXd& gradient) {
  gradient.setZero(point.size());
  return findModes(point, {.gradient = &gradient});
}

double Likelihood::findSchools(const VectorXd& point, std::vector<SchoolPosterior>& schools) {
  schools.clear();
  const double value = findModes(point, {.posteriors = &schools});
  if (!std::isfinite(value)) schools.clear();
  return value;
}

template <int Size>
MatrixXd Likelihood::hessianOfSchools(const VectorXd& point, Index begin, Index end) {
  SharedIntegrals<Dual> integrals(data_.model.link, Precision::kFull, data_.kinds, data_.students.size());
  return jacobian(point, [&](const Vector<Dual>& varied) {
    SharedTerms<Dual> shared(data_, varied);
    SchoolLikelihood<Dual, Size> school(data_, shared, integrals);
    for (Index k = begin; k < end; k += stride_) {
      school.load(k);
      Eigen::Matrix<Dual, Size, 1> z = modes_.col(k).cast<Dual>();
      school.moveTo(z);
      if (data_.model.schoolEffects) {
        // At the mode a Newton step is zero, and its derivative is the mode's.
        const auto step = school.newtonStep();
        for (Index i = 0; i < z.size(); ++i) z[i].tangent = step[i].tangent;
        school.moveTo(z);
      }
      school.addGradient();
    }
    return shared.gradient(varied);
  });
}

MatrixXd Likelihood::hessian(const VectorXd& point, const Progress& progress) {
  findModes(point, {});
  // Schools go in batches, to bound the memory that the linearised integrals take. Each batch multiplies out
  // the whole design, so one with many distinct rows gets larger batches.
  const Index batchStudents = std::max<Index>(10'000, data_.cohort.occasions.growth.distinct.rows() / 20);
  MatrixXd total = MatrixXd::Zero(point.size(), point.size());
  for (Index begin = 0, end = 0; begin < modes_.cols(); begin = end) {
    for (int students = 0; end < modes_.cols() && students < batchStudents; end += stride_) {
      for (const PackedData::Group& group : data_.schools[end]) students += group.end - group.begin;
    }
    total += modes_.rows() == kUsualSchoolEffects ? hessianOfSchools<kUsualSchoolEffects>(point, begin, end)
                                                  : hessianOfSchools<Eigen::Dynamic>(point, begin, end);
    progress(std::fmin(1, static_cast<double>(end) / static_cast<double>(modes_.cols())));
  }
  return (total + total.transpose()) * (0.5 * static_cast<double>(stride_));
}

}  // namespace exitcast
