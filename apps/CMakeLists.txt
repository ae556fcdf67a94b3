taut_require(fmt libfmt-dev)

# taut_app_target(TARGET): our options, the library, and includes such as "io/table/table.hpp".
function(taut_app_target target)
  taut_apply_options(${target})
  # The Python module links these. The option keeps their functions inlined all the same.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/apps)
  target_link_libraries(${target} PUBLIC taut::taut fmt::fmt)
endfunction()

# taut_unite(TARGET): all its C++ sources in one translation unit.
# Most of the time to compile or to lint a small file goes into the standard library's headers.
function(taut_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # GCC takes a type in an unnamed namespace of an included file for a header's.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
endfunction()

# taut_unity_target(TARGET): both, for code that need not be optimised to the last.
function(taut_unity_target target)
  taut_app_target(${target})
  taut_unite(${target})
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${TAUT_SANITIZE}>,-Og,$<$<CONFIG:Release>:-O2>>)
endfunction()

# taut_folder_library(TARGET FOLDER...): such a target, of every source in those folders.
function(taut_folder_library target)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  list(REMOVE_ITEM sources main.cpp)
  add_library(${target} STATIC ${sources})
  taut_unity_target(${target})
endfunction()

add_subdirectory(io)
add_subdirectory(modules)

if(TAUT_BUILD_BENCH OR TAUT_BUILD_TESTS)
  add_subdirectory(../tests/support ${PROJECT_BINARY_DIR}/tests/support)
endif()
if(TAUT_BUILD_PROGRAM OR TAUT_BUILD_BENCH)
  taut_require(CLI11 libcli11-dev)
endif()
add_subdirectory(cli)
if(TAUT_BUILD_PROGRAM)
  add_subdirectory(examples)
  if(TAUT_BUILD_PYTHON)
    add_subdirectory(python)
  endif()
endif()
if(TAUT_BUILD_BENCH)
  add_subdirectory(bench)
endif()
