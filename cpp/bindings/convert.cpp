#include "bindings/convert.h"

namespace exitcast::js {

std::string declare(Interfaces& interfaces, const char* name, const std::string& body) {
  requireField(interfaces.try_emplace(name, body).first->second == body, name, "names two different structs");
  return name;
}

void requireField(bool condition, const char* field, const char* expectation) {
  if (!condition) throw std::invalid_argument(std::string(field) + " " + expectation);
}

void refuseOtherFields(const val& object, std::span<const char* const> known) {
  const val keys = val::global("Object").call<val>("keys", object);
  for (int index = 0; index < lengthOf(keys, "keys"); ++index) {
    const auto key = keys[index].as<std::string>();
    requireField(std::ranges::find(known, key) != known.end(), key.c_str(), "is not a field of this input");
  }
}

int lengthOf(const val& array, const char* field) {
  requireField(!array.isUndefined() && !array.isNull() && !array.isString() && array["length"].isNumber(), field,
               "must be an array");
  return array["length"].as<int>();
}

}  // namespace exitcast::js
