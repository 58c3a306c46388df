// What failure.js needs from C++.

#include <emscripten/bind.h>

#include <exception>
#include <new>

namespace exitcast::js {
namespace {

emscripten::val messageAt(std::uintptr_t thrown) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): an exception reaches JavaScript as its address.
  return emscripten::val(reinterpret_cast<const std::exception*>(thrown)->what());
}

}  // namespace

EMSCRIPTEN_BINDINGS(failure) {
  // Otherwise `new` aborts when memory runs out.
  std::set_new_handler([] { throw std::bad_alloc(); });
  emscripten::function("messageAt", &messageAt);
}

}  // namespace exitcast::js
