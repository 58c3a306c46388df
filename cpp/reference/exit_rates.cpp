#include "reference/exit_rates.h"

namespace exitcast {

RowMatrix fitExitRates(const PastExits& past) {
  // The tests that the rule counts for in a district's rate, and the district's rate in a grade's.
  constexpr double kRuleTests = 4;
  constexpr double kDistrictTests = 10;
  const Index size = past.grade.size();
  require(past.shortfall.size() == size && past.meetsRule.size() == size && past.metBefore.size() == size &&
              past.exited.size() == size && allWithin(past.grade, 0, kGrades) && allWithin(past.exited, 0, 2),
          "each test needs its grade and its outcome");
  require(past.wholeness >= 0 && past.wholeness <= 1 && past.smallestGroup > 0,
          "wholeness is a share, and a group has a size");
  RowMatrix tests = RowMatrix::Zero(kOutcomes, kGrades);
  RowMatrix exits = tests;
  for (Index test = 0; test < size; ++test) {
    const auto outcome =
        static_cast<Index>(outcomeOf(past.meetsRule[test] == 1, past.shortfall[test] < 1, past.metBefore[test] == 1));
    tests(outcome, past.grade[test]) += past.wholeness;
    exits(outcome, past.grade[test]) += past.wholeness * past.exited[test];
  }
  const auto shrunk = [&](double exited, double tested, double toward, double usualTests) {
    const double share = ownShare(tested, past.smallestGroup);
    return (share * exited + usualTests * toward) / (share * tested + usualTests);
  };
  RowMatrix rates(kOutcomes, kGrades);
  for (Index outcome = 0; outcome < kOutcomes; ++outcome) {
    const bool meetsRule =
        outcome == static_cast<Index>(Outcome::kMet) || outcome == static_cast<Index>(Outcome::kMetAgain);
    const double overall = shrunk(exits.row(outcome).sum(), tests.row(outcome).sum(), meetsRule ? 1 : 0, kRuleTests);
    for (Index grade = 0; grade < kGrades; ++grade)
      rates(outcome, grade) = shrunk(exits(outcome, grade), tests(outcome, grade), overall, kDistrictTests);
  }
  return rates;
}

}  // namespace exitcast
