#pragma once

// The fields of a plain struct, and their names, as the compiler knows them. Only Clang builds the bindings, so this
// can lean on how Clang prints a template's arguments.

#include <array>
#include <string_view>
#include <tuple>
#include <utility>

namespace exitcast::js {

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++26-extensions"
template <class Record>
constexpr auto fieldsOf(Record& record) {
  auto& [... fields] = record;
  return std::tie(fields...);
}
#pragma clang diagnostic pop

// Gives a record's fields addresses while compiling, although no record is made.
template <class Record>
union Unconstructed {
  char nothing = 0;
  Record record;

  constexpr Unconstructed() {}   // NOLINT(modernize-use-equals-default): a default would be deleted
  constexpr ~Unconstructed() {}  // NOLINT(modernize-use-equals-default)
};

template <class Record>
inline constexpr Unconstructed<Record> kUnconstructed;

// The name that ends a signature such as "nameOf() [Field = &kUnconstructed.record.cohort]".
consteval std::string_view lastNameIn(std::string_view signature) {
  signature.remove_suffix(1);
  return signature.substr(signature.find_last_of(".: ") + 1);
}

template <auto Field>
consteval std::string_view nameOf() {
  return lastNameIn(__PRETTY_FUNCTION__);
}

template <class Type>
consteval std::string_view nameOf() {
  return lastNameIn(__PRETTY_FUNCTION__);
}

// A copy that ends in a zero, so that the rest of the signature stays out of the program.
template <size_t Size>
consteval auto copyOf(std::string_view name) {
  std::array<char, Size + 1> copy{};
  name.copy(copy.data(), Size);
  return copy;
}

template <class Type>
inline constexpr auto kTypeName = copyOf<nameOf<Type>().size()>(nameOf<Type>());

template <auto Field>
inline constexpr auto kFieldName = copyOf<nameOf<Field>().size()>(nameOf<Field>());

// Calls `visit(name, field)` on each field in turn.
template <class Record, class Visit>
void forEachField(Record& record, const Visit& visit) {
  using Plain = std::remove_const_t<Record>;
  const auto fields = fieldsOf(record);
  [&]<size_t... At>(std::index_sequence<At...>) {
    (visit(kFieldName<&std::get<At>(fieldsOf(kUnconstructed<Plain>.record))>.data(), std::get<At>(fields)), ...);
  }(std::make_index_sequence<std::tuple_size_v<decltype(fields)>>());
}

}  // namespace exitcast::js
