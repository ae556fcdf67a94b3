// Tells a compiler that cannot read taut what is needed. A header that is not found ends the
// compilation at once, where #error would be followed by pages of others.
#pragma once

#if defined(__CUDACC_RTC__) && (__cplusplus < 202002L || !defined(__CUDACC_RTC_INT128__))
#include "taut needs these options of NVRTC: -std=c++20 -default-device --device-int128"
#elif __cplusplus < 202002L
#include "taut needs C++20: compile with -std=c++20"
#elif defined(__clang__) && __clang_major__ < 16
#include "taut needs Clang 16 or later, or GCC 12"
#endif
