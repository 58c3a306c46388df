#include "srem/predict/forecast_horizon.h"

#include "numerics/normal_grid.h"
#include "srem/model/link.h"

namespace exitcast {
namespace {

// The chance of staying when the linear predictor carries normal noise of this SD.
Tabulated convolvedStayChance(const Tabulated& exact, double sd) {
  const Cubature noise = normalGrid(VectorXd::Constant(1, 1.4 * sd));
  return {kPredictorLimit + static_cast<int>(4 * std::fmin(std::abs(sd), 100)), 16, [&](double x) {
            double sum = 0;
            for (Index i = 0; i < noise.weights.size(); ++i)
              sum += noise.weights[i] * exact(x + sd * noise.points(0, i));
            return sum;
          }};
}

// The share of `before` that is gone, which is then updated.
double advanceSurvival(double& before, double after) {
  const double fall = before > 0 ? std::max(0.0, 1 - after / before) : 1;
  before = after;
  return fall;
}

}  // namespace

ForecastHorizon::ForecastHorizon(const Cohort& cohort, const Posterior& posterior, const PredictionRequests& requests,
                                 int curves)
    : cohort_(cohort), posterior_(posterior), requests_(requests), students_(cohort, posterior, curves) {
  requests.check(cohort);
  const Occasions& springs = requests.springs;
  const Model& model = posterior.model;
  const Layout layout(cohort, model);
  require(allWithin(springs.growth.row, 0, springs.growth.distinct.rows()), "each spring needs a growth row");
  require(!model.hazard || allWithin(springs.hazard.row, 0, springs.hazard.distinct.rows()),
          "each spring needs a hazard row");
  require((model.hazard && model.scoreTerm != ScoreTerm::kMetRule) || (springs.cut.cols() > 0 && !springs.cut.hasNaN()),
          "each spring needs its cuts");
  expectedScores_ = fixedParts(springs.growth, posterior, layout.growth);
  offsets_ = fixedParts(springs.hazard, posterior, layout.hazard);

  const Tabulated exact(kPredictorLimit, 32, [&](double x) { return stayChance(model.link, x); });
  if (model.scoreTerm != ScoreTerm::kScore) stayChance_.push_back(exact);
  for (Index draw = 0; draw < posterior.draws(); ++draw) {
    const MatrixXd noise = students_.noise(draw);
    rules_.emplace_back(cohort.scoring.rule, noise);
    if (model.scoreTerm != ScoreTerm::kScore) continue;
    const double sd = std::sqrt(cohort.scoring.summary.dot(noise * cohort.scoring.summary));
    stayChance_.push_back(convolvedStayChance(exact, students_.parameters(draw).scoreTerm * sd));
  }
}

History ForecastHorizon::historyOf(Index request) const {
  return {.student = requests_.student[request], .rows = requests_.historyOf(request, cohort_)};
}

std::vector<Index> ForecastHorizon::orderByPattern() {
  std::vector<History> histories;
  histories.reserve(requests_.size());
  for (Index request = 0; request < requests_.size(); ++request) histories.push_back(historyOf(request));
  return students_.orderByPattern(histories);
}

void ForecastHorizon::select(Index request) {
  const Rows springs = requests_.springsOf(request);
  require(springs.end - springs.begin <= kMostSprings, "a request has five springs at most");
  request_ = request;
  students_.select(historyOf(request));
}

void ForecastHorizon::expectScores(int spring, Index draw, const Curves& curves) {
  scores_ = curves.intercept + requests_.springs.time[spring] * curves.slope;
  for (Index score = 0; score < scores_.cols(); ++score) {
    scores_.col(score) += expectedScores_(requests_.springs.growth.row[spring] * scores_.cols() + score, draw);
  }
}

void ForecastHorizon::weighRule(int spring, Index draw) {
  const RowMatrix& rule = cohort_.scoring.rule;
  margins_.resize(scores_.rows(), rule.rows());
  for (Index condition = 0; condition < rule.rows(); ++condition) {
    margins_.col(condition).setConstant(-requests_.springs.cut(spring, condition));
    for (Index score = 0; score < rule.cols(); ++score) {
      if (rule(condition, score) != 0) margins_.col(condition) += rule(condition, score) * scores_.col(score);
    }
  }
  rules_[draw].given(margins_, students_.uniforms(spring - requests_.firstSpring[request_]), meetsRule_);
}

void ForecastHorizon::survive(int spring, Index draw, const Curves& curves) {
  const Model& model = posterior_.model;
  if (!model.hazard) {
    stillClassified_ *= 1 - meetsRule_;
    return;
  }
  const double offset = offsets_(requests_.springs.hazard.row[spring], draw);
  const double effect = students_.parameters(draw).scoreTerm;
  const Tabulated& stay = stayChance_[model.scoreTerm == ScoreTerm::kScore ? draw : 0];
  double* still = stillClassified_.data();
  if (model.scoreTerm == ScoreTerm::kMetRule) {
    const double* met = meetsRule_.data();
    for (const Curves::Run& run : curves.runs) {
      const Pair chances = stay(offset + run.latent + Pair{0, effect});
      run.forEach([=](int i) { still[i] *= chances[0] + met[i] * (chances[1] - chances[0]); });
    }
  } else if (model.scoreTerm == ScoreTerm::kScore) {
    predictors_.resize(scores_.rows());
    double* predictors = predictors_.data();
    const double known = offset - effect * posterior_.scoreCentre;
    for (const Curves::Run& run : curves.runs) run.forEach([=](int i) { predictors[i] = known + run.latent; });
    for (Index score = 0; score < scores_.cols(); ++score)
      predictors_ += (effect * cohort_.scoring.summary[score]) * scores_.col(score);
    stay.applyTo(predictors_);
    stillClassified_ *= predictors_;
  } else {
    const double known = offset + effect * students_.firstScoreTerm(historyOf(request_).rows);
    for (const Curves::Run& run : curves.runs) {
      const double chance = stay(known + run.latent);
      run.forEach([=](int i) { still[i] *= chance; });
    }
  }
}

SpringChances ForecastHorizon::chancesUnder(Index draw) {
  const Rows springs = requests_.springsOf(request_);
  const Curves& curves = students_.under(draw);
  SpringChances chances;
  chances.exit.resize(springs.end - springs.begin);
  chances.meetsRule.setConstant(chances.exit.size(), kMissing);
  stillClassified_ = stillShort_ = curves.weight;
  double classified = 1;
  double shortOfRule = 1;
  // One score's grid is only fine enough for the rule when the model uses it.
  const Model& model = posterior_.model;
  bool hasRule = cohort_.scores.cols() == 1 ? !model.hazard || model.scoreTerm == ScoreTerm::kMetRule
                                            : cohort_.scoring.rule.rows() > 0;
  for (int spring = springs.begin; spring < springs.end; ++spring) {
    expectScores(spring, draw, curves);
    hasRule = hasRule && !requests_.springs.cut.row(spring).hasNaN();
    if (hasRule) {
      weighRule(spring, draw);
      stillShort_ *= 1 - meetsRule_;
      chances.meetsRule[spring - springs.begin] = advanceSurvival(shortOfRule, stillShort_.sum());
    }
    survive(spring, draw, curves);
    chances.exit[spring - springs.begin] = advanceSurvival(classified, stillClassified_.sum());
  }
  return chances;
}

NextTest ForecastHorizon::nextTestUnder(Index draw) {
  const int spring = requests_.firstSpring[request_];
  const Curves& curves = students_.under(draw);
  const RowMatrix& rule = cohort_.scoring.rule;
  expectScores(spring, draw, curves);
  NextTest result{.expectedScores = scores_.matrix().transpose() * curves.weight.matrix(),
                  .covariance = students_.noise(draw),
                  .conditionChances = VectorXd(rule.rows())};
  for (Index score = 0; score < scores_.cols(); ++score) {
    for (Index other = 0; other < scores_.cols(); ++other) {
      result.covariance(score, other) += (curves.weight * scores_.col(score) * scores_.col(other)).sum() -
                                         result.expectedScores[score] * result.expectedScores[other];
    }
  }
  for (Index condition = 0; condition < rule.rows(); ++condition) {
    const double cut = requests_.springs.cut(spring, condition);
    const Eigen::ArrayXd z =
        (scores_.matrix().lazyProduct(rule.row(condition).transpose()).array() - cut) / rules_[draw].noiseSd(condition);
    result.conditionChances[condition] =
        isMissing(cut) ? kMissing : (curves.weight * z.unaryExpr(std::cref(tabulatedNormalCdf()))).sum();
  }
  return result;
}

}  // namespace exitcast
