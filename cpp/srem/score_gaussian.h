#pragma once

#include "srem/parameters.h"
#include "srem/score_patterns.h"

namespace exitcast {

// Sums over a pattern's students of the log-likelihood's derivatives. The key is below.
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

// The closed-form part of the likelihood for one pattern of scores.
//
// Z is the design of a student's effects, T their covariance, R the residuals', V = Z T Z' + R, and
// g = T link. For residuals r and school effects b, the latent part of the hazard is normal with mean
// latentWeights' r + schoolDirection' b and variance latentVariance.
template <class Scalar>
struct ScoreGaussian {
  Matrix<Scalar> design;       // Z
  Matrix<Scalar> precision;    // the inverse of V
  Matrix<Scalar> gain;         // V^-1 Z
  Matrix<Scalar> information;  // A = Z' V^-1 Z
  Scalar logNormaliser;
  Vector<Scalar> latentWeights;    // V^-1 Z g
  Vector<Scalar> schoolDirection;  // (-A g, 1)
  Scalar latentVariance;           // link' g - g' A g

  ScoreGaussian(const ScorePattern& pattern, const Parameters<Scalar>& parameters);

  // Adds this pattern's share to the gradient of the link and of the residual and student factors.
  void pullBack(const ScorePattern& pattern, const Parameters<Scalar>& parameters,
                const ScoreGaussianGradient<Scalar>& sums, Parameters<Scalar>& gradient) const;
};

}  // namespace exitcast
