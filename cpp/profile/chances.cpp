#include "profile/chances.h"

#include "numerics/box_chance.h"
#include "numerics/distributions.h"

namespace exitcast {
namespace {

// Level k runs from entry k - 1 to entry k, measured from the score.
using Edges = std::array<double, kLevels + 1>;

Edges edgesOf(const double* cuts, double score) {
  Edges edges{-kInfinity};
  for (int level = 1; level < kLevels; ++level) edges[level] = cuts[level - 1] - score;
  edges[kLevels] = kInfinity;
  return edges;
}

void setLevels(ProfileChances& chances, Index domain, const Edges& edges, double sd) {
  double below = 0;
  for (int level = 1; level <= kLevels; ++level) {
    const double upTo = normalCdf(edges[level] / sd);
    chances.levels(domain, level - 1) = upTo - below;
    below = upTo;
  }
}

}  // namespace

ProfileChances profileChances(const std::array<DomainScore, kDomains>& domains) {
  const Profile profile = classify(domains);
  ProfileChances chances;
  double emerging = 1;
  double proficient = 1;
  for (int index = 0; index < kDomains; ++index) {
    const DomainScore& domain = domains[index];
    if (domain.state == ScoreState::kExempt) continue;
    if (profile.levels[index] != kNoLevel && domain.error > 0) {
      // Scores are whole numbers, so a level starts half a point under its cut.
      setLevels(chances, index, edgesOf(domain.cuts.data(), domain.score + 0.5), domain.error);
    }
    emerging *= chances.levels.row(index).head(kHighestEmergingLevel).sum();
    proficient *= chances.levels.row(index).tail(kLevels + 1 - kProficientLevel).sum();
  }
  if (profile.status == Status::kNotDetermined) return chances;
  chances.emerging = emerging;
  chances.progressing = 1 - emerging - proficient;
  chances.proficient = proficient;
  return chances;
}

ProfileChances profileChancesOfEstimates(const VectorXd& estimates, const MatrixXd& covariance, const RowMatrix& cuts) {
  require(estimates.size() == kDomains && cuts.rows() == kDomains && cuts.cols() == kLevels - 1,
          "each of four domains needs four cuts");
  ProfileChances chances;
  MatrixXd allEdges(kDomains, kLevels + 1);
  VectorXd ownLow = VectorXd::Constant(kDomains, -kInfinity);
  VectorXd ownHigh = VectorXd::Constant(kDomains, kInfinity);
  bool complete = true;
  for (Index d = 0; d < kDomains; ++d) {
    if (isMissing(estimates[d] + cuts.row(d).sum())) {
      complete = false;
      continue;
    }
    const Edges edges = edgesOf(cuts.row(d).data(), estimates[d]);
    setLevels(chances, d, edges, std::sqrt(covariance(d, d)));
    for (int edge = 0; edge <= kLevels; ++edge) {
      allEdges(d, edge) = edges[edge];
      if (edges[edge] <= 0) ownLow[d] = edges[edge];
      if (edges[edge] > 0) ownHigh[d] = std::min(ownHigh[d], edges[edge]);
    }
  }
  if (!complete) return chances;
  chances.profile = boxChance(covariance, ownLow, ownHigh);
  chances.emerging = boxChance(covariance, allEdges.col(0), allEdges.col(kHighestEmergingLevel));
  chances.proficient = boxChance(covariance, allEdges.col(kProficientLevel - 1), allEdges.col(kLevels));
  chances.progressing = std::fmax(0, 1 - chances.emerging - chances.proficient);
  return chances;
}

}  // namespace exitcast
