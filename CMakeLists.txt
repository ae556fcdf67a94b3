cmake_minimum_required(VERSION 3.25)
set(parent_version "${CMAKE_PROJECT_VERSION}")
project(taut VERSION 0.1.0 DESCRIPTION "Exact computational geometry at the speed of memory" LANGUAGES CXX)

option(TAUT_BUILD_PROGRAM "Build the taut program and the examples" ${PROJECT_IS_TOP_LEVEL})
option(TAUT_BUILD_BENCH "Build taut-bench (needs CGAL)" ${PROJECT_IS_TOP_LEVEL})
option(TAUT_BUILD_TESTS "Build the tests (need CGAL, Boost and Catch2)" ${PROJECT_IS_TOP_LEVEL})
option(TAUT_BUILD_PYTHON "Build the Python module, as pip does (needs the program and nanobind)" OFF)
option(TAUT_INSTALL "Install the library and the program" ${PROJECT_IS_TOP_LEVEL})
option(TAUT_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)
option(TAUT_SANITIZE "Build host code with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TAUT_DRAFT_KERNELS "Do not optimise the kernels of the tests and plots, where they never run" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
elseif(parent_version STREQUAL "")
  # project() has lent our version to a parent that has none.
  foreach(part "" _MAJOR _MINOR _PATCH _TWEAK)
    unset(CMAKE_PROJECT_VERSION${part} CACHE)
  endforeach()
endif()

if(TAUT_BUILD_TESTS)
  enable_language(C) # For the example that uses the C header.
endif()
include(cmake/cuda.cmake)
include(cmake/dependencies.cmake)
include(cmake/library.cmake)
include(cmake/options.cmake)

taut_require(TBB libtbb-dev)
taut_require(hwy libhwy-dev)

add_library(taut)
add_library(taut::taut ALIAS taut)
taut_apply_options(taut)
# Sources keep compiling, but a minor version may change layouts.
set_target_properties(taut PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(taut PROPERTIES SYSTEM ON) # The parent's warnings are for its own code.
endif()
target_compile_options(taut PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
target_compile_features(taut PUBLIC cxx_std_20)
# The same for a user's .cu files, unless they name a standard. cuda_std_20 needs CMake 3.25.2.
target_compile_options(taut INTERFACE
  $<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<NOT:$<BOOL:$<TARGET_PROPERTY:CUDA_STANDARD>>>>:-std=c++20>)
target_include_directories(taut PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
target_link_libraries(taut PRIVATE TBB::tbb hwy::hwy)
if(TAUT_HAS_CUDA)
  # tautConfig.cmake chooses the runtime for an installed static library.
  target_link_libraries(taut PRIVATE $<BUILD_INTERFACE:CUDA::cudart_static>)
  target_compile_definitions(taut PRIVATE TAUT_HAS_CUDA)
endif()

# Each module keeps its headers beside its sources; users see them as <taut/MODULE/...>.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/taut)
set(taut_modules core arith sort geometry)
foreach(module IN LISTS taut_modules)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${module} ${PROJECT_BINARY_DIR}/include/taut/${module} SYMBOLIC)
  add_subdirectory(${module})
endforeach()

if(TAUT_BUILD_PROGRAM OR TAUT_BUILD_BENCH OR TAUT_BUILD_TESTS)
  set(taut_module_dir ${PROJECT_BINARY_DIR}/modules)
  list(APPEND CMAKE_BUILD_RPATH ${taut_module_dir})
  add_subdirectory(apps)
endif()
if(TAUT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
taut_report_missing()

if(TAUT_INSTALL)
  include(cmake/install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/packages.cmake)
  endif()
endif()
