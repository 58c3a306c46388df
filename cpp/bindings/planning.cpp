#include "bindings/calls.h"
#include "planning/caseload.h"
#include "planning/growth.h"

namespace exitcast::js {
namespace {

struct CaseloadInput {
  PastSprings past;
  Schools schools;
  TurnoverChoices choices;
  NewestTests newest;
  std::optional<CaseloadRoster> roster;
};

struct CaseloadProjection {
  std::vector<CaseloadSpring> springs;
  // The rates in force.
  double leaving = 0;
  double arrivals = 0;
  // By school: where most go from its highest grade, and their share. kNowhere if that is the last grade.
  VectorXi nextSchool;
  VectorXd nextSchoolShare;
};

CaseloadProjection caseload(const CaseloadInput& input) {
  const Turnover turnover = learnTurnover(input.past, input.schools, input.choices);
  const RowMatrix& teaches = input.schools.teaches;
  CaseloadProjection result{.springs = projectCaseload(input.newest, input.roster, turnover, input.schools.lastGrade),
                            .leaving = turnover.leaving,
                            .arrivals = turnover.arrivals.sum(),
                            .nextSchool = VectorXi::Constant(teaches.rows(), kNowhere),
                            .nextSchoolShare = VectorXd::Zero(teaches.rows())};
  for (Index school = 0; school < teaches.rows(); ++school) {
    Index top = kGrades - 1;
    while (top >= 0 && teaches(school, top) == 0) --top;
    if (top < 0) continue;
    for (const Move& move : turnover.moves[school * kGrades + top]) {
      if (move.share <= result.nextSchoolShare[school]) continue;
      result.nextSchool[school] = move.school;
      result.nextSchoolShare[school] = move.share;
    }
  }
  return result;
}

struct GrowthOfGroup {
  VectorXd surprises;
};

Range medianGrowth(const GrowthOfGroup& group) { return medianGrowthPercentile(group.surprises); }

}  // namespace

EMSCRIPTEN_BINDINGS(planning) {
  expose("projectCaseload", &caseload);
  expose("medianGrowthPercentile", &medianGrowth);
}

}  // namespace exitcast::js
