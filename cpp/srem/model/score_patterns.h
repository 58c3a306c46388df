#pragma once

#include <map>
#include <vector>

#include "srem/model/cohort.h"

namespace exitcast {

// One score of one test, with its row counted from the student's first.
struct Observation {
  int row = 0;
  int score = 0;
  double time = 0;
  double error = 0;

  auto operator<=>(const Observation&) const = default;
};

// Which scores a student has, when, and how precise. Students who share a pattern share a covariance matrix.
using ScorePattern = std::vector<Observation>;

class ScorePatterns {
 public:
  ScorePatterns() = default;
  ScorePatterns(const ScorePatterns&) = delete;
  ScorePatterns& operator=(const ScorePatterns&) = delete;

  // The index of these rows' pattern, which is added if it is new.
  int indexOf(const Cohort& cohort, Rows rows) {
    ScorePattern& pattern = scratch_;
    pattern.clear();
    for (int row = rows.begin; row < rows.end; ++row) {
      for (int score = 0; score < cohort.scores.cols(); ++score) {
        if (isMissing(cohort.scores(row, score)) || cohort.occasions.growth.row[row] == Design::kNoRow) continue;
        pattern.push_back({.row = row - rows.begin,
                           .score = score,
                           .time = cohort.occasions.time[row],
                           .error = cohort.errorOf(row, score)});
      }
    }
    const auto [entry, isNew] = indices_.try_emplace(pattern, static_cast<int>(patterns_.size()));
    if (isNew) patterns_.push_back(&entry->first);
    return entry->second;
  }

  [[nodiscard]] int size() const { return static_cast<int>(patterns_.size()); }
  const ScorePattern& operator[](int index) const { return *patterns_[index]; }

 private:
  std::map<ScorePattern, int> indices_;
  // Into `indices_`, so a copy would not do.
  std::vector<const ScorePattern*> patterns_;
  ScorePattern scratch_;
};

}  // namespace exitcast
