#include "irt/marginal_likelihood.h"

#include <algorithm>

#include "irt/remainder.h"

namespace exitcast::irt {

MarginalLikelihood::MarginalLikelihood(const ParameterMap& map, const Responses& responses, double tolerance)
    : map_(map), tolerance_(tolerance) {
  for (Index student = 0; student < responses.rows(); ++student) {
    if (responses.row(student).maxCoeff() > kNoAnswer) answering_.push_back(responses.row(student).data());
  }
}

void MarginalLikelihood::eachStudent(const ItemBank& bank, const Visitor& visit) {
  const ItemTables tables(bank);
  AbilityPosterior posterior(tables, tolerance_);
  StudentGradient gradient(map_, bank, tables, posterior);
  const std::size_t axes = tables.axes.size();
  factors_.resize(answering_.size() * axes);
  for (std::size_t student = 0; student < answering_.size(); ++student) {
    posterior.fit(answering_[student], std::span(factors_).subspan(student * axes, axes));
    visit(answering_[student], posterior, gradient);
  }
}

double MarginalLikelihood::approximate(const VectorXd& values, VectorXd& gradient) {
  const ItemBank bank = map_.bank(values);
  gradient.setZero(map_.size());
  if (!values.allFinite() || !std::ranges::all_of(bank.items, hasOrderedIntercepts)) return -kInfinity;
  double total = 0;
  eachStudent(bank, [&](const int* answers, const AbilityPosterior& posterior, StudentGradient& student) {
    total += posterior.logLikelihood();
    student.add(answers, gradient);
  });
  return total;
}

VectorXd MarginalLikelihood::skewCorrection(const VectorXd& values) {
  VectorXd correction = VectorXd::Zero(map_.size());
  eachStudent(map_.bank(values), [&](const int* answers, const AbilityPosterior&, StudentGradient& student) {
    student.addSkewCorrection(answers, correction);
  });
  return correction;
}

double MarginalLikelihood::exact(const VectorXd& values) {
  Remainder remainder(map_.start().dimensions());
  double total = 0;
  eachStudent(map_.bank(values), [&](const int*, const AbilityPosterior& posterior, StudentGradient&) {
    total += posterior.logLikelihood() + remainder.of(posterior);
  });
  return total;
}

Information MarginalLikelihood::information(const VectorXd& values) {
  Information result(map_, students());
  VectorXd gradient;
  eachStudent(map_.bank(values), [&](const int* answers, const AbilityPosterior&, StudentGradient& student) {
    gradient.setZero(map_.size());
    student.add(answers, gradient);
    result.addStudent(gradient);
  });
  return result;
}

}  // namespace exitcast::irt
