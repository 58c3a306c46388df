#pragma once

// Plain JavaScript values in and out. Everything is copied, so JavaScript holds nothing that it must free.
//
// `Converter<T>` reads a T, writes one, and gives its TypeScript type. A plain struct needs no code of its own: it
// is an object with the same fields, so the struct is the only place where they are listed.

#include <emscripten/val.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bindings/reflection.h"
#include "numerics/progress.h"
#include "numerics/summaries.h"

namespace exitcast::js {

using emscripten::val;
using IntMatrix = Eigen::Matrix<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// More of anything than fits in memory. Counts and labels size arrays and loops, so none may be larger.
inline constexpr int kTooMany = 1 << 25;

// The bodies of TypeScript's interfaces, by name.
using Interfaces = std::map<std::string, std::string>;

// Returns `name`. Two structs of one name must have the same fields.
std::string declare(Interfaces& interfaces, const char* name, const std::string& body);
void requireField(bool condition, const char* field, const char* expectation);
void refuseOtherFields(const val& object, std::span<const char* const> known);
int lengthOf(const val& array, const char* field);

template <class T>
struct Converter;

// A field that may be left out is a std::optional. One that must be given, if only as null, is a Nullable.
template <class T>
struct Nullable : std::optional<T> {
  using std::optional<T>::optional;
};

template <class T>
concept Omittable = requires { Converter<T>::omitted(); };

template <class T>
T read(const val& value, const char* field) {
  if constexpr (Omittable<T>) {
    if (value.isUndefined()) return Converter<T>::omitted();
  }
  requireField(!value.isUndefined(), field, "is missing");
  return Converter<T>::read(value, field);
}

template <class T>
val write(const T& value) {
  return Converter<T>::write(value);
}

template <>
struct Converter<bool> {
  static bool read(const val& value, const char* field) {
    requireField(value.isTrue() || value.isFalse(), field, "must be true or false");
    return value.isTrue();
  }
  static val write(bool value) { return val(value); }
  static std::string type(Interfaces& /*interfaces*/) { return "boolean"; }
};

// An int or an Index that is read is a count, and a std::uint64_t is a seed.
template <class Number>
  requires std::is_arithmetic_v<Number>
struct Converter<Number> {
  static Number read(const val& value, const char* field) {
    requireField(value.isNumber(), field, "must be a number");
    const auto number = value.as<double>();
    if constexpr (std::signed_integral<Number>)
      requireField(number >= 0 && number < kTooMany, field, "is out of range");
    return static_cast<Number>(number);
  }
  static val write(Number value) { return val(static_cast<double>(value)); }
  static std::string type(Interfaces& /*interfaces*/) { return "number"; }
};

// Specialise this with an array of an enumeration's names, in its order.
template <class Enum>
inline constexpr std::nullptr_t kNames = nullptr;

template <class Enum>
  requires std::is_enum_v<Enum>
struct Converter<Enum> {
  static Enum read(const val& value, const char* field) {
    const auto found = std::ranges::find(kNames<Enum>, value.isString() ? value.as<std::string>() : "");
    requireField(found != kNames<Enum>.end(), field, "is not one of its choices");
    return static_cast<Enum>(found - kNames<Enum>.begin());
  }
  static val write(Enum value) { return val(kNames<Enum>.at(static_cast<size_t>(value))); }
  static std::string type(Interfaces& /*interfaces*/) {
    std::string choices;
    for (const char* name : kNames<Enum>) choices.append(choices.empty() ? "\"" : " | \"").append(name).append("\"");
    return choices;
  }
};

template <class Numbers>
void copyInto(Numbers& target, const val& array, const char* field) {
  val(emscripten::typed_memory_view(target.size(), target.data())).call<void>("set", array);
  if constexpr (std::is_integral_v<typename Numbers::Scalar>) {
    requireField(target.size() == 0 || (target.minCoeff() >= -kTooMany && target.maxCoeff() < kTooMany), field,
                 "has a label out of range");
  }
}

template <class Numbers>
val typedArrayOf(const Numbers& numbers) {
  return val(emscripten::typed_memory_view(numbers.size(), numbers.data())).call<val>("slice");
}

template <class Scalar>
  requires std::same_as<Scalar, double> || std::same_as<Scalar, int>
struct Converter<Vector<Scalar>> {
  static Vector<Scalar> read(const val& array, const char* field) {
    Vector<Scalar> result(lengthOf(array, field));
    copyInto(result, array, field);
    return result;
  }
  static val write(const Vector<Scalar>& values) { return typedArrayOf(values); }
  static std::string type(Interfaces& /*interfaces*/) {
    return std::is_integral_v<Scalar> ? "Int32Array" : "Float64Array";
  }
};

// A matrix is `{rows, columns, values}`, with the values row by row.
template <class Scalar, int Order>
struct Converter<Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Order>> {
  using ByRow = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  static ByRow read(const val& matrix, const char* field) {
    requireField(!matrix.isNull(), field, "must be a matrix");
    const auto rows = js::read<int>(matrix["rows"], "rows");
    const auto columns = js::read<int>(matrix["columns"], "columns");
    const val values = matrix["values"];
    requireField(lengthOf(values, field) == static_cast<std::int64_t>(rows) * columns, field,
                 "needs rows times columns values");
    ByRow result(rows, columns);
    copyInto(result, values, field);
    return result;
  }
  static val write(const ByRow& matrix) {
    val result = val::object();
    result.set("rows", js::write(matrix.rows()));
    result.set("columns", js::write(matrix.cols()));
    result.set("values", typedArrayOf(matrix));
    return result;
  }
  static std::string type(Interfaces& interfaces) {
    return "Matrix<" + Converter<Vector<Scalar>>::type(interfaces) + ">";
  }
};

template <class Item>
struct Converter<std::vector<Item>> {
  static std::vector<Item> read(const val& array, const char* field) {
    const int length = lengthOf(array, field);
    std::vector<Item> items;
    items.reserve(length);
    for (int index = 0; index < length; ++index) items.push_back(js::read<Item>(array[index], field));
    return items;
  }
  static val write(const std::vector<Item>& items) {
    const val array = val::array();
    for (const Item& item : items) array.call<void>("push", js::write(item));
    return array;
  }
  static std::string type(Interfaces& interfaces) { return "Array<" + Converter<Item>::type(interfaces) + ">"; }
};

template <class T>
struct Converter<std::optional<T>> {
  static std::optional<T> omitted() { return std::nullopt; }
  static T read(const val& value, const char* field) { return js::read<T>(value, field); }
  static val write(const std::optional<T>& value) { return value ? js::write(*value) : val::undefined(); }
  static std::string type(Interfaces& interfaces) { return Converter<T>::type(interfaces) + " | undefined"; }
};

template <class T>
struct Converter<Nullable<T>> {
  static Nullable<T> read(const val& value, const char* field) {
    return value.isNull() ? Nullable<T>() : Nullable<T>(js::read<T>(value, field));
  }
  static val write(const Nullable<T>& value) { return value ? js::write(*value) : val::null(); }
  static std::string type(Interfaces& interfaces) { return Converter<T>::type(interfaces) + " | null"; }
};

template <>
struct Converter<Progress> {
  static Progress omitted() { return ignoreProgress; }
  static Progress read(const val& callback, const char* field) {
    requireField(callback.typeOf().as<std::string>() == "function", field, "must be a function");
    return [callback](double share) { callback(share); };
  }
  static std::string type(Interfaces& /*interfaces*/) { return "(share: number) => void"; }
};

template <class Record>
  requires std::is_aggregate_v<Record>
struct Converter<Record> {
  // A misnamed field shows as a missing one, unless it may be left out. A record with such a field therefore
  // refuses names that it does not know, and the others accept an object that holds more than they need.
  static Record read(const val& object, const char* field) {
    requireField(!object.isNull(), field, "must be an object");
    Record record;
    std::vector<const char*> names;
    bool hasOmittable = false;
    forEachField(record, [&]<class T>(const char* name, T& value) {
      value = js::read<T>(object[name], name);
      names.push_back(name);
      hasOmittable = hasOmittable || Omittable<T>;
    });
    if (hasOmittable) refuseOtherFields(object, names);
    return record;
  }
  static val write(const Record& record) {
    val object = val::object();
    forEachField(record, [&](const char* name, const auto& value) { object.set(name, js::write(value)); });
    return object;
  }
  static std::string type(Interfaces& interfaces) {
    const Record record{};
    std::string body;
    forEachField(record, [&]<class T>(const char* name, const T& /*value*/) {
      body.append("  ").append(name).append(Omittable<T> ? "?: " : ": ");
      body.append(Converter<T>::type(interfaces)).append(";\n");
    });
    return declare(interfaces, kTypeName<Record>.data(), body);
  }
};

// One vector with a field of each item. A long list goes out as such columns, never as an object per item.
template <class Scalar, class Item, class Field>
Vector<Scalar> columnOf(const std::vector<Item>& items, const Field& field) {
  Vector<Scalar> values(items.size());
  for (Index i = 0; i < values.size(); ++i) values[i] = static_cast<Scalar>(std::invoke(field, items[i]));
  return values;
}

struct Ranges {
  VectorXd estimate;
  VectorXd low;
  VectorXd high;
};

template <>
struct Converter<std::vector<Range>> {
  static val write(const std::vector<Range>& ranges) {
    return js::write(Ranges{.estimate = columnOf<double>(ranges, &Range::estimate),
                            .low = columnOf<double>(ranges, &Range::low),
                            .high = columnOf<double>(ranges, &Range::high)});
  }
  static std::string type(Interfaces& interfaces) { return Converter<Ranges>::type(interfaces); }
};

}  // namespace exitcast::js
