#pragma once

#include <array>
#include <vector>

#include "srem/likelihood/shared_integrals.h"
#include "srem/likelihood/shared_terms.h"

namespace exitcast {

// A school's intercept, slope and frailty: the common case, which gets code of a fixed size.
inline constexpr int kUsualSchoolEffects = 3;

// One school's likelihood: each student's effects are integrated out exactly, and the school's by Laplace.
// It is reused from school to school: `load`, then `moveTo` until the mode is reached, then read the results.
//
// The school's effects are b = L z, with L the school factor and z standard normal. F(z) is the log of the
// joint density, Q is minus the Hessian of the students' log-likelihood in b, and M = I + L' Q L.
template <class Scalar, int Size>
class SchoolLikelihood {
 public:
  using Effects = Eigen::Matrix<Scalar, Size, 1>;
  using Square = Eigen::Matrix<Scalar, Size, Size>;

  SchoolLikelihood(const PackedData& data, SharedTerms<Scalar>& shared, SharedIntegrals<Scalar>& integrator)
      : data_(data), shared_(shared), integrator_(integrator), factor_(shared.parameters.schoolFactor) {
    integrator.clearCache();
  }

  void load(Index school);
  void moveTo(const Effects& z);

  [[nodiscard]] Scalar logJoint() const { return logJoint_; }
  [[nodiscard]] Effects newtonStep() const;
  // Chebyshev's correction to a Newton step, from the third derivatives. It saves about one step in three.
  [[nodiscard]] Effects chebyshevCorrection(const Effects& step) const;

  // These hold at the mode.
  [[nodiscard]] Scalar logLikelihood() const { return logJoint_ - 0.5 * logDeterminantM_; }
  [[nodiscard]] const Square& standardisedCovariance() const { return inverseM_; }
  void addGradient();
  // The slope in z of the students' summed latent means: the direction in which F is least like a parabola.
  [[nodiscard]] Effects hazardDirection() const {
    Effects sum = Effects::Zero(size());
    for (const Group& group : groups_) sum += Scalar(group.end - group.begin) * directionOf(group);
    return factor_.transpose().lazyProduct(sum);
  }

 private:
  struct Group : PackedData::Group {
    PatternTerms<Scalar>* terms = nullptr;
    // The school's part of the latent mean when the integrals were last taken, and its change since.
    Scalar anchor = kMissing;
    Scalar drift = 0;
    // The summed integrals, as a polynomial in the drift, and its value and first three derivatives there.
    std::array<Scalar, kMeanDerivatives> series{};
    std::array<Scalar, 4> sums{};
  };
  using Student = PackedData::Student;

  // What the Laplace step adds to the gradient. See addGradient.
  struct Correction {
    Square covariance;
    Effects shift;
  };

  void integrate(Group& group);
  [[nodiscard]] ExitHistory<Scalar> historyOf(int student, const Group& group) const;
  void addGroupGradient(const Group& group, const Correction& correction);
  [[nodiscard]] Scalar* integralOf(int student);
  [[nodiscard]] Scalar* weightedResidualsOf(int student);
  [[nodiscard]] Index size() const { return factor_.rows(); }
  [[nodiscard]] Eigen::Map<const Effects> directionOf(const Group& group) const {
    return {group.terms->gaussian.schoolDirection.data(), size()};
  }

  const PackedData& data_;
  SharedTerms<Scalar>& shared_;
  SharedIntegrals<Scalar>& integrator_;
  Square factor_;

  // The scores' log-likelihood is scoreConstant_ + scoreSlope_' b - b' scoreCurvature_ b / 2.
  std::vector<Group> groups_;
  int firstStudent_ = 0;
  Scalar scoreConstant_ = 0;
  Effects scoreSlope_;
  Square scoreCurvature_;
  // These leave out the school's effects.
  std::vector<Scalar> weightedResiduals_;
  std::vector<Scalar> latentMeans_;
  std::vector<Scalar> offsets_;

  Effects z_;
  Effects effects_;
  Scalar logJoint_ = 0;
  Effects slope_;
  Square curvature_;
  Square inverseM_;
  Scalar logDeterminantM_ = 0;
  std::vector<Scalar> integrals_;

  // Room for three numbers per score of a pattern.
  std::vector<Scalar> scratch_;
};

}  // namespace exitcast
