// The module that the package ships.
#include "exports.hpp"

EMSCRIPTEN_BINDINGS(weightlab) {
  weightlab::js::forEachExport(
      []<class Function>(const char* name, Function) { emscripten::function(name, &Function::callFunction); });
}
