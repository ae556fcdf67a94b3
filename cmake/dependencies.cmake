# What is missing is only noted, so that taut_report_missing can name all of it at once.

# taut_note_missing(NAME DEBIAN_NAME)
function(taut_note_missing name debian_name)
  set_property(GLOBAL APPEND PROPERTY TAUT_MISSING_NAMES ${name})
  set_property(GLOBAL APPEND PROPERTY TAUT_MISSING_PACKAGES ${debian_name})
endfunction()

# taut_require(PACKAGE DEBIAN_NAME): find_package. Its targets may be linked even if it fails; before
# a use of its commands, call taut_report_missing.
macro(taut_require package debian_name)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    taut_note_missing(${package} ${debian_name})
  endif()
endmacro()

# taut_report_missing(): stops, with what to install, if anything has been missing so far.
function(taut_report_missing)
  get_property(names GLOBAL PROPERTY TAUT_MISSING_NAMES)
  get_property(packages GLOBAL PROPERTY TAUT_MISSING_PACKAGES)
  if(NOT names)
    return()
  endif()
  list(REMOVE_DUPLICATES names)
  list(REMOVE_DUPLICATES packages)
  list(JOIN names ", " names)
  list(JOIN packages " " packages)
  set(advice "")
  if(TAUT_BUILD_TESTS OR TAUT_BUILD_BENCH)
    set(advice "With -DTAUT_BUILD_TESTS=OFF -DTAUT_BUILD_BENCH=OFF it needs fewer packages.")
  endif()
  message(FATAL_ERROR "taut needs ${names}. On Debian and Ubuntu:\n"
                      "  apt-get install ${packages}\n${advice}")
endfunction()

# taut_require_cgal(): defines taut_cgal, CGAL's headers and libraries without its compiler flags.
# Only the tests and the benchmark link it: CGAL's hull package is under the GPL.
function(taut_require_cgal)
  if(TARGET taut_cgal)
    return()
  endif()
  find_path(TAUT_CGAL_INCLUDE_DIR CGAL/convex_hull_2.h)
  find_path(TAUT_BOOST_INCLUDE_DIR boost/multiprecision/cpp_int.hpp)
  find_library(TAUT_GMP_LIBRARY gmp)
  find_library(TAUT_MPFR_LIBRARY mpfr)
  add_library(taut_cgal INTERFACE)
  if(NOT (TAUT_CGAL_INCLUDE_DIR AND TAUT_BOOST_INCLUDE_DIR AND TAUT_GMP_LIBRARY AND TAUT_MPFR_LIBRARY))
    taut_note_missing(CGAL libcgal-dev)
    return()
  endif()
  target_include_directories(taut_cgal SYSTEM INTERFACE ${TAUT_CGAL_INCLUDE_DIR} ${TAUT_BOOST_INCLUDE_DIR})
  target_link_libraries(taut_cgal INTERFACE ${TAUT_MPFR_LIBRARY} ${TAUT_GMP_LIBRARY})
  # CGAL's interval arithmetic switches the rounding mode.
  target_compile_options(taut_cgal INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-frounding-math>)
endfunction()

# taut_find_laszip(): defines taut_laszip if LASzip is there: on the system, or in build-deps, where
# ./run puts conda-forge's.
function(taut_find_laszip)
  find_path(TAUT_LASZIP_INCLUDE_DIR laszip/laszip_api.h
            PATHS ${PROJECT_SOURCE_DIR}/build-deps/include)
  find_library(TAUT_LASZIP_LIBRARY laszip PATHS ${PROJECT_SOURCE_DIR}/build-deps/lib)
  if(TAUT_LASZIP AND TAUT_LASZIP_INCLUDE_DIR AND TAUT_LASZIP_LIBRARY)
    add_library(taut_laszip INTERFACE)
    target_include_directories(taut_laszip SYSTEM INTERFACE ${TAUT_LASZIP_INCLUDE_DIR})
    target_link_libraries(taut_laszip INTERFACE ${TAUT_LASZIP_LIBRARY})
  else()
    message(STATUS "taut: no LASzip, so LAZ files are refused")
  endif()
endfunction()
