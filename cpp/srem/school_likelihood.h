#pragma once

#include <functional>
#include <span>
#include <vector>

#include "numerics/positive_definite.h"
#include "srem/exit_integral.h"
#include "srem/shared_terms.h"

namespace exitcast {

// One school's likelihood: each student's effects are integrated out exactly, and the school's by Laplace.
// It is reused from school to school: `load`, then `moveTo` until the mode is reached, then read the results.
//
// The school's effects are b = L z, with L the school factor and z standard normal. F(z) is the log of the
// joint density, Q is minus the Hessian of the students' log-likelihood in b, and M = I + L' Q L.
template <class Scalar>
class SchoolLikelihood {
 public:
  using Integrate = std::function<void(int student, const ExitHistory<Scalar>&, Scalar* integral)>;

  SchoolLikelihood(const Arrangement& data, SharedTerms<Scalar>& shared, Integrate integrate)
      : data_(data), shared_(shared), integrate_(std::move(integrate)) {}

  void load(Index school);
  void moveTo(const Vector<Scalar>& z);

  [[nodiscard]] Scalar logJoint() const { return logJoint_; }
  [[nodiscard]] Vector<Scalar> newtonStep() const;

  // These hold at the mode.
  [[nodiscard]] Scalar logLikelihood() const { return logJoint_ - 0.5 * inverseM_.logDeterminant; }
  [[nodiscard]] const Matrix<Scalar>& standardisedCovariance() const { return inverseM_.matrix; }
  void addGradient();

 private:
  using Group = Arrangement::Group;
  using Student = Arrangement::Student;

  // What the Laplace step adds to the gradient. See addGradient.
  struct Correction {
    Matrix<Scalar> covariance;
    Vector<Scalar> shift;
  };

  void addGroupGradient(const Group& group, const Correction& correction);
  [[nodiscard]] Scalar* integralOf(int student);
  [[nodiscard]] Scalar* weightedResidualsOf(int student);

  const Arrangement& data_;
  SharedTerms<Scalar>& shared_;
  Integrate integrate_;

  // The scores' log-likelihood is scoreConstant_ + scoreSlope_' b - b' scoreCurvature_ b / 2.
  std::span<const Group> groups_;
  int firstStudent_ = 0;
  Scalar scoreConstant_ = 0;
  Vector<Scalar> scoreSlope_;
  Matrix<Scalar> scoreCurvature_;
  // These leave out the school's effects.
  std::vector<Scalar> weightedResiduals_;
  std::vector<Scalar> latentMeans_;
  std::vector<Scalar> offsets_;

  Vector<Scalar> z_;
  Vector<Scalar> effects_;
  Scalar logJoint_ = 0;
  Vector<Scalar> slope_;
  Matrix<Scalar> curvature_;
  Inverse<Scalar> inverseM_;
  std::vector<Scalar> integrals_;
  // Per group: the sum of the integrals' third derivatives.
  std::vector<Scalar> skews_;

  Vector<Scalar> residuals_;
  Vector<Scalar> residualSum_;
  Vector<Scalar> schoolPart_;
  Vector<Scalar> shiftPart_;
  Vector<Scalar> spreadDirection_;
};

}  // namespace exitcast
