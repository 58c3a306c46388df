#pragma once

#include "numerics/positive_definite.h"
#include "srem/model/parameters.h"
#include "srem/model/score_patterns.h"

namespace exitcast {

// The key for this file. Z is the design of a student's effects, T their covariance, R the residuals' (with
// the file's error variances added), V = Z T Z' + R, and g = T link.

// T, R and the link, or a gradient with respect to them.
template <class Scalar>
struct StudentTerms {
  Matrix<Scalar> student;
  Matrix<Scalar> residual;
  Vector<Scalar> link;

  static StudentTerms of(const Parameters<Scalar>& parameters) {
    return {timesTranspose(parameters.studentFactor), timesTranspose(parameters.residualFactor), parameters.link};
  }
  static StudentTerms zero(const Layout& layout) {
    return {Matrix<Scalar>::Zero(layout.effects, layout.effects), Matrix<Scalar>::Zero(layout.scores, layout.scores),
            Vector<Scalar>::Zero(layout.effects)};
  }
};

// Sums over a pattern's students of the log-likelihood's derivatives.
template <class Scalar>
struct ScoreGaussianGradient {
  Scalar students = 0;
  Matrix<Scalar> byCovariance;   // by V, through the residuals alone
  Matrix<Scalar> byInformation;  // by A, through the school's Laplace step alone
  Vector<Scalar> byLoading;      // by Z g, through the latent mean
  Vector<Scalar> bySchoolDirection;
  Scalar byLatentVariance = 0;

  ScoreGaussianGradient(Index observations, Index effects)
      : byCovariance(Matrix<Scalar>::Zero(observations, observations)),
        byInformation(Matrix<Scalar>::Zero(effects, effects)),
        byLoading(Vector<Scalar>::Zero(observations)),
        bySchoolDirection(Vector<Scalar>::Zero(effects + 1)) {}
};

// The closed-form part of the likelihood for one pattern of scores. For residuals r and school effects b, the
// latent part of the hazard is normal with mean latentWeights' r + schoolDirection' b and variance latentVariance.
template <class Scalar>
struct ScoreGaussian {
  Matrix<Scalar> precision;    // the inverse of V
  Matrix<Scalar> gain;         // V^-1 Z
  Matrix<Scalar> information;  // A = Z' V^-1 Z
  Scalar logNormaliser;
  Vector<Scalar> latentWeights;    // V^-1 Z g
  Vector<Scalar> schoolDirection;  // (-A g, 1)
  Scalar latentVariance;           // link' g - g' A g

  ScoreGaussian(const ScorePattern& pattern, const StudentTerms<Scalar>& terms);

  // Adds this pattern's share to `gradient`, whose matrices are left unsymmetrised.
  void pullBack(const ScorePattern& pattern, const StudentTerms<Scalar>& terms,
                const ScoreGaussianGradient<Scalar>& sums, StudentTerms<Scalar>& gradient) const;
};

}  // namespace exitcast
