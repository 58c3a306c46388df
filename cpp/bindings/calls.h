#pragma once

// To add a call, write a function from one plain struct to its result, `expose` it, and run
// "npm run build:engine". Its TypeScript types follow from the structs: see convert.h.

#include <emscripten/bind.h>

#include <functional>

#include "bindings/convert.h"

namespace exitcast::js {

struct Call {
  std::function<val(const val&)> run;
  std::string (*inputType)(Interfaces&);
  std::string (*resultType)(Interfaces&);
};

void addCall(const char* name, const Call& call);

template <class Result, class Parameter>
void expose(const char* name, Result (*function)(Parameter)) {
  using Input = std::remove_cvref_t<Parameter>;
  addCall(name, {.run =
                     [function](const val& input) {
                       // A statement of its own, so that the input's memory is free before the result is copied.
                       const Result result = function(read<Input>(input, "the input"));
                       return write(result);
                     },
                 .inputType = &Converter<Input>::type,
                 .resultType = &Converter<Result>::type});
}

}  // namespace exitcast::js
