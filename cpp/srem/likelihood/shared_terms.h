#pragma once

#include <memory>
#include <vector>

#include "srem/likelihood/packed_data.h"
#include "srem/model/score_gaussian.h"

namespace exitcast {

template <class Scalar>
struct PatternTerms {
  ScoreGaussian<Scalar> gaussian;
  ScoreGaussianGradient<Scalar> by;
};

// What the schools share at one value of the parameters, and the derivatives that they add up.
template <class Scalar>
class SharedTerms {
 public:
  Parameters<Scalar> parameters;
  StudentTerms<Scalar> terms;

  // By distinct design row.
  Vector<Scalar> expectedScores;
  Vector<Scalar> offsets;

  Vector<Scalar> byExpectedScore;
  Vector<Scalar> byOffset;
  Scalar byScoreTerm = 0;
  Matrix<Scalar> bySchoolFactor;

  SharedTerms(const PackedData& data, const Vector<Scalar>& point)
      : parameters(data.layout.unpack(point)),
        terms(StudentTerms<Scalar>::of(parameters)),
        data_(data),
        patterns_(data.patterns.size()),
        byTerms_(StudentTerms<Scalar>::zero(data.layout)) {
    const Occasions& occasions = data.cohort.occasions;
    expectedScores = occasions.growth.distinct.cast<Scalar>().lazyProduct(parameters.growth).transpose().reshaped();
    if (data.model.hazard) offsets = occasions.hazard.distinct.cast<Scalar>().lazyProduct(parameters.hazard);
    byExpectedScore.setZero(expectedScores.size());
    byOffset.setZero(offsets.size());
    bySchoolFactor.setZero(data.layout.effects + 1, data.layout.effects + 1);
  }

  [[nodiscard]] Scalar offsetOf(const PackedData::Period& period) const {
    return offsets[period.designRow] + period.scoreTerm * parameters.scoreTerm;
  }

  // Valid until `dropRarePatterns`.
  PatternTerms<Scalar>& termsOf(int pattern) {
    if (!patterns_[pattern]) {
      const ScorePattern& scores = data_.patterns[pattern];
      patterns_[pattern] = std::make_unique<PatternTerms<Scalar>>(
          ScoreGaussian<Scalar>(scores, terms),
          ScoreGaussianGradient<Scalar>(std::ssize(scores), data_.layout.effects));
      if (pattern >= kKeptPatterns) rare_.push_back(pattern);
    }
    return *patterns_[pattern];
  }

  // With standard errors in the file nearly every student has a pattern of their own, which takes about 5 kB.
  void dropRarePatterns() {
    for (const int pattern : rare_) drop(pattern);
    rare_.clear();
  }

  // The gradient of the schools that were added.
  Vector<Scalar> gradient(const Vector<Scalar>& point) {
    const Occasions& occasions = data_.cohort.occasions;
    const Layout& layout = data_.layout;
    Parameters<Scalar> by;
    const Matrix<Scalar> byCell = byExpectedScore.reshaped(layout.scores, occasions.growth.distinct.rows());
    by.growth = byCell.lazyProduct(occasions.growth.distinct.cast<Scalar>()).transpose();
    if (data_.model.hazard) by.hazard = occasions.hazard.distinct.cast<Scalar>().transpose().lazyProduct(byOffset);
    by.scoreTerm = byScoreTerm;

    by.schoolFactor = bySchoolFactor;
    for (int pattern = 0; pattern < data_.patterns.size(); ++pattern) drop(pattern);
    by.link = byTerms_.link;
    by.studentFactor = (byTerms_.student + byTerms_.student.transpose()).lazyProduct(parameters.studentFactor);
    by.residualFactor = (byTerms_.residual + byTerms_.residual.transpose()).lazyProduct(parameters.residualFactor);
    return layout.pullBack(point, by);
  }

 private:
  // Patterns are numbered as they are met, so the common ones come early.
  static constexpr int kKeptPatterns = 1000;

  void drop(int pattern) {
    const std::unique_ptr<PatternTerms<Scalar>> dropped = std::move(patterns_[pattern]);
    if (dropped && dropped->by.students > 0)
      dropped->gaussian.pullBack(data_.patterns[pattern], terms, dropped->by, byTerms_);
  }

  const PackedData& data_;
  std::vector<std::unique_ptr<PatternTerms<Scalar>>> patterns_;
  std::vector<int> rare_;
  StudentTerms<Scalar> byTerms_;
};

}  // namespace exitcast
