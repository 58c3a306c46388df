#include "srem/predict/student_fit.h"

#include "srem/likelihood/exit_integral.h"
#include "srem/likelihood/shared_terms.h"

namespace exitcast {
namespace {

// What an effect per score, and perhaps a slope per score, add to one observation.
double effectOn(const VectorXd& line, const Layout& layout, const Observation& observation) {
  const double slope = layout.effects > layout.scores ? line[layout.scores + observation.score] : 0;
  return line[observation.score] + slope * observation.time;
}

// One student at a time, under one draw at a time.
class StudentFit {
 public:
  StudentFit(const Cohort& cohort, const Posterior& posterior)
      : data_(cohort, posterior.model),
        posterior_(posterior),
        records_(cohort, posterior.model, posterior.scoreCentre),
        integrator_(posterior.model.link) {
    require(posterior.draws() > 0 && posterior.schoolEffects.cols() == posterior.draws() &&
                posterior.schoolEffects.rows() == cohort.schools * (data_.layout.effects + 1),
            "each draw needs each school's effects");
    for (Index student = 0; student < cohort.students(); ++student) {
      patternOf_.push_back(data_.patterns.indexOf(cohort, cohort.rowsOf(student)));
    }
  }

  [[nodiscard]] SharedTerms<double> termsOf(Index draw) const { return {data_, posterior_.parameters.col(draw)}; }

  void select(SharedTerms<double>& shared, Index draw, Index student) {
    const Cohort& cohort = data_.cohort;
    const Layout& layout = data_.layout;
    student_ = student;
    shared.dropRarePatterns();
    gaussian_ = &shared.termsOf(patternOf_[student]).gaussian;
    school_ =
        posterior_.schoolEffects.col(draw).segment(cohort.school[student] * (layout.effects + 1), layout.effects + 1);
    residuals_.resize(std::ssize(pattern()));
    for (Index i = 0; i < residuals_.size(); ++i) {
      const Observation& one = pattern()[i];
      const int row = cohort.firstRow[student] + one.row;
      const double expected = shared.expectedScores[cohort.occasions.growth.row[row] * layout.scores + one.score];
      residuals_[i] = cohort.scores(row, one.score) - expected - effectOn(school_, layout, one);
    }
    integrateExits(shared);
  }

  [[nodiscard]] double logLikelihood() const {
    const ScoreGaussian<double>& gaussian = *gaussian_;
    return gaussian.logNormaliser - 0.5 * residuals_.dot(gaussian.precision.lazyProduct(residuals_)) + integral_[0];
  }

  void addNoise(const SharedTerms<double>& shared, RowMatrix& sums) const {
    const ScoreGaussian<double>& gaussian = *gaussian_;
    // The outcomes move the student's effects by their covariance with the latent part of the hazard, times H'.
    const VectorXd pull = gaussian.gain.transpose() * residuals_ +
                          integral_[1] * (shared.terms.link + gaussian.schoolDirection.head(data_.layout.effects));
    const VectorXd own = shared.terms.student * pull;
    for (Index i = 0; i < residuals_.size(); ++i) {
      const Observation& one = pattern()[i];
      const double sd = std::sqrt(shared.terms.residual(one.score, one.score) + one.error * one.error);
      double& sum = sums(data_.cohort.firstRow[student_] + one.row, one.score);
      sum = (isMissing(sum) ? 0 : sum) + (residuals_[i] - effectOn(own, data_.layout, one)) / sd;
    }
  }

 private:
  [[nodiscard]] const ScorePattern& pattern() const { return data_.patterns[patternOf_[student_]]; }

  void integrateExits(const SharedTerms<double>& shared) {
    const Cohort& cohort = data_.cohort;
    const int end = records_.first[student_ + 1];
    offsets_.clear();
    for (int record = records_.first[student_]; record < end; ++record) {
      offsets_.push_back(shared.offsetOf(
          {.scoreTerm = records_.scoreTerm[record], .designRow = cohort.occasions.hazard.row[records_.row[record]]}));
    }
    integral_.assign(integralSize(records_.countOf(student_)), 0);
    if (offsets_.empty()) return;
    const ScoreGaussian<double>& gaussian = *gaussian_;
    integrator_.integrate({.offsets = offsets_,
                           .endsInExit = cohort.exited[records_.row[end - 1]] == 1,
                           .mean = gaussian.latentWeights.dot(residuals_) + school_[data_.layout.effects],
                           .variance = gaussian.latentVariance},
                          integral_.data());
  }

  PackedData data_;
  const Posterior& posterior_;
  ExitRecords records_;
  ExitIntegrator<double> integrator_;
  std::vector<int> patternOf_;

  Index student_ = 0;
  const ScoreGaussian<double>* gaussian_ = nullptr;
  VectorXd school_;
  // From the school's curve.
  VectorXd residuals_;
  std::vector<double> offsets_;
  std::vector<double> integral_;
};

}  // namespace

Eigen::MatrixXf studentLogLikelihoods(const Cohort& cohort, const Posterior& posterior, const Progress& progress) {
  // Stands for outcomes that a draw makes impossible.
  constexpr double kLowest = -1e30;
  StudentFit fit(cohort, posterior);
  Eigen::MatrixXf result(posterior.draws(), cohort.students());
  for (Index draw = 0; draw < posterior.draws(); ++draw) {
    SharedTerms<double> shared = fit.termsOf(draw);
    for (Index student = 0; student < cohort.students(); ++student) {
      fit.select(shared, draw, student);
      result(draw, student) = static_cast<float>(std::fmax(kLowest, fit.logLikelihood()));
    }
    progress(static_cast<double>(draw + 1) / static_cast<double>(posterior.draws()));
  }
  return result;
}

RowMatrix scoreResiduals(const Cohort& cohort, const Posterior& posterior) {
  StudentFit fit(cohort, posterior);
  RowMatrix sums = RowMatrix::Constant(cohort.scores.rows(), cohort.scores.cols(), kMissing);
  for (Index draw = 0; draw < posterior.draws(); ++draw) {
    SharedTerms<double> shared = fit.termsOf(draw);
    for (Index student = 0; student < cohort.students(); ++student) {
      fit.select(shared, draw, student);
      fit.addNoise(shared, sums);
    }
  }
  return sums / static_cast<double>(posterior.draws());
}

}  // namespace exitcast
