#include "evaluation/convergence.h"

#include "numerics/distributions.h"
#include "numerics/intervals.h"

namespace exitcast {
namespace {

VectorXd normalScores(const VectorXd& values) {
  const std::vector<int> order = ascendingOrder(values);
  const Index count = values.size();
  VectorXd scores(count);
  for (Index begin = 0, end = 0; begin < count; begin = end) {
    while (end < count && values[order[end]] == values[order[begin]]) ++end;
    const double meanRank = static_cast<double>(begin + end + 1) / 2;
    const double score = normalQuantile((meanRank - 0.375) / (static_cast<double>(count) + 0.25));
    for (Index i = begin; i < end; ++i) scores[order[i]] = score;
  }
  return scores;
}

class HalfChains {
 public:
  HalfChains(const VectorXd& draws, Index halves) : deviations_(draws.reshaped(draws.size() / halves, halves)) {
    const VectorXd means = deviations_.colwise().mean();
    deviations_.rowwise() -= means.transpose();
    const auto length = static_cast<double>(deviations_.rows());
    within_ = autocovariance(0) * length / (length - 1);
    total_ = autocovariance(0) + std::pow(momentsOfVector(means).sd, 2);
  }

  [[nodiscard]] double rHat() const { return std::sqrt(total_ / within_); }

  // Geyer's initial monotone sequence: sums of neighbouring autocorrelations, for as long as they are positive.
  [[nodiscard]] double effectiveSize() const {
    if (!(total_ > 0)) return kMissing;
    double time = -1;
    double ceiling = kInfinity;
    for (Index lag = 0; lag + 3 < deviations_.rows(); lag += 2) {
      const double even = lag == 0 ? 1 : autocorrelation(lag);
      const double pair = even + autocorrelation(lag + 1);
      if (pair <= 0) {
        // Ending half-way through the pair steadies the estimate for chains that alternate.
        time += std::fmax(0, even);
        break;
      }
      ceiling = std::fmin(ceiling, pair);
      time += 2 * ceiling;
    }
    const auto count = static_cast<double>(deviations_.size());
    return count / std::fmax(time, 1 / std::log10(count));
  }

 private:
  [[nodiscard]] double autocovariance(Index lag) const {
    const Index overlap = deviations_.rows() - lag;
    double sum = 0;
    for (const auto half : deviations_.colwise()) sum += half.head(overlap).dot(half.tail(overlap));
    return sum / static_cast<double>(deviations_.size());
  }
  [[nodiscard]] double autocorrelation(Index lag) const { return 1 - (within_ - autocovariance(lag)) / total_; }

  MatrixXd deviations_;
  double within_ = 0;
  double total_ = 0;
};

}  // namespace

Convergence diagnoseChains(const VectorXd& draws, Index chains) {
  const Index halves = 2 * chains;
  require(chains > 0 && draws.size() >= 4 * halves && draws.size() % halves == 0, "chains must be of one even length");
  requireNumerically(draws.allFinite(), "draws must be finite");
  std::vector<double> sorted;
  for (const int place : ascendingOrder(draws)) sorted.push_back(draws[place]);
  const auto sizeAt = [&](double probability) {
    return HalfChains((draws.array() <= quantileOfSorted(sorted, probability)).cast<double>(), halves).effectiveSize();
  };
  const HalfChains location(normalScores(draws), halves);
  const HalfChains spread(normalScores((draws.array() - quantileOfSorted(sorted, 0.5)).abs()), halves);
  return {.rHat = std::fmax(location.rHat(), spread.rHat()),
          .bulkSize = location.effectiveSize(),
          .tailSize = std::fmin(sizeAt(0.05), sizeAt(0.95))};
}

}  // namespace exitcast
