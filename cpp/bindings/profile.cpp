#include "bindings/irt_values.h"
#include "profile/chances.h"

namespace exitcast::js {
namespace {

struct DomainColumns {
  VectorXd values;
  Nullable<VectorXd> errors;
  VectorXi states;
};

struct DomainTests {
  VectorXi grade;
  std::vector<DomainColumns> domains;
  // A row for each domain of grade 0, then of grade 1, and so on.
  RowMatrix cuts;
};

// Calls `judge` on each test's four domains, and returns the results.
template <class Judge>
auto forEachTest(const DomainTests& tests, const Judge& judge) {
  const auto& [grade, columns, cuts] = tests;
  require(cuts.cols() == 4 && allWithin(grade, 0, cuts.rows() / kDomains), "each grade needs a row of cuts per domain");
  require(columns.size() == kDomains, "there must be four domains");
  for (const auto& [values, errors, states] : columns) {
    require(values.size() == grade.size() && (!errors || errors->size() == grade.size()) &&
                states.size() == grade.size() && allWithin(states, 0, 4),
            "each test needs a score and a state per domain");
  }

  std::array<DomainScore, kDomains> domains;
  std::vector<decltype(judge(domains))> results;
  results.reserve(grade.size());
  for (Index test = 0; test < grade.size(); ++test) {
    for (int domain = 0; domain < kDomains; ++domain) {
      const auto& [values, errors, states] = columns[domain];
      domains[domain] = {.state = static_cast<ScoreState>(states[test]),
                         .score = values[test],
                         .error = errors ? (*errors)[test] : kMissing};
      Eigen::Map<Eigen::RowVector4d>(domains[domain].cuts.data()) = cuts.row(grade[test] * kDomains + domain);
    }
    results.push_back(judge(domains));
  }
  return results;
}

struct LevelChances {
  // A row for each domain of each test.
  RowMatrix levels;
  VectorXd profile;
  VectorXd emerging;
  VectorXd progressing;
  VectorXd proficient;
};

LevelChances tabulate(const std::vector<ProfileChances>& chances) {
  RowMatrix levels(std::ssize(chances) * kDomains, kLevels);
  for (Index test = 0; test < std::ssize(chances); ++test)
    std::copy_n(chances[test].levels.data(), kDomains * kLevels, levels.row(test * kDomains).data());
  return {.levels = std::move(levels),
          .profile = columnOf<double>(chances, &ProfileChances::profile),
          .emerging = columnOf<double>(chances, &ProfileChances::emerging),
          .progressing = columnOf<double>(chances, &ProfileChances::progressing),
          .proficient = columnOf<double>(chances, &ProfileChances::proficient)};
}

LevelChances chancesOfTests(const DomainTests& tests) { return tabulate(forEachTest(tests, profileChances)); }

struct LevelChancesInput {
  irt::Abilities abilities;
  RowMatrix scores;
  // Scale points per unit of ability.
  VectorXd units;
  VectorXi grade;
  RowMatrix cuts;
};

LevelChances chancesOfAbilities(const LevelChancesInput& input) {
  const auto& [abilities, scores, units, grade, cuts] = input;
  validate(abilities);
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
  return tabulate(all);
}

// Per test. `levels` and `pointsNeeded` have a column per domain.
struct Profiles {
  std::vector<VectorXi> levels;
  std::vector<VectorXd> pointsNeeded;
  VectorXi status;
  VectorXi furthestDomain;
  VectorXd lowestMargin;
};

Profiles classifyTests(const DomainTests& tests) {
  const std::vector<Profile> profiles = forEachTest(tests, classify);
  Profiles result{.levels = {},
                  .pointsNeeded = {},
                  .status = columnOf<int>(profiles, &Profile::status),
                  .furthestDomain = columnOf<int>(profiles, &Profile::furthestDomain),
                  .lowestMargin = columnOf<double>(profiles, &Profile::lowestMargin)};
  for (int domain = 0; domain < kDomains; ++domain) {
    result.levels.push_back(columnOf<int>(profiles, [&](const Profile& one) { return one.levels[domain]; }));
    result.pointsNeeded.push_back(
        columnOf<double>(profiles, [&](const Profile& one) { return one.pointsNeeded[domain]; }));
  }
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(profile) {
  expose("classify", &classifyTests);
  expose("profileChances", &chancesOfTests);
  expose("levelChances", &chancesOfAbilities);
}

}  // namespace exitcast::js
