#include "profile/profile.h"

#include "bindings/convert.h"

namespace exitcast::js {
namespace {

val classifyTests(const val& input) {
  const VectorXi grade = readInts(input["grade"]);
  const RowMatrix cuts = readMatrix(input["cuts"]);
  require(cuts.cols() == 4 && allWithin(grade, 0, cuts.rows() / kDomains), "each grade needs a row of cuts per domain");
  std::array<VectorXd, kDomains> scores;
  std::array<VectorXi, kDomains> states;
  for (int domain = 0; domain < kDomains; ++domain) {
    scores[domain] = readDoubles(input["domains"][domain]["values"]);
    states[domain] = readInts(input["domains"][domain]["states"]);
    require(scores[domain].size() == grade.size() && states[domain].size() == grade.size() &&
                allWithin(states[domain], 0, 4),
            "each test needs a score and a state per domain");
  }

  std::vector<Profile> profiles(grade.size());
  for (Index test = 0; test < grade.size(); ++test) {
    std::array<DomainScore, kDomains> domains;
    for (int domain = 0; domain < kDomains; ++domain) {
      domains[domain] = {.state = static_cast<ScoreState>(states[domain][test]), .score = scores[domain][test]};
      Eigen::Map<Eigen::RowVector4d>(domains[domain].cuts.data()) = cuts.row(grade[test] * kDomains + domain);
    }
    profiles[test] = classify(domains);
  }
  val levels = val::array();
  val pointsNeeded = val::array();
  for (int domain = 0; domain < kDomains; ++domain) {
    levels.call<void>("push", writeField<int>(profiles, [&](const Profile& one) { return one.levels[domain]; }));
    pointsNeeded.call<void>("push",
                            writeField<double>(profiles, [&](const Profile& one) { return one.pointsNeeded[domain]; }));
  }
  return object({{"levels", levels},
                 {"pointsNeeded", pointsNeeded},
                 {"status", writeField<int>(profiles, &Profile::status)},
                 {"furthestDomain", writeField<int>(profiles, &Profile::furthestDomain)},
                 {"lowestMargin", writeField<double>(profiles, &Profile::lowestMargin)}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(profile) { emscripten::function("classify", &classifyTests); }

}  // namespace exitcast::js
