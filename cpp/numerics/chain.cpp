#include "numerics/chain.h"

#include "numerics/intervals.h"
#include "numerics/nuts.h"
#include "numerics/positive_definite.h"

namespace exitcast {
namespace {

// Leaving out a term of the log density that has this SD moves no mean by more than about as many of its own SDs.
constexpr double kNegligibleCorrection = 0.05;

// Robbins-Monro on the log step size, with the later iterates averaged. A whitened density has a step size
// near one, so this needs none of the wide early search of dual averaging, and settles within 30 draws.
class StepSizeAdaptation {
 public:
  StepSizeAdaptation(double start, double target) : logStep_(std::log(start)), logMean_(logStep_), target_(target) {}

  void adapt(double acceptance) {
    ++count_;
    logStep_ += 2 * (acceptance - target_) / std::pow(count_ + 3, 0.7);
    logMean_ += 2 * (logStep_ - logMean_) / (count_ + 1);
  }
  [[nodiscard]] double trial() const { return std::exp(logStep_); }
  [[nodiscard]] double settled() const { return std::exp(logMean_); }

 private:
  double logStep_;
  double logMean_;
  double target_;
  double count_ = 0;
};

// Shrunk towards the identity, which stands in the directions that a few draws do not reach.
MatrixXd shrunkenScatter(MatrixXd columns) {
  constexpr double kPriorDraws = 20;
  columns.colwise() -= columns.rowwise().mean().eval();
  MatrixXd scatter = timesTranspose(columns);
  scatter.diagonal().array() += kPriorDraws;
  return scatter;
}

// A factor of the covariance S that makes positions and gradients equally spread: S G S = X, for their scatters
// X and G. On a normal density this is right from a handful of draws, where X alone would need thousands.
MatrixXd balancingFactor(const MatrixXd& positions, const MatrixXd& gradients) {
  const MatrixXd gradientScatter = shrunkenScatter(gradients);
  const MatrixXd root = choleskyFactor(gradientScatter);
  MatrixXd axes = principalAxes(root.transpose() * (shrunkenScatter(positions) * root).eval());
  for (auto axis : axes.colwise()) axis /= std::sqrt(axis.norm());
  return invertPositiveDefinite(gradientScatter).matrix * (root * axes).eval();
}

ChainState stateAt(const LogDensity& density, const VectorXd& position) {
  ChainState state{.position = position, .gradient = {}};
  state.logDensity = density(state.position, state.gradient);
  return state;
}

// A normal approximation can reach points where the density is next to nothing.
ChainState startingState(const LogDensity& density, VectorXd position) {
  const double floor = stateAt(density, 0 * position).logDensity - 10 - 2 * static_cast<double>(position.size());
  requireNumerically(std::isfinite(floor), "the density must be positive at the approximation's mean");
  ChainState state = stateAt(density, position);
  while (state.logDensity < floor) state = stateAt(density, position /= 2);
  return state;
}

}  // namespace

Chain sampleChain(const LogDensity& density, Normal approximation, const ChainOptions& options,
                  const Correction& correction) {
  require(options.warmup >= 20 && options.draws > 0, "a chain needs a warm-up and draws");
  const Index size = approximation.size();
  const LogDensity white = whitened(density, approximation);
  Random random(options.seed);
  ChainState state = startingState(white, random.normals(size));
  Chain chain{.draws = MatrixXd(size, options.draws), .stepSize = std::pow(static_cast<double>(size), -0.25)};
  double done = 0;
  const auto move = [&](double stepSize) {
    const NutsMove transition = moveByNuts(white, stepSize, random, state);
    chain.gradients += transition.gradients;
    options.progress(++done / static_cast<double>(options.warmup + options.draws));
    return transition;
  };

  const Index forMetric = 2 * options.warmup / 3;
  MatrixXd positions(size, forMetric);
  MatrixXd gradients(size, forMetric);
  StepSizeAdaptation adaptation(chain.stepSize, options.targetAcceptance);
  for (Index draw = 0; draw < forMetric; ++draw) {
    adaptation.adapt(move(adaptation.trial()).acceptance);
    positions.col(draw) = state.position;
    gradients.col(draw) = state.gradient;
  }
  // Centred on the chain's position, which is then zero in the new coordinates.
  approximation = {.mean = approximation.at(state.position),
                   .factor = approximation.factor * balancingFactor(positions, gradients)};
  state = stateAt(white, VectorXd::Zero(size));
  adaptation = StepSizeAdaptation(adaptation.settled(), options.targetAcceptance);
  const auto correctionHere = [&] { return correction ? correction(approximation.at(state.position)) : 0; };
  VectorXd corrections(options.warmup - forMetric);
  for (double& value : corrections) {
    adaptation.adapt(move(adaptation.trial()).acceptance);
    value = correctionHere();
  }

  chain.stepSize = adaptation.settled();
  chain.corrected = momentsOfVector(corrections).sd > kNegligibleCorrection;
  double current = corrections[corrections.size() - 1];
  for (auto draw : chain.draws.colwise()) {
    ChainState before = state;
    if (move(chain.stepSize).divergent) ++chain.divergences;
    const double proposed = chain.corrected ? correctionHere() : current;
    if (random.chance(std::exp(proposed - current))) {
      current = proposed;
    } else {
      state = std::move(before);
    }
    draw = approximation.at(state.position);
  }
  return chain;
}

}  // namespace exitcast
