#include "bindings/evaluation_values.h"
#include "bindings/srem_values.h"
#include "evaluation/roc.h"
#include "srem/fit/exit_threshold.h"
#include "srem/model/exit_rule.h"
#include "srem/predict/fitted_hazards.h"
#include "srem/predict/forecast.h"
#include "srem/predict/hazard_by_group.h"
#include "srem/predict/trajectory.h"
#include "srem/simulate.h"

namespace exitcast::js {
namespace {

val fit(const val& input) {
  const LaplaceFit result =
      fitLaplace(readCohort(input["cohort"]), readModel(input["model"]), {.progress = readProgress(input["progress"])});
  constexpr std::array kStops{"converged", "iterationLimit", "noMaximum", "badStart", "separated"};
  return object({{"stop", val(kStops.at(static_cast<size_t>(result.stop)))},
                 {"iterations", val(result.iterations)},
                 {"gradientNorm", val(result.gradientNorm)},
                 {"logLikelihood", val(result.logLikelihood)},
                 {"estimates", write(result.estimates)},
                 {"standardErrors", write(result.standardErrors)},
                 {"mode", write(result.mode)},
                 {"covariance", writeMatrix(result.covariance)}});
}

val draw(const val& input) {
  const Cohort cohort = readCohort(input["cohort"]);
  const Model model = readModel(input["model"]);
  const DrawOptions options{
      .draws = readCount(input["draws"]), .seed = readSeed(input["seed"]), .progress = readProgress(input["progress"])};
  const Posterior result = input["sample"].isUndefined()
                               ? drawPosterior(cohort, model, readDoubles(input["fit"]["mode"]),
                                               readMatrix(input["fit"]["covariance"]), options)
                               : thinPosterior(cohort, model, readMatrix(input["sample"]).transpose(), options);
  return object({{"model", input["model"]},
                 {"scoreCentre", val(result.scoreCentre)},

                 {"parameters", writeMatrix(result.parameters)},
                 {"schoolEffects", writeMatrix(result.schoolEffects)}});
}

val forecastExits(const val& input) {
  ForecastOptions options;
  if (!input["yearShifts"].isUndefined()) options.yearShifts = readMatrix(input["yearShifts"]);
  if (!input["groups"].isUndefined()) options.groups = readMatrix<int>(input["groups"]).transpose();
  options.progress = readProgress(input["progress"]);
  options.precise = !input["roughly"].as<bool>();
  const Forecast result = forecast(readCohort(input["cohort"]), readPosterior(input["posterior"]),
                                   readRequests(input["requests"]), options);
  return object({{"exitBy", write(result.exitBy)},
                 {"meetsRuleBy", write(result.meetsRuleBy)},
                 {"expectedScores", writeMatrix(result.expectedScores)},
                 {"conditionChances", writeMatrix(result.conditionChances)},
                 {"groupExits", write(result.groupExits)},
                 {"groupRemaining", write(result.groupRemaining)}});
}

val traceStudent(const val& input) {
  const Trajectory result = trajectory(readCohort(input["cohort"]), readPosterior(input["posterior"]),
                                       readCount(input["student"]), readOccasions(input["occasions"]));
  return object({{"curve", write(result.curve)}, {"score", write(result.score)}, {"average", write(result.average)}});
}

val inSample(const val& input) {
  const Cohort cohort = readCohort(input["cohort"]);

  const FittedHazards fitted = fittedHazards(cohort, readPosterior(input["posterior"]), readSeed(input["seed"]),
                                             readProgress(input["progress"]));
  const DiscriminationOverDraws figures = discriminateOverDraws(fitted.hazards, cohort.exited(fitted.rows));
  return object({{"discrimination", write(figures.mean)}, {"sd", write(figures.sd)}});
}

val meanHazards(const val& input) {
  return write(hazardByGroup(readCohort(input["cohort"]), readPosterior(input["posterior"]), readInts(input["group"]),
                             readCount(input["groups"]), readProgress(input["progress"])));
}

val exitThresholds(const val& input) {
  const std::optional<VectorXd> cuts =
      findExitThresholds(readScoredOutcomes(input["cases"]), readCount(input["groups"]));
  return cuts ? write(*cuts) : val::null();
}

val applyRule(const val& input) {
  const RowMatrix weights = readMatrix(input["weights"]);
  const RowMatrix cuts = readMatrix(input["cuts"]);
  const RowMatrix scores = readMatrix(input["scores"]);
  require(cuts.rows() == scores.rows() && cuts.cols() == weights.rows() && scores.cols() == weights.cols() &&
              scores.cols() > 0,
          "the rule must fit the scores");
  VectorXd met(scores.rows());
  for (Index row = 0; row < met.size(); ++row)
    met[row] = meetsRule(weights, cuts.row(row).data(), scores.row(row).data());
  return write(met);
}

val keepColumns(const val& matrix) { return write(independentColumns(readMatrix(matrix))); }

val simulate(const val& input) {
  const SimulationOptions options{.students = readCount(input["students"]),
                                  .schools = readCount(input["schools"]),
                                  .seed = readSeed(input["seed"])};
  const bool district = !input["districtCuts"].isUndefined();
  const std::vector<SimulatedTest> tests =
      district ? simulateDistrict(options, readMatrix(input["districtCuts"]))
               : simulateStudy(options, readEnum<ExitBy>(input["exit"], {"rule", "hazard"}));
  val scores = val::array();
  for (size_t score = 0; score < tests.front().scores.size(); ++score) {
    scores.call<void>("push", writeField<double>(tests, [&](const SimulatedTest& test) { return test.scores[score]; }));
  }
  return object({{"student", writeField<int>(tests, &SimulatedTest::student)},
                 {"school", writeField<int>(tests, &SimulatedTest::school)},
                 {"year", writeField<int>(tests, &SimulatedTest::year)},
                 {"grade", writeField<int>(tests, &SimulatedTest::grade)},
                 {"scores", scores},
                 {"exited", writeField<int>(tests, &SimulatedTest::exited)},
                 {"disability", writeField<int>(tests, &SimulatedTest::disability)},
                 {"male", writeField<int>(tests, &SimulatedTest::male)},
                 {"studyCuts", write(studyCuts())}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(srem) {
  emscripten::function("fitLaplace", &fit);
  emscripten::function("drawPosterior", &draw);
  emscripten::function("forecast", &forecastExits);
  emscripten::function("trajectory", &traceStudent);
  emscripten::function("inSample", &inSample);
  emscripten::function("hazardByGroup", &meanHazards);
  emscripten::function("findExitThresholds", &exitThresholds);
  emscripten::function("meetsRule", &applyRule);
  emscripten::function("independentColumns", &keepColumns);
  emscripten::function("simulate", &simulate);
}

}  // namespace exitcast::js
