#include <emscripten/val.h>

#include "util/assertion.hpp"

void weightlab::throwInternalError(const std::string& message) {
  emscripten::val::global("Error").new_(message).throw_();
}
