#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "numerics/covariance.h"
#include "srem/model/cohort.h"
#include "srem/model/model.h"

namespace exitcast {

// The model's parameters, or a gradient with respect to them. A student's effects are an intercept per score,
// then a slope per score; a school has the same, and then its frailty. What the model leaves out is zero.
template <class Scalar>
struct Parameters {
  Matrix<Scalar> growth;  // a column per score
  Vector<Scalar> hazard;
  Scalar scoreTerm = 0;
  Vector<Scalar> link;
  // Lower Cholesky factors of covariances.
  Matrix<Scalar> residualFactor;
  Matrix<Scalar> studentFactor;
  Matrix<Scalar> schoolFactor;
};

struct Segment {
  Index start = 0;
  Index size = 0;

  [[nodiscard]] Index end() const { return start + size; }
};

struct CovarianceSegments {
  Segment logSds;
  // Row by row, below the diagonal.
  Segment atanhPartialCorrelations;
};

// The unconstrained vector's runs by name, so that nothing outside the engine needs to know their order.
struct ParameterBlocks {
  // One per score.
  std::vector<Segment> growth;
  Segment hazard;
  Segment scoreTerm;
  Segment link;
  CovarianceSegments residual;
  CovarianceSegments student;
  CovarianceSegments school;
  CovarianceSegments frailty;
};

// Where each parameter sits in the unconstrained vector that is optimised.
struct Layout {
  Index scores;
  Index effects;
  Segment growth;
  Segment hazard;
  Segment scoreTerm;
  Segment link;
  CovarianceBlock residual;
  CovarianceBlock student;
  CovarianceBlock school;
  CovarianceBlock frailty;

  Layout(const Cohort& cohort, const Model& model)
      : Layout(model, cohort.scores.cols(), cohort.occasions.growth.columns(), cohort.occasions.hazard.columns()) {}

  Layout(const Model& model, Index scoreColumns, Index growthColumns, Index hazardColumns)
      : scores(scoreColumns),
        effects(model.randomSlopes ? 2 * scores : scores),
        growth{.start = 0, .size = growthColumns * scores},
        hazard{.start = growth.end(), .size = model.hazard ? hazardColumns : 0},
        scoreTerm{.start = hazard.end(), .size = model.hazard && model.scoreTerm != ScoreTerm::kNone ? 1 : 0},
        link{.start = scoreTerm.end(),
             .size = model.hazard ? std::min(effects, scores * static_cast<Index>(model.shared)) : 0},
        residual{.start = link.end(), .size = scores},
        student{.start = residual.end(), .size = effects},
        school{.start = student.end(), .size = model.schoolEffects ? effects : 0},
        frailty{.start = school.end(), .size = model.schoolEffects && model.hazard ? 1 : 0} {}

  [[nodiscard]] Index size() const { return frailty.end(); }
  // Regression coefficients come first.
  [[nodiscard]] Index coefficients() const { return link.end(); }
  [[nodiscard]] std::array<CovarianceBlock, 4> covariances() const { return {residual, student, school, frailty}; }

  [[nodiscard]] ParameterBlocks blocks() const {
    const auto segmentsOf = [](const CovarianceBlock& block) {
      const Segment logSds{.start = block.start, .size = block.size};
      return CovarianceSegments{
          .logSds = logSds, .atanhPartialCorrelations = {.start = logSds.end(), .size = block.end() - logSds.end()}};
    };
    std::vector<Segment> perScore(scores);
    for (Index score = 0; score < scores; ++score)
      perScore[score] = {.start = growth.start + score * (growth.size / scores), .size = growth.size / scores};
    return {.growth = perScore,
            .hazard = hazard,
            .scoreTerm = scoreTerm,
            .link = link,
            .residual = segmentsOf(residual),
            .student = segmentsOf(student),
            .school = segmentsOf(school),
            .frailty = segmentsOf(frailty)};
  }

  template <class Scalar>
  [[nodiscard]] Parameters<Scalar> unpack(const Vector<Scalar>& point) const {
    require(point.size() == size(), "the parameters must match the model");
    Parameters<Scalar> result;
    result.growth = point.head(growth.size).reshaped(growth.size / scores, scores);
    result.hazard = point.segment(hazard.start, hazard.size);
    if (scoreTerm.size > 0) result.scoreTerm = point[scoreTerm.start];
    result.link.setZero(effects);
    result.link.head(link.size) = point.segment(link.start, link.size);
    result.residualFactor = residual.factor(point);
    result.studentFactor = student.factor(point);
    result.schoolFactor.setZero(effects + 1, effects + 1);
    result.schoolFactor.topLeftCorner(school.size, school.size) = school.factor(point);
    result.schoolFactor.bottomRightCorner(frailty.size, frailty.size) = frailty.factor(point);
    return result;
  }

  template <class Scalar>
  [[nodiscard]] Vector<Scalar> pullBack(const Vector<Scalar>& point, const Parameters<Scalar>& by) const {
    Vector<Scalar> gradient = Vector<Scalar>::Zero(size());
    gradient.head(growth.size) = by.growth.reshaped();
    gradient.segment(hazard.start, hazard.size) = by.hazard;
    if (scoreTerm.size > 0) gradient[scoreTerm.start] = by.scoreTerm;
    gradient.segment(link.start, link.size) = by.link.head(link.size);
    residual.pullBack(point, by.residualFactor, gradient);
    student.pullBack(point, by.studentFactor, gradient);
    school.pullBack<Scalar>(point, by.schoolFactor.topLeftCorner(school.size, school.size), gradient);
    frailty.pullBack<Scalar>(point, by.schoolFactor.bottomRightCorner(frailty.size, frailty.size), gradient);
    return gradient;
  }

  // The same vector with SDs and correlations as people read them.
  template <class Scalar>
  [[nodiscard]] Vector<Scalar> natural(const Vector<Scalar>& point) const {
    Vector<Scalar> result = point;
    for (const CovarianceBlock& block : covariances()) block.toNatural(point, result);
    return result;
  }
};

}  // namespace exitcast
