#pragma once

// Plain JavaScript values in and out. Everything is copied, so JavaScript holds nothing that it must free.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

#include "numerics/grouped_logistic.h"
#include "numerics/progress.h"
#include "numerics/summaries.h"

namespace exitcast::js {

using emscripten::val;

// More of anything than fits in memory. Counts and labels size arrays and loops, so none may be larger.
inline constexpr int kTooMany = 1 << 25;

inline int readCount(const val& number) {
  const double count = number.as<double>();
  require(count >= 0 && count < kTooMany, "a count is out of range");
  return static_cast<int>(count);
}

template <class Scalar>
Vector<Scalar> readVector(const val& array) {
  Vector<Scalar> result(array["length"].as<int>());
  val(emscripten::typed_memory_view(result.size(), result.data())).call<void>("set", array);
  if constexpr (std::is_integral_v<Scalar>) require(allWithin(result, -kTooMany, kTooMany), "a label is out of range");
  return result;
}

inline VectorXd readDoubles(const val& array) { return readVector<double>(array); }
inline VectorXi readInts(const val& array) { return readVector<int>(array); }
inline std::uint64_t readSeed(const val& seed) { return static_cast<std::uint64_t>(seed.as<double>()); }

// A matrix is `{rows, columns, values}`, with the values row by row.
template <class Scalar = double>
Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> readMatrix(const val& matrix) {
  const Vector<Scalar> values = readVector<Scalar>(matrix["values"]);
  const int rows = readCount(matrix["rows"]);
  const int columns = readCount(matrix["columns"]);
  require(values.size() == static_cast<std::int64_t>(rows) * columns, "a matrix needs rows times columns values");
  return values.template reshaped<Eigen::RowMajor>(rows, columns);
}

inline Progress readProgress(const val& callback) {
  if (callback.isUndefined()) return ignoreProgress;
  return [callback](double share) { callback(share); };
}

// `{group, score, outcome}`, each an array.
inline std::vector<ScoredOutcome> readScoredOutcomes(const val& cases) {
  const VectorXi group = readInts(cases["group"]);
  const VectorXd score = readDoubles(cases["score"]);
  const VectorXi outcome = readInts(cases["outcome"]);
  require(score.size() == group.size() && outcome.size() == group.size(), "each case needs a score and an outcome");
  std::vector<ScoredOutcome> result;
  result.reserve(group.size());
  for (Index i = 0; i < group.size(); ++i)
    result.push_back({.group = group[i], .score = score[i], .event = outcome[i] == 1});
  return result;
}

inline val object(std::initializer_list<std::pair<const char*, val>> fields) {
  val result = val::object();
  for (const auto& [name, value] : fields) result.set(name, value);
  return result;
}

template <class Scalar>
val write(const Vector<Scalar>& values) {
  return val(emscripten::typed_memory_view(values.size(), values.data())).call<val>("slice");
}

inline val writeMatrix(const RowMatrix& matrix) {
  return object({{"rows", val(static_cast<int>(matrix.rows()))},
                 {"columns", val(static_cast<int>(matrix.cols()))},
                 {"values", write<double>(matrix.reshaped<Eigen::RowMajor>())}});
}

// One array with a field of each item.
template <class Scalar, class Item, class Field>
val writeField(const std::vector<Item>& items, const Field& field) {
  Vector<Scalar> values(items.size());
  for (Index i = 0; i < values.size(); ++i) values[i] = static_cast<Scalar>(std::invoke(field, items[i]));
  return write(values);
}

inline val write(const std::vector<Range>& ranges) {
  return object({{"estimate", writeField<double>(ranges, &Range::estimate)},
                 {"low", writeField<double>(ranges, &Range::low)},
                 {"high", writeField<double>(ranges, &Range::high)}});
}

}  // namespace exitcast::js
