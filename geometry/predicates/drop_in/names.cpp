// The library taut-shewchuk: shewchuk.h's functions under the symbols that a program imports if it
// declares them itself. They are apart from taut, since other programs define those symbols.
#define TAUT_NO_SHEWCHUK_NAMES
#include <taut/geometry/shewchuk.h>

// Declarations in C++ differ in their symbols. TetGen's have no const.
TAUT_SHEWCHUK_NAMES(, double*)  // NOLINT(readability-non-const-parameter)
TAUT_SHEWCHUK_NAMES(, const double*)

void exactinit() {}
void exactinit(int /*verbose*/, int /*inexact*/, int /*unfiltered*/, double /*width*/,
               double /*depth*/, double /*height*/) {}

namespace taut::detail::in_c {

TAUT_SHEWCHUK_NAMES(extern "C", const double*)

extern "C" void exactinit() {}

}  // namespace taut::detail::in_c
