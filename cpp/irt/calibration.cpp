#include "irt/calibration.h"

#include "irt/correlation_angles.h"
#include "irt/marginal_likelihood.h"
#include "numerics/distributions.h"
#include "numerics/limited_memory.h"
#include "numerics/positive_definite.h"

namespace exitcast::irt {
namespace {

constexpr double kTypicalGuessing = 0.2;
constexpr double kTolerance = 0.01;
// A search that stalls this close to the maximum, in standard errors, has still found it for any purpose.
constexpr double kStalledTolerance = 0.1;

MatrixXd startingCorrelation(Index dimensions) {
  MatrixXd correlation = MatrixXd::Constant(dimensions, dimensions, 0.6);
  correlation.diagonal().setOnes();
  return correlation;
}

ItemBank startingBank(const TestDesign& design, const Responses& responses) {
  const Index items = design.loadings.rows();
  const Index dimensions = design.loadings.cols();
  require(items > 0 && responses.cols() == items && design.categories.size() == items &&
              design.guessing.size() == items && design.sameAs.size() == items && allWithin(design.sameAs, 0, items),
          "each item needs responses and a place in the design");
  require(allWithin(design.categories, 2, responses.size() + 1), "an item needs two or more categories");
  MatrixXd counts = MatrixXd::Zero(design.categories.maxCoeff(), items);
  for (Index student = 0; student < responses.rows(); ++student) {
    for (Index item = 0; item < items; ++item) {
      const int answer = responses(student, item);
      if (answer >= 0 && answer < counts.rows()) ++counts(answer, design.sameAs[item]);
    }
  }
  ItemBank bank{{}, VectorXd::Zero(dimensions), VectorXd::Ones(dimensions), startingCorrelation(dimensions)};
  for (Index index = 0; index < items; ++index) {
    const VectorXd chosen = counts.col(design.sameAs[index]).head(design.categories[index]);
    require(chosen.minCoeff() > 0, "each category must have been chosen");
    Item item{.slopes = design.loadings.row(index) * (1.2 / design.loadings.row(index).sum()),
              .intercepts = VectorXd(chosen.size() - 1),
              .guessing = design.guessing[index] == 1 ? kTypicalGuessing : 0};
    // Averaging over abilities flattens the logit by about a quarter at this slope.
    for (Index c = 1; c < chosen.size(); ++c) {
      item.intercepts[c - 1] = 1.25 * logit(chosen.tail(chosen.size() - c).sum() / chosen.sum()) - 2 * item.guessing;
    }
    bank.items.push_back(item);
  }
  return bank;
}

struct Penalty {
  double value = 0;
  VectorXd gradient;
  VectorXd curvature;
};

// Half the squared distance of each logit of guessing from its typical value, and of each slope past the limit.
// The likelihood is flat in a nested correlation, so a penalty on it holds it at zero and costs nothing.
Penalty penaltyAt(const ParameterMap& map, const VectorXd& values, Index students) {
  VectorXd excess = VectorXd::Zero(values.size());
  VectorXd curvature = excess;
  for (Index index = 0; map.hasFreeItems() && index < map.start().size(); ++index) {
    const ParameterMap::Slots& slots = map.item(index);
    for (Index at = slots.slopes; at < slots.intercepts; ++at) {
      if (std::abs(values[at]) <= kSteepestFreeSlope) continue;
      excess[at] = values[at] - std::copysign(kSteepestFreeSlope, values[at]);
      curvature[at] = 1;
    }
    if (slots.guessing == ParameterMap::kFixed) continue;
    excess[slots.guessing] = values[slots.guessing] - logit(kTypicalGuessing);
    curvature[slots.guessing] = 1;
  }
  for (const Index at : map.nestedCorrelations()) {
    excess[at] = values[at];
    curvature[at] = 10 * static_cast<double>(students);
  }
  const VectorXd gradient = curvature.cwiseProduct(excess);
  return {.value = 0.5 * gradient.dot(excess), .gradient = gradient, .curvature = curvature};
}

// Maximises the likelihood. Its point is the map's values, with angles in place of the correlations.
class Search {
 public:
  Search(const ParameterMap& map, MarginalLikelihood& likelihood, const Progress& progress)
      : map_(map), likelihood_(likelihood), progress_(progress), correction_(VectorXd::Zero(map.size())) {
    const VectorXd angles = anglesOf(map.start().correlation);
    pairs_ = angles.size();
    state_.point = map.startingValues();
    state_.point.tail(pairs_) = angles;
    if (!map.nestedCorrelations().empty()) state_.point.tail(pairs_).setZero();
  }

  // The correction changes slowly, so it is found once near the maximum and then held as a constant tilt.
  void run() {
    maximiseTo(3, 8);
    maximiseTo(0.5, 200);
    correction_ = likelihood_.skewCorrection(values());
    maximiseTo(kTolerance, 500);
  }

  [[nodiscard]] VectorXd values() const { return valuesAt(state_.point, anglesAt(state_.point)); }
  [[nodiscard]] const LbfgsResult& state() const { return state_; }

