#pragma once

#include <vector>

#include "srem/arrangement.h"
#include "srem/shared_integrals.h"

namespace exitcast {

// A school's effects given the parameters: normal, by Laplace's approximation.
struct SchoolPosterior {
  VectorXd mean;
  // Times its transpose, the covariance.
  MatrixXd factor;
};

// The log-likelihood with every random effect integrated out. It remembers each school's mode, which makes
// a nearby evaluation cheap and changes no result.
class Likelihood {
 public:
  // `cohort` must outlive this.
  Likelihood(const Cohort& cohort, const Model& model);

  [[nodiscard]] const Arrangement& data() const { return data_; }

  // Not finite where the parameters make the data impossible.
  double evaluate(const VectorXd& point, VectorXd& gradient);
  MatrixXd hessian(const VectorXd& point);
  // Empty where the parameters make the data impossible.
  std::vector<SchoolPosterior> schoolPosteriors(const VectorXd& point);

 private:
  // Either output may be null.
  double findModes(const VectorXd& point, VectorXd* gradient, std::vector<SchoolPosterior>* posteriors);
  template <int Size>
  double findModesOfSize(const VectorXd& point, VectorXd* gradient, std::vector<SchoolPosterior>* posteriors);
  template <int Size>
  MatrixXd hessianOfSchools(const VectorXd& point, Index begin, Index end);

  Arrangement data_;
  // Standardised, a column per school.
  MatrixXd modes_;
  TabulatedIntegrator integrator_;
};

}  // namespace exitcast
