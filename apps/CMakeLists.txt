taut_require(fmt libfmt-dev)

# taut_app_target(TARGET): our options, the library, and includes such as "formats/table.hpp".
function(taut_app_target target)
  taut_apply_options(${target})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/apps)
  target_link_libraries(${target} PUBLIC taut::taut fmt::fmt)
endfunction()

add_library(taut_families STATIC families/keys.cpp)
taut_app_target(taut_families)

taut_require(FastFloat libfast-float-dev)
add_library(taut_formats STATIC
  formats/columns.cpp
  formats/escapes.cpp
  formats/exact_decimals.cpp
  formats/group_svg.cpp
  formats/group_text.cpp
  formats/hull_svg.cpp
  formats/hull_text.cpp
  formats/index_list.cpp
  formats/numbers.cpp
  formats/output_file.cpp
  formats/records.cpp
  formats/ring_text.cpp
  formats/row_groups.cpp
  formats/row_reader.cpp
  formats/svg_plot.cpp
  formats/table.cpp
  formats/table_layout.cpp
  formats/text_file.cpp)
taut_app_target(taut_formats)
target_link_libraries(taut_formats PRIVATE FastFloat::fast_float)

if(TAUT_BUILD_BENCH OR TAUT_BUILD_TESTS)
  taut_require_cgal()
  add_library(taut_cgal_predicates STATIC bench/cgal_predicates.cpp bench/cgal_space.cpp)
  taut_app_target(taut_cgal_predicates)
  target_link_libraries(taut_cgal_predicates PRIVATE taut_cgal TBB::tbb)
  target_compile_options(taut_cgal_predicates PRIVATE -fno-sanitize=all)
  # It is no baseline, so it need not be fast. GCC warns falsely within CGAL's hull.
  set_source_files_properties(bench/cgal_space.cpp PROPERTIES COMPILE_OPTIONS
                              "-O1;$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>")
endif()
if(TAUT_BUILD_PROGRAM OR TAUT_BUILD_BENCH)
  taut_require(CLI11 libcli11-dev)
endif()
if(TAUT_BUILD_PROGRAM)
  add_executable(taut_program
    cli/backend_choice.cpp
    cli/generate.cpp
    cli/group_report.cpp
    cli/hull.cpp
    cli/info.cpp
    cli/locate.cpp
    cli/main.cpp
    cli/measure.cpp
    cli/picture.cpp
    cli/point_input.cpp
    cli/predicate.cpp
    cli/sort.cpp
    cli/verify.cpp)
  taut_app_target(taut_program)
  target_link_libraries(taut_program PRIVATE taut_formats CLI11::CLI11)
  set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_OPTIONS -O0) # Half the time to compile.
  set_target_properties(taut_program PROPERTIES OUTPUT_NAME taut)
  add_subdirectory(examples)
endif()
if(TAUT_BUILD_BENCH)
  add_subdirectory(bench)
endif()