 private:
  [[nodiscard]] AngleCorrelations anglesAt(const VectorXd& point) const {
    return correlationsFromAngles(point.tail(pairs_), map_.start().dimensions());
  }

  [[nodiscard]] VectorXd valuesAt(VectorXd point, const AngleCorrelations& angles) const {
    point.tail(pairs_) = angles.correlations;
    return point;
  }

  double objective(const VectorXd& point, VectorXd& gradient) {
    const AngleCorrelations angles = anglesAt(point);
    const VectorXd at = valuesAt(point, angles);
    const Penalty penalty = penaltyAt(map_, at, likelihood_.students());
    const double value = likelihood_.approximate(at, gradient) - penalty.value + correction_.dot(at);
    gradient += correction_ - penalty.gradient;
    const VectorXd byCorrelations = gradient.tail(pairs_);
    gradient.tail(pairs_) = angles.jacobian.transpose().lazyProduct(byCorrelations);
    return value;
  }

  Information approximateCovariance() {
    Information information = likelihood_.information(values());
    information.addToDiagonal(penaltyAt(map_, values(), likelihood_.students()).curvature);
    information.reparameteriseTail(anglesAt(state_.point).jacobian);
    VectorXd curvature = VectorXd::Zero(map_.size());
    // At a singular matrix the outer products vanish, and what curvature the angles have is of this order.
    curvature.tail(pairs_).fill(0.2 * std::sqrt(static_cast<double>(likelihood_.students())));
    information.addToDiagonal(curvature);
    information.invertDamped();
    return information;
  }

  void report(double gradientNorm) {
    if (isMissing(firstDistance_)) firstDistance_ = std::fmax(gradientNorm, 1);
    const double share = std::log(firstDistance_ / gradientNorm) / std::log(firstDistance_ / kTolerance);
    shareDone_ = std::fmin(1, std::fmax(shareDone_, share));
    progress_(shareDone_);
  }

  void maximiseTo(double tolerance, int mostIterations) {
    constexpr int kIterationsPerRefresh = 50;
    for (int left = mostIterations; left > 0; left -= kIterationsPerRefresh) {
      const Information covariance = approximateCovariance();
      const LbfgsResult leg = maximiseByLbfgs(
          {.value = [&](const VectorXd& point, VectorXd& gradient) { return objective(point, gradient); },
           .precondition = [&](const VectorXd& gradient) { return covariance.times(gradient); }},
          state_.point,
          {.maxIterations = std::min(left, kIterationsPerRefresh),
           .tolerance = tolerance,
           .noise = 3e-7 * static_cast<double>(likelihood_.students()),
           .onStep = [&](double gradientNorm) { report(gradientNorm); }});
      state_ = {leg.point, state_.iterations + leg.iterations, leg.gradientNorm};
      if (leg.gradientNorm < tolerance || leg.iterations == 0) return;
      if (left < mostIterations && leg.gradientNorm < kStalledTolerance) return;
    }
  }

  const ParameterMap& map_;
  MarginalLikelihood& likelihood_;
  const Progress& progress_;
  VectorXd correction_;
  Index pairs_ = 0;
  LbfgsResult state_;
  double firstDistance_ = kMissing;
  double shareDone_ = 0;
};

bool isCollinear(MatrixXd correlation) {
  constexpr double kLeastOwnVariance = 0.02;
  correlation.diagonal().array() += 1e-9;
  return invertPositiveDefinite(correlation).matrix.diagonal().maxCoeff() > 1 / kLeastOwnVariance;
}

}  // namespace

Calibration calibrate(const TestDesign& design, const Responses& responses, const Progress& progress) {
  const ParameterMap map(startingBank(design, responses), design.sameAs);
  requireValid(map.start(), responses);
  MarginalLikelihood likelihood(map, responses);
  Search search(map, likelihood, progress);
  search.run();

  const VectorXd values = search.values();
  Information information = likelihood.information(values);
  information.addToDiagonal(penaltyAt(map, values, likelihood.students()).curvature);
  VectorXd errors = information.standardErrors(map);
  const std::vector<Index> nested = map.nestedCorrelations();
  for (const Index at : nested) errors[at] = 0;
  const ItemBank bank = map.bank(values);
  return {.bank = bank,
          .errors = map.errors(values, errors),
          .fullInformation = information.isFull(),
          .logLikelihood = likelihood.exact(values),
          .parameters = map.size() - std::ssize(nested),
          .undetermined = errors.array().isNaN().count(),
          .collinear = isCollinear(bank.correlation),
          .converged = search.state().gradientNorm < kStalledTolerance,
          .iterations = search.state().iterations,
          .gradientNorm = search.state().gradientNorm};
}

bool estimateCorrelations(ItemBank& bank, const Responses& responses, const Progress& progress) {
  requireValid(bank, responses);
  if (bank.dimensions() == 1) return true;
  bank.correlation = startingCorrelation(bank.dimensions());
  const ParameterMap map(bank);
  MarginalLikelihood likelihood(map, responses);
  Search search(map, likelihood, progress);
  search.run();
  bank = map.bank(search.values());
  return search.state().gradientNorm < kStalledTolerance;
}

}  // namespace exitcast::irt
