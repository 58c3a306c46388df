#include "srem/likelihood/packed_data.h"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

namespace exitcast {

PackedData::PackedData(const Cohort& tests, const Model& chosen) : cohort(tests), model(chosen), layout(tests, chosen) {
  cohort.check();
  scoreCentre = scoreTermCentre(cohort, model.scoreTerm);
  const ExitRecords records(cohort, model, scoreCentre);
  // Without school effects any grouping gives the same sum, and blocks bound the memory that one takes.
  constexpr int kBlock = 1000;
  schools.resize(model.schoolEffects ? cohort.schools : cohort.students() / kBlock + 1);
  students.reserve(cohort.students() + 1);
  scores.reserve(cohort.scores.size());
  periods.reserve(records.size());
  std::vector<std::tuple<int, int, int>> order;
  order.reserve(cohort.students());
  for (int student = 0; student < cohort.students(); ++student) {
    order.emplace_back(model.schoolEffects ? cohort.school[student] : student / kBlock,
                       patterns.indexOf(cohort, cohort.rowsOf(student)), student);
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
    for (const Observation& observation : patterns[pattern]) {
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

void PackedData::findKinds() {
  // The commonest kinds come early. The rest are not looked for, which bounds the time and memory.
  constexpr size_t kMostCandidates = 10'000;
  constexpr int kFewestToShare = 3;
  std::map<std::tuple<int, bool, std::vector<Period>>, int> candidates;
  std::tuple<int, bool, std::vector<Period>> key;
  std::vector<int> members;
  for (const std::vector<Group>& groups : schools) {
    for (const Group& group : groups) {
      for (Student& own : std::span(students).subspan(group.begin, group.end - group.begin)) {
        if (own.periods == 0) continue;
        std::get<0>(key) = group.pattern;
        std::get<1>(key) = own.endsInExit;
        std::get<2>(key).assign(periods.begin() + own.firstPeriod, periods.begin() + own.firstPeriod + own.periods);
        auto found = candidates.find(key);
        if (found == candidates.end()) {
          if (candidates.size() == kMostCandidates) continue;
          found = candidates.emplace(key, members.size()).first;
          members.push_back(0);
        }
        own.kind = found->second;
        ++members[own.kind];
      }
    }
  }
  std::vector<int> numbers;
  numbers.reserve(members.size());
  for (const int count : members) numbers.push_back(count < kFewestToShare ? kNoKind : kinds++);
  for (Student& own : students) {
    if (own.kind != kNoKind) own.kind = numbers[own.kind];
  }
}

}  // namespace exitcast
