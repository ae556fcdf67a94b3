if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "taut needs Clang 16 or later, or GCC 12. This is Clang ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

# taut_apply_options(TARGET): the compiler options of our own targets. None reaches a user's code.
function(taut_apply_options target)
  # Without contraction, the host and the device round alike and give the same areas to the bit.
  set(host -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
           -fno-fast-math -ffp-contract=off -fno-math-errno)
  # CMake 3.25 does not know cuda_std_20.
  set(device -std=c++20 --extended-lambda --fmad=false -Xcompiler=-Wall,-Wextra,-ffp-contract=off)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
    # It warns of what libstdc++ 12's stable_sort calls, and of Catch2 2's use of __COUNTER__.
    list(APPEND host -Wno-deprecated-declarations -Wno-c2y-extensions)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Once GCC 12 has dropped a function's unused parameter, this pass may take a later one for
    # unread, and remove the stores that fill it.
    list(APPEND host -fno-ipa-modref)
    list(APPEND device -Xcompiler=-fno-ipa-modref)
  endif()
  if(TAUT_WARNINGS_AS_ERRORS)
    list(APPEND host -Werror)
    list(APPEND device --Werror=all-warnings -Xcompiler=-Werror)
  endif()
  if(TAUT_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    # Instrumented code makes GCC see uninitialised values in the standard library's own headers.
    list(APPEND host ${sanitizers} -fno-omit-frame-pointer $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    target_link_options(${target} PUBLIC ${sanitizers})
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${host}>"
                                           "$<$<COMPILE_LANGUAGE:CUDA>:${device}>")
  set_target_properties(${target} PROPERTIES CXX_STANDARD 20 CXX_EXTENSIONS OFF)
endfunction()

# taut_draft_kernels(SOURCE...): with TAUT_DRAFT_KERNELS, compiles them in a quarter of the time.
# Never for the library's own kernels: the wheel and the packages come from the same objects.
function(taut_draft_kernels)
  if(TAUT_DRAFT_KERNELS AND CUDAToolkit_VERSION VERSION_GREATER_EQUAL 13)
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS --Ofast-compile=max)
  endif()
endfunction()
