#include <algorithm>

#include "bindings/irt_values.h"
#include "profile/chances.h"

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

val writeChances(const std::vector<ProfileChances>& chances) {
  RowMatrix levels(std::ssize(chances) * kDomains, kLevels);
  for (Index test = 0; test < std::ssize(chances); ++test)
    std::copy_n(chances[test].levels.data(), kDomains * kLevels, levels.row(test * kDomains).data());
  return object({{"levels", writeMatrix(levels)},
                 {"profile", writeField<double>(chances, &ProfileChances::profile)},
                 {"emerging", writeField<double>(chances, &ProfileChances::emerging)},
                 {"progressing", writeField<double>(chances, &ProfileChances::progressing)},
                 {"proficient", writeField<double>(chances, &ProfileChances::proficient)}});
}

val chancesOfTests(const val& input) { return writeChances(forEachTest(input, profileChances)); }

val chancesOfAbilities(const val& input) {
  const irt::Abilities abilities = readAbilities(input["abilities"]);
  const RowMatrix scores = readMatrix(input["scores"]);
  const VectorXd units = readDoubles(input["units"]);
  const RowMatrix cuts = readMatrix(input["cuts"]);
  const VectorXi grade = readInts(input["grade"]);
  require(abilities.means.cols() == kDomains && units.size() == kDomains && scores.rows() == grade.size() &&
              grade.size() == abilities.means.rows() && allWithin(grade, 0, cuts.rows() / kDomains),
          "each student needs four scale scores and a grade with a row of cuts per domain");
  const MatrixXd scales = units.lazyProduct(units.transpose());
  std::vector<ProfileChances> all;
  all.reserve(grade.size());
  for (Index student = 0; student < grade.size(); ++student) {
    all.push_back(profileChancesOfEstimates(scores.row(student), scales.cwiseProduct(abilities.covarianceOf(student)),
                                            cuts.middleRows(grade[student] * kDomains, kDomains)));
  }
  return writeChances(all);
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
  emscripten::function("levelChances", &chancesOfAbilities);
}

}  // namespace exitcast::js
