#pragma once

#include <vector>

#include "numerics/progress.h"
#include "srem/likelihood/packed_data.h"
#include "srem/likelihood/shared_integrals.h"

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
  Likelihood(const Cohort& cohort, const Model& model, Precision precision = Precision::kFull);

  [[nodiscard]] const PackedData& data() const { return data_; }

  // From now on one school in `stride` stands for them all.
  void thinSchools(Index stride) { stride_ = stride; }
  [[nodiscard]] Index stride() const { return stride_; }

  // Not finite where the parameters make the data impossible.
  double evaluate(const VectorXd& point, VectorXd& gradient);
  MatrixXd hessian(const VectorXd& point, const Progress& progress = ignoreProgress);
  // Returns what `evaluate` does. `schools` is left empty where that is not finite.
  double findSchools(const VectorXd& point, std::vector<SchoolPosterior>& schools);
  // What to add to `evaluate` to undo most of the error of Laplace's approximation over schools. That error shows
  // where a rule separates exits: the likelihood is then flat at a school's mode, and falls away only further out.
  double schoolCorrection(const VectorXd& point);

 private:
  // Null for what is not wanted.
  struct Outputs {
    VectorXd* gradient = nullptr;
    std::vector<SchoolPosterior>* posteriors = nullptr;
    double* correction = nullptr;
  };

  double findModes(const VectorXd& point, const Outputs& outputs);
  template <int Size>
  double findModesOfSize(const VectorXd& point, const Outputs& outputs);
  template <int Size>
  MatrixXd hessianOfSchools(const VectorXd& point, Index begin, Index end);

  PackedData data_;
  // Standardised, a column per school.
  MatrixXd modes_;
  SharedIntegrals<double> integrals_;
  Precision precision_;
  Index stride_ = 1;
};

}  // namespace exitcast
