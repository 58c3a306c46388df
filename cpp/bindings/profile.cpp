#include "bindings/irt_values.h"
#include "profile/chances.h"

namespace exitcast::js {
namespace {

struct DomainColumns {
  VectorXd values;
  Nullable<VectorXd> errors;
  Nullable<VectorXd> levels;
  VectorXi states;
};

struct DomainTests {
  ProfileRule rule;
  VectorXi grade;
  std::vector<DomainColumns> domains;
  // A row for each domain of grade 0, then of grade 1, and so on.
  RowMatrix cuts;
};

void checkCuts(const ProfileRule& rule, const RowMatrix& cuts, const VectorXi& grade) {
  validate(rule);
  require(cuts.cols() == rule.highestLevel - 1 && allWithin(grade, 0, cuts.rows() / kDomains),
          "each grade needs a row of cuts per domain");
}

// Calls `judge` on each test's four domains, and returns the results.
template <class Judge>
auto forEachTest(const DomainTests& tests, const Judge& judge) {
  const auto& [rule, grade, columns, cuts] = tests;
  checkCuts(rule, cuts, grade);
  require(columns.size() == kDomains, "there must be four domains");
  for (const auto& [values, errors, levels, states] : columns) {
    require(values.size() == grade.size() && (!errors || errors->size() == grade.size()) &&
                (!levels || levels->size() == grade.size()) && states.size() == grade.size() && allWithin(states, 0, 4),
            "each test needs a score and a state per domain");
  }

  DomainScores domains;
  std::vector<decltype(judge(rule, domains))> results;
  results.reserve(grade.size());
  for (Index test = 0; test < grade.size(); ++test) {
    for (int domain = 0; domain < kDomains; ++domain) {
      const auto& [values, errors, levels, states] = columns[domain];
      const double level = levels ? (*levels)[test] : kMissing;
      const bool isLevel = level >= 1 && level <= rule.highestLevel && level == std::floor(level);
      domains[domain] = {
          .state = static_cast<ScoreState>(states[test]),
          .score = values[test],
          .error = errors ? (*errors)[test] : kMissing,
          .reportedLevel = isLevel ? static_cast<int>(level) : kNoLevel,
          .cuts = {cuts.row(grade[test] * kDomains + domain).data(), static_cast<std::size_t>(cuts.cols())}};
    }
    results.push_back(judge(rule, domains));
  }
  return results;
}

struct LevelChances {
  // A row for each domain of each test.
  RowMatrix levels;
  VectorXd profile;
  // A row for each test.
  RowMatrix bands;
};

LevelChances tabulate(const ProfileRule& rule, const std::vector<ProfileChances>& chances) {
  LevelChances table{.levels = RowMatrix(std::ssize(chances) * kDomains, rule.highestLevel),
                     .profile = columnOf<double>(chances, &ProfileChances::profile),
                     .bands = RowMatrix(std::ssize(chances), std::ssize(rule.bands))};
  for (Index test = 0; test < std::ssize(chances); ++test) {
    std::copy_n(chances[test].levels.data(), chances[test].levels.size(), table.levels.row(test * kDomains).data());
    std::copy_n(chances[test].bands.data(), chances[test].bands.size(), table.bands.row(test).data());
  }
  return table;
}

LevelChances chancesOfTests(const DomainTests& tests) {
  return tabulate(tests.rule, forEachTest(tests, profileChances));
}

struct LevelChancesInput {
  ProfileRule rule;
  irt::Abilities abilities;
  RowMatrix scores;
  // Scale points per unit of ability.
  VectorXd units;
  // The dimension of each domain.
  VectorXi places;
  VectorXi grade;
  RowMatrix cuts;
};

LevelChances chancesOfAbilities(const LevelChancesInput& input) {
  const auto& [rule, abilities, scores, units, places, grade, cuts] = input;
  validate(abilities);
  checkCuts(rule, cuts, grade);
  require(abilities.means.cols() == kDomains && units.size() == kDomains && scores.rows() == grade.size() &&
              grade.size() == abilities.means.rows(),
          "each student needs four scale scores and a grade");
  require(scores.cols() == kDomains && places.size() == kDomains && allWithin(places, 0, kDomains),
          "each domain needs a dimension");
  const MatrixXd scales = units.lazyProduct(units.transpose());
  const BandBoxes bands = boxesOfBands(rule);
  std::vector<ProfileChances> all;
  all.reserve(grade.size());
  for (Index student = 0; student < grade.size(); ++student) {
    const MatrixXd byDimension = scales.cwiseProduct(abilities.covarianceOf(student));
    VectorXd estimates(kDomains);
    MatrixXd covariance(kDomains, kDomains);
    for (Index domain = 0; domain < kDomains; ++domain) {
      estimates[domain] = scores(student, places[domain]);
      for (Index other = 0; other < kDomains; ++other)
        covariance(domain, other) = byDimension(places[domain], places[other]);
    }
    all.push_back(
        profileChancesOfEstimates(bands, estimates, covariance, cuts.middleRows(grade[student] * kDomains, kDomains)));
  }
  return tabulate(rule, all);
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
                  .status = columnOf<int>(profiles, &Profile::band),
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
