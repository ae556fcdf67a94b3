taut_require(Qhull libqhull-dev)

# Apart, so that CGAL's compiler options reach no other timed code.
add_library(taut_cgal_baseline STATIC cgal.cpp)
taut_app_target(taut_cgal_baseline)
target_link_libraries(taut_cgal_baseline PRIVATE taut_cgal taut_support)

add_executable(taut-bench cpu_read.cpp delaunay_workloads.cpp file_workloads.cpp hull2_workloads.cpp
                          hull3_workloads.cpp main.cpp pipeline_workloads.cpp predicate_workloads.cpp
                          region_workloads.cpp single_workloads.cpp sort_workloads.cpp value_workloads.cpp)
taut_app_target(taut-bench)
taut_unite(taut-bench)
target_link_libraries(taut-bench PRIVATE taut_cgal_baseline taut_support taut_dataset CLI11::CLI11 hwy::hwy
                                         Qhull::qhullstatic_r)
if(TAUT_HAS_CUDA)
  target_sources(taut-bench PRIVATE experiments.cpp gpu_baselines.cu number_systems.cu wide_workloads.cpp)
  taut_draft_kernels(number_systems.cu)
  target_compile_definitions(taut-bench PRIVATE TAUT_HAS_CUDA)
  target_link_libraries(taut-bench PRIVATE CUDA::cudart_static)
endif()

# Results name their commit. The log of HEAD changes with each one, and so reruns this.
execute_process(COMMAND git rev-parse --short HEAD WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(EXISTS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
endif()
file(CONFIGURE OUTPUT commit.cpp CONTENT "extern const char* const taut_commit = \"@commit@\";\n" @ONLY)
target_sources(taut-bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)
# Highway includes the first again, and the second changes with every commit.
set_source_files_properties(cpu_read.cpp ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
