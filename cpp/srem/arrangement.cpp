#include "srem/arrangement.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace exitcast {

Arrangement::Arrangement(const Cohort& tests, const Model& chosen)
    : cohort(tests), model(chosen), layout(tests, chosen), schools(tests.schools) {
  cohort.check();
  scoreCentre = scoreTermCentre(cohort, model.scoreTerm);
  const ExitRecords records(cohort, model, scoreCentre);
  std::vector<std::tuple<int, int, int>> order;
  order.reserve(cohort.students());
  for (int student = 0; student < cohort.students(); ++student) {
    order.emplace_back(cohort.school[student], patterns.indexOf(cohort, cohort.rowsOf(student)), student);
  }
  std::ranges::sort(order);

  const auto openStudent = [&] {
    students.push_back({.firstScore = static_cast<int>(scores.size()),
                        .firstPeriod = static_cast<int>(periods.size()),
                        .periods = 0,
                        .endsInExit = false});
  };
  for (const auto& [school, pattern, student] : order) {
    std::vector<Group>& groups = schools[school];
    const int position = static_cast<int>(students.size());
    if (groups.empty() || groups.back().pattern != pattern) {
      groups.push_back({.pattern = pattern, .begin = position, .end = position});
    }
    ++groups.back().end;
    openStudent();
    for (const Observation& observation : patterns.all()[pattern]) {
      const int row = cohort.firstRow[student] + observation.row;
      scores.push_back(
          {.value = cohort.scores(row, observation.score),
           .cell = cohort.occasions.growth.row[row] * static_cast<int>(layout.scores) + observation.score});
    }
    for (int record = records.first[student]; record < records.first[student + 1]; ++record) {
      const int row = records.row[record];
      periods.push_back({.scoreTerm = records.scoreTerm[record], .designRow = cohort.occasions.hazard.row[row]});
      ++students.back().periods;
      students.back().endsInExit = cohort.exited[row] == 1;
    }
  }
  openStudent();
  findKinds();
}

void Arrangement::findKinds() {
  constexpr size_t kFewestToShare = 3;
  // Each kind's table takes about 30 kB.
  constexpr int kMostKinds = 2000;
  if (model.shared == Shared::kNone) return;
  std::map<std::tuple<int, bool, std::vector<Period>>, std::vector<int>> members;
  for (const std::vector<Group>& groups : schools) {
    for (const Group& group : groups) {
      for (int student = group.begin; student < group.end; ++student) {
        const Student& own = students[student];
        const auto first = periods.begin() + own.firstPeriod;
        if (own.periods > 0) members[{group.pattern, own.endsInExit, {first, first + own.periods}}].push_back(student);
      }
    }
  }
  for (const auto& [kind, alike] : members) {
    if (alike.size() < kFewestToShare || kinds == kMostKinds) continue;
    for (const int student : alike) students[student].kind = kinds;
    ++kinds;
  }
}

}  // namespace exitcast
