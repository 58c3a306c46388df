#include "srem/likelihood.h"

#include "numerics/differentiate.h"
#include "srem/school_likelihood.h"

namespace exitcast {
namespace {

// Damped Newton on a concave function. Leaves `school` at the mode and returns true, or gives up.
bool climb(SchoolLikelihood<double>& school, VectorXd& z) {
  constexpr double kTolerance = 1e-8;
  school.moveTo(z);
  for (int iteration = 0; iteration < 60 && std::isfinite(school.logJoint()); ++iteration) {
    VectorXd step = school.newtonStep();
    if (!step.allFinite()) return false;
    if (step.norm() < kTolerance) return true;
    // So near the mode, the quadrature's error could hide the gain.
    const double floor = step.norm() < 1e-3 ? -kInfinity : school.logJoint();
    school.moveTo(z + step);
    for (int halving = 0; halving < 12 && !(school.logJoint() >= floor); ++halving) {
      step /= 2;
      school.moveTo(z + step);
    }
    z += step;
  }
  return false;
}

}  // namespace

Likelihood::Likelihood(const Cohort& cohort, const Model& model)
    : data_(cohort, model), modes_(MatrixXd::Zero(data_.layout.effects + 1, cohort.schools)) {}

template <class Visit>
double Likelihood::visitModes(const VectorXd& point, VectorXd* gradient, const Visit& visit) {
  SharedTerms<double> shared(data_, point);
  ExitIntegrator<double> integrator(data_.model.link);
  SchoolLikelihood<double> school(data_, shared,
                                  [&](int /*student*/, const ExitHistory<double>& history, double* integral) {
                                    integrator.integrate(history, integral);
                                  });
  double total = 0;
  for (Index k = 0; k < modes_.cols(); ++k) {
    school.load(k);
    VectorXd z = modes_.col(k);
    if (!climb(school, z)) {
      // The remembered mode may come from a wild trial point.
      z.setZero();
      if (!climb(school, z)) return -kInfinity;
    }
    modes_.col(k) = z;
    total += school.logLikelihood();
    if (gradient != nullptr) school.addGradient();
    visit(school, shared.parameters.schoolFactor, z);
  }
  if (gradient != nullptr) *gradient = shared.gradient(data_, point);
  return total;
}

double Likelihood::evaluate(const VectorXd& point, VectorXd& gradient) {
  gradient.setZero(point.size());
  return visitModes(point, &gradient, [](const auto&...) {});
}

std::vector<SchoolPosterior> Likelihood::schoolPosteriors(const VectorXd& point) {
  std::vector<SchoolPosterior> result;
  const double total = visitModes(point, nullptr, [&](const auto& school, const MatrixXd& factor, const VectorXd& z) {
    result.push_back({.mean = factor * z, .factor = factor * choleskyFactor(school.standardisedCovariance())});
  });
  if (!std::isfinite(total)) result.clear();
  return result;
}

MatrixXd Likelihood::hessianOfSchools(const VectorXd& point, Index begin, Index end) {
  LinearisedIntegrator integrator(data_.model.link, data_.students.size());
  return jacobian(point, [&](const Vector<Dual>& varied) {
    SharedTerms<Dual> shared(data_, varied);
    SchoolLikelihood<Dual> school(data_, shared, [&](int student, const ExitHistory<Dual>& history, Dual* integral) {
      integrator.integrate(student, history, integral);
    });
    for (Index k = begin; k < end; ++k) {
      school.load(k);
      Vector<Dual> z = modes_.col(k).cast<Dual>();
      school.moveTo(z);
      if (data_.model.schoolEffects) {
        // At the mode a Newton step is zero, and its derivative is the mode's.
        const Vector<Dual> step = school.newtonStep();
        for (Index i = 0; i < z.size(); ++i) z[i].tangent = step[i].tangent;
        school.moveTo(z);
      }
      school.addGradient();
    }
    return shared.gradient(data_, varied);
  });
}

MatrixXd Likelihood::hessian(const VectorXd& point) {
  visitModes(point, nullptr, [](const auto&...) {});
  // Schools go in batches, to bound the memory that the linearised integrals take.
  constexpr int kBatchStudents = 20'000;
  MatrixXd total = MatrixXd::Zero(point.size(), point.size());
  for (Index begin = 0, end = 0; begin < modes_.cols(); begin = end) {
    for (int students = 0; end < modes_.cols() && students < kBatchStudents; ++end) {
      for (const Arrangement::Group& group : data_.schools[end]) students += group.end - group.begin;
    }
    total += hessianOfSchools(point, begin, end);
  }
  return (total + total.transpose()) / 2;
}

}  // namespace exitcast
