#include "irt/shrinkage.h"

#include "numerics/gaussian_belief.h"
#include "numerics/intervals.h"
#include "numerics/positive_definite.h"

namespace exitcast::irt {
namespace {

// These are on a scale on which true scores have a variance of 1.
constexpr double kLeastPrecision = 0.05;
constexpr double kRidge = 1e-4;

// Moves the precisions of a student's scores toward those that give the posterior variances, and leaves `belief`
// with the posterior covariance. A dimension whose variance is missing has no score.
void matchVariances(GaussianBelief& belief, const MatrixXd& prior, const VectorXd& variances, VectorXd& precisions) {
  constexpr int kSweeps = 3;
  const Index size = variances.size();
  VectorXd unit = VectorXd::Zero(size);
  belief.reset(prior);
  for (int pass = 0; pass <= kSweeps; ++pass) {
    for (Index i = 0; i < size; ++i) {
      if (isMissing(variances[i])) continue;
      unit[i] = 1;
      const double variance = belief.project(unit).variance;
      unit[i] = 0;
      const double change =
          pass == 0 ? precisions[i] : std::fmax(1 / variances[i] - 1 / variance, kLeastPrecision - precisions[i]);
      belief.absorb({.precision = change, .shift = 0});
      if (pass > 0) precisions[i] += change;
    }
  }
}

// The prior's precision times a student's posterior mean, among the dimensions that have one.
VectorXd pullOfPrior(MatrixXd prior, VectorXd mean) {
  for (Index i = 0; i < mean.size(); ++i) {
    if (!isMissing(mean[i])) continue;
    for (Index j = 0; j < mean.size(); ++j) prior(i, j) = prior(j, i) = i == j ? 1 : 0;
    mean[i] = 0;
  }
  sweep(prior);
  return prior.lazyProduct(mean);
}

}  // namespace

MeasuredScores undoShrinkage(const MeasuredScores& posteriors) {
  constexpr int kRounds = 40;
  const Index students = posteriors.scores.rows();
  const Index size = posteriors.scores.cols();
  RowMatrix means = posteriors.scores;
  RowMatrix variances = errorVariances(posteriors);
  VectorXd sds(size);
  for (Index i = 0; i < size; ++i) {
    const Moments moments = momentsOfVector(means.col(i));
    sds[i] = std::sqrt(moments.sd * moments.sd + momentsOfVector(variances.col(i)).mean);
    for (Index student = 0; student < students; ++student) {
      means(student, i) = (means(student, i) - moments.mean) / sds[i];
      // An error of zero would divide by zero.
      variances(student, i) = variances(student, i) / (sds[i] * sds[i]) + 1e-6;
    }
  }

  // The covariance of true scores is that of the posterior means plus the mean posterior covariance. Only the
  // diagonal of the latter is given, and the rest follows from the prior, so the two are found in turn.
  MatrixXd prior = MatrixXd::Identity(size, size);
  std::vector<VectorXd> precisions(students, VectorXd::Ones(size));
  GaussianBelief belief;
  VectorXd own(size);
  for (int round = 0; round <= kRounds; ++round) {
    MatrixXd sum = MatrixXd::Zero(size, size);
    double complete = 0;
    for (Index student = 0; student < students; ++student) {
      own = variances.row(student).transpose();
      matchVariances(belief, prior, own, precisions[student]);
      if (isMissing(own.sum())) continue;
      ++complete;
      sum += means.row(student).transpose().lazyProduct(means.row(student)) + belief.covariance();
    }
    if (round == kRounds || complete == 0) break;
    prior = sum / complete;
    for (Index i = 0; i < size; ++i) prior(i, i) += kRidge;
  }

  MeasuredScores raw = posteriors;
  for (Index student = 0; student < students; ++student) {
    const VectorXd pull = pullOfPrior(prior, means.row(student).transpose());
    for (Index i = 0; i < size; ++i) {
      if (isMissing(variances(student, i))) continue;
      raw.scores(student, i) += sds[i] * pull[i] / precisions[student][i];
      raw.errors(student, i) = sds[i] / std::sqrt(precisions[student][i]);
    }
  }
  return raw;
}

}  // namespace exitcast::irt
