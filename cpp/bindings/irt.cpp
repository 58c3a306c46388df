#include "bindings/irt_values.h"
#include "irt/curves.h"
#include "irt/simulate.h"

namespace exitcast::js {
namespace {

val calibrateItems(const val& input) {
  const irt::Calibration fit = irt::calibrate(readTestDesign(input["design"]), readMatrix<int>(input["responses"]),
                                              readProgress(input["progress"]));
  return object({{"bank", writeBank(fit.bank)},
                 {"errors", writeBank(fit.errors)},
                 {"fullInformation", val(fit.fullInformation)},
                 {"logLikelihood", val(fit.logLikelihood)},
                 {"parameters", val(static_cast<int>(fit.parameters))},
                 {"undetermined", val(static_cast<int>(fit.undetermined))},
                 {"collinear", val(fit.collinear)},
                 {"steepestFreeSlope", val(irt::kSteepestFreeSlope)},
                 {"converged", val(fit.converged)},
                 {"iterations", val(fit.iterations)}});
}

val estimateCorrelations(const val& input) {
  irt::ItemBank bank = readBank(input["bank"]);
  const bool converged =
      irt::estimateCorrelations(bank, readMatrix<int>(input["responses"]), readProgress(input["progress"]));
  return object({{"correlation", writeMatrix(bank.correlation)}, {"converged", val(converged)}});
}

val isCorrelationMatrix(const val& matrix) { return val(irt::isCorrelationMatrix(readMatrix(matrix))); }

val writeAbilities(const irt::Abilities& abilities) {
  return object({{"means", writeMatrix(abilities.means)}, {"covariances", writeMatrix(abilities.covariances)}});
}

val scoreResponses(const val& input) {
  const irt::Scores scores =
      irt::score(readBank(input["bank"]), readMatrix<int>(input["responses"]), readProgress(input["progress"]));
  return object({{"joint", writeAbilities(scores.joint)}, {"separate", writeAbilities(scores.separate)}});
}

val linearScores(const val& input) {
  const irt::LinearScores scores =
      irt::linearScores(readAbilities(input["abilities"]), readMatrix(input["weights"]), readDoubles(input["offsets"]));
  return object({{"estimates", writeMatrix(scores.estimates)},
                 {"errors", writeMatrix(scores.errors)},
                 {"reliability", write(scores.reliability)},
                 {"typicalError", write(scores.typicalError)}});
}

val itemCurves(const val& input) {
  const irt::ItemBank bank = readBank(input["bank"]);
  const VectorXd abilities = readDoubles(input["abilities"]);
  val categories = val::array();
  for (const irt::Item& item : bank.items) categories.call<void>("push", writeMatrix(categoryCurves(item, abilities)));
  return object({{"categories", categories}, {"information", writeMatrix(informationCurves(bank, abilities))}});
}

val simulateItemTest(const val& input) {
  Random random(readSeed(input["seed"]));
  irt::ItemBank bank = irt::simulateItems(readTestDesign(input["design"]), random);
  bank.means = readDoubles(input["means"]);
  bank.correlation = readMatrix(input["correlation"]);
  const irt::SimulatedAnswers answers =
      irt::simulateAnswers(bank, readCount(input["students"]), input["missingShare"].as<double>(), random);
  return object({{"bank", writeBank(bank)},
                 {"abilities", writeMatrix(answers.abilities)},
                 {"responses", writeMatrix(answers.responses.cast<double>())}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(irt) {
  emscripten::function("calibrateItems", &calibrateItems);
  emscripten::function("estimateCorrelations", &estimateCorrelations);
  emscripten::function("isCorrelationMatrix", &isCorrelationMatrix);
  emscripten::function("scoreResponses", &scoreResponses);
  emscripten::function("linearScores", &linearScores);
  emscripten::function("itemCurves", &itemCurves);
  emscripten::function("simulateItemTest", &simulateItemTest);
}

}  // namespace exitcast::js
