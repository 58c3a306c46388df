#include "profile/profile.h"

#include "bindings/convert.h"

namespace exitcast::js {
namespace {

// Calls `judge` on each test's four domains, and returns the results.
template <class Judge>
auto forEachTest(const val& input, const Judge& judge) {
  const VectorXi grade = readInts(input["grade"]);
  const RowMatrix cuts = readMatrix(input["cuts"]);
  require(cuts.cols() == 4 && allWithin(grade, 0, cuts.rows() / kDomains), "each grade needs a row of cuts per domain");
  require(readCount(input["domains"]["length"]) == kDomains, "there must be four domains");
  std::array<VectorXd, kDomains> scores;
  std::array<VectorXd, kDomains> errors;
  std::array<VectorXi, kDomains> states;
  for (int domain = 0; domain < kDomains; ++domain) {
    const val own = input["domains"][domain];
    scores[domain] = readDoubles(own["values"]);
    errors[domain] = own["errors"].as<bool>() ? readDoubles(own["errors"]) : VectorXd::Constant(grade.size(), kMissing);
    states[domain] = readInts(own["states"]);
    require(scores[domain].size() == grade.size() && errors[domain].size() == grade.size() &&
                states[domain].size() == grade.size() && allWithin(states[domain], 0, 4),
            "each test needs a score and a state per domain");
  }

  std::array<DomainScore, kDomains> domains;
  std::vector<decltype(judge(domains))> results;
  results.reserve(grade.size());
  for (Index test = 0; test < grade.size(); ++test) {
    for (int domain = 0; domain < kDomains; ++domain) {
      domains[domain] = {.state = static_cast<ScoreState>(states[domain][test]),
                         .score = scores[domain][test],
                         .error = errors[domain][test]};
      Eigen::Map<Eigen::RowVector4d>(domains[domain].cuts.data()) = cuts.row(grade[test] * kDomains + domain);
    }
    results.push_back(judge(domains));
  }
  return results;
}

val chancesOfTests(const val& input) {
  const std::vector<ProfileChances> chances = forEachTest(input, profileChances);
  RowMatrix levels(std::ssize(chances) * kDomains, 5);
  for (Index test = 0; test < std::ssize(chances); ++test)
    levels.middleRows(test * kDomains, kDomains) = chances[test].levels;
  return object({{"levels", writeMatrix(levels)},
                 {"emerging", writeField<double>(chances, &ProfileChances::emerging)},
                 {"progressing", writeField<double>(chances, &ProfileChances::progressing)},
                 {"proficient", writeField<double>(chances, &ProfileChances::proficient)}});
}

val classifyTests(const val& input) {
  const std::vector<Profile> profiles = forEachTest(input, classify);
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

EMSCRIPTEN_BINDINGS(profile) {
  emscripten::function("classify", &classifyTests);
  emscripten::function("profileChances", &chancesOfTests);
}

}  // namespace exitcast::js
