# The families and oracles that the benchmark shares, and so builds even without the tests.
taut_require_cgal()

add_library(taut_cgal_predicates STATIC cgal_constrained.cpp cgal_delaunay.cpp cgal_predicates.cpp cgal_space.cpp
                                        rational_regions.cpp rational_values.cpp)
taut_app_target(taut_cgal_predicates)
target_include_directories(taut_cgal_predicates PUBLIC ..)
target_link_libraries(taut_cgal_predicates PUBLIC TBB::tbb PRIVATE taut_cgal TBB::tbbmalloc)
set_source_files_properties(cgal_delaunay.cpp PROPERTIES COMPILE_DEFINITIONS CGAL_LINKED_WITH_TBB)
target_compile_options(taut_cgal_predicates PRIVATE -fno-sanitize=all)
# They are no baselines, so they need not be fast. GCC warns falsely within CGAL's hull.
set_source_files_properties(cgal_space.cpp rational_regions.cpp rational_values.cpp PROPERTIES COMPILE_OPTIONS
                            "-O1;$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
  # CGAL 5.5's 3D hull has templates that it never uses, and that Clang rejects.
  set_property(SOURCE cgal_space.cpp APPEND PROPERTY COMPILE_OPTIONS
               -fdelayed-template-parsing -Wno-delayed-template-parsing-in-cxx20)
endif()

add_library(taut_support STATIC certificates.cpp keys.cpp sort_probe.cpp test_table.cpp wide_tests.cpp)
taut_app_target(taut_support)
taut_unite(taut_support)
target_link_libraries(taut_support PUBLIC taut_cgal_predicates PRIVATE taut_cgal)
