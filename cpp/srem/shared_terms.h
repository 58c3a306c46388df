#pragma once

#include <vector>

#include "srem/arrangement.h"
#include "srem/score_gaussian.h"

namespace exitcast {

// What the schools share at one value of the parameters, and the derivatives that they add up.
template <class Scalar>
struct SharedTerms {
  Parameters<Scalar> parameters;
  StudentTerms<Scalar> terms;
  std::vector<ScoreGaussian<Scalar>> gaussians;
  // By distinct design row.
  Vector<Scalar> expectedScores;
  Vector<Scalar> offsets;

  std::vector<ScoreGaussianGradient<Scalar>> byGaussian;
  Vector<Scalar> byExpectedScore;
  Vector<Scalar> byOffset;
  Scalar byScoreTerm = 0;
  Matrix<Scalar> bySchoolFactor;

  SharedTerms(const Arrangement& data, const Vector<Scalar>& point)
      : parameters(data.layout.unpack(point)), terms(StudentTerms<Scalar>::of(parameters)) {
    const Occasions& occasions = data.cohort.occasions;
    gaussians.reserve(data.patterns.all().size());
    byGaussian.reserve(data.patterns.all().size());
    for (const ScorePattern& pattern : data.patterns.all()) {
      gaussians.emplace_back(pattern, terms);
      byGaussian.emplace_back(std::ssize(pattern), data.layout.effects);
    }
    expectedScores = occasions.growth.distinct.cast<Scalar>().lazyProduct(parameters.growth).transpose().reshaped();
    if (data.model.hazard) offsets = occasions.hazard.distinct.cast<Scalar>().lazyProduct(parameters.hazard);
    byExpectedScore.setZero(expectedScores.size());
    byOffset.setZero(offsets.size());
    bySchoolFactor.setZero(data.layout.effects + 1, data.layout.effects + 1);
  }

  [[nodiscard]] Scalar offsetOf(const Arrangement::Period& period) const {
    return offsets[period.designRow] + period.scoreTerm * parameters.scoreTerm;
  }

  // The gradient of the schools added so far.
  [[nodiscard]] Vector<Scalar> gradient(const Arrangement& data, const Vector<Scalar>& point) const {
    const Occasions& occasions = data.cohort.occasions;
    const Layout& layout = data.layout;
    Parameters<Scalar> by;
    const Matrix<Scalar> byCell = byExpectedScore.reshaped(layout.scores, occasions.growth.distinct.rows());
    by.growth = byCell.lazyProduct(occasions.growth.distinct.cast<Scalar>()).transpose();
    if (data.model.hazard) by.hazard = occasions.hazard.distinct.cast<Scalar>().transpose().lazyProduct(byOffset);
    by.scoreTerm = byScoreTerm;

    by.schoolFactor = bySchoolFactor;
    StudentTerms<Scalar> byTerms = StudentTerms<Scalar>::zero(layout);
    for (size_t pattern = 0; pattern < gaussians.size(); ++pattern) {
      gaussians[pattern].pullBack(data.patterns.all()[pattern], terms, byGaussian[pattern], byTerms);
    }
    by.link = byTerms.link;
    by.studentFactor = (byTerms.student + byTerms.student.transpose()).lazyProduct(parameters.studentFactor);
    by.residualFactor = (byTerms.residual + byTerms.residual.transpose()).lazyProduct(parameters.residualFactor);
    return layout.pullBack(point, by);
  }
};

}  // namespace exitcast
