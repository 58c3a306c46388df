#include "bindings/irt_values.h"
#include "irt/curves.h"
#include "irt/simulate.h"

namespace exitcast::js {
namespace {

struct CalibrationInput {
  irt::TestDesign design;
  irt::Responses responses;
  Progress progress;
};

irt::Calibration calibrateItems(const CalibrationInput& input) {
  validate(input.design);
  return irt::calibrate(input.design, input.responses, input.progress);
}

struct AnsweredItems {
  irt::ItemBank bank;
  irt::Responses responses;
  Progress progress;
};

struct EstimatedCorrelations {
  MatrixXd correlation;
  bool converged = false;
};

EstimatedCorrelations estimateCorrelations(const AnsweredItems& input) {
  irt::requireValid(input.bank);
  irt::ItemBank bank = input.bank;
  const bool converged = irt::estimateCorrelations(bank, input.responses, input.progress);
  return {.correlation = bank.correlation, .converged = converged};
}

irt::Scores scoreResponses(const AnsweredItems& input) {
  irt::requireValid(input.bank);
  return irt::score(input.bank, input.responses, input.progress);
}

struct LinearScoresInput {
  irt::Abilities abilities;
  MatrixXd weights;
  VectorXd offsets;
};

irt::LinearScores linearScores(const LinearScoresInput& input) {
  validate(input.abilities);
  return irt::linearScores(input.abilities, input.weights, input.offsets);
}

struct ItemCurvesInput {
  irt::ItemBank bank;
  VectorXd abilities;
};

struct ItemCurves {
  std::vector<RowMatrix> categories;
  RowMatrix information;
};

ItemCurves itemCurves(const ItemCurvesInput& input) {
  irt::requireValid(input.bank);
  ItemCurves curves{.categories = {}, .information = informationCurves(input.bank, input.abilities)};
  for (const irt::Item& item : input.bank.items) curves.categories.emplace_back(categoryCurves(item, input.abilities));
  return curves;
}

struct ItemSimulationInput {
  irt::TestDesign design;
  VectorXd means;
  MatrixXd correlation;
  int students = 0;
  double missingShare = 0;
  std::uint64_t seed = 0;
};

struct SimulatedItemTest {
  irt::ItemBank bank;
  RowMatrix abilities;
  RowMatrix responses;
};

SimulatedItemTest simulateItemTest(const ItemSimulationInput& input) {
  validate(input.design);
  Random random(input.seed);
  irt::ItemBank bank = irt::simulateItems(input.design, random);
  bank.means = input.means;
  bank.correlation = input.correlation;
  const irt::SimulatedAnswers answers = irt::simulateAnswers(bank, input.students, input.missingShare, random);
  return {.bank = bank, .abilities = answers.abilities, .responses = answers.responses.cast<double>()};
}

}  // namespace

EMSCRIPTEN_BINDINGS(irt) {
  expose("calibrateItems", &calibrateItems);
  expose("estimateCorrelations", &estimateCorrelations);
  expose("isCorrelationMatrix", &irt::isCorrelationMatrix);
  expose("scoreResponses", &scoreResponses);
  expose("linearScores", &linearScores);
  expose("itemCurves", &itemCurves);
  expose("simulateItemTest", &simulateItemTest);
}

}  // namespace exitcast::js
