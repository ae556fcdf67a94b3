taut_require(Catch2 catch2)
taut_require(Eigen3 libeigen3-dev)
taut_require(fmt libfmt-dev)
taut_require(glm libglm-dev)
taut_require_cgal()
find_package(Threads REQUIRED)
configure_file(.clang-tidy .clang-tidy COPYONLY) # For the unity files, which lie in the build tree.

# The oracles are not under test, and CGAL is slow enough without sanitizers.
add_library(taut_oracle STATIC support/cgal_oracle.cpp support/cgal_regions.cpp support/integers.cpp
                               support/rational_ring.cpp support/wide_inputs.cpp)
taut_app_target(taut_oracle)
target_include_directories(taut_oracle PUBLIC .)
target_link_libraries(taut_oracle PUBLIC taut_cgal taut_cgal_predicates)
target_compile_options(taut_oracle PRIVATE -O1 -fno-sanitize=all)

add_library(taut_test_runner STATIC support/runner.cpp)
taut_apply_options(taut_test_runner)
target_include_directories(taut_test_runner PUBLIC .)
target_link_libraries(taut_test_runner PUBLIC taut::taut Catch2::Catch2 PRIVATE TBB::tbb)
target_compile_options(taut_test_runner PRIVATE -O0 -fno-sanitize=all)

add_executable(taut-tests
  apps/families_test.cpp
  arith/batch_test.cpp
  arith/conversions_test.cpp
  arith/floats_test.cpp
  arith/numbers_test.cpp
  core/executors_test.cpp
  geometry/accumulator_test.cpp
  geometry/alone_test.cpp
  geometry/bounds_test.cpp
  geometry/c_interface_test.cpp
  geometry/colliders_test.cpp
  geometry/constrained_test.cpp
  geometry/cull_test.cpp
  geometry/delaunay_test.cpp
  geometry/frames_test.cpp
  geometry/groups_test.cpp
  geometry/halfspaces_test.cpp
  geometry/hull2_test.cpp
  geometry/hull3_test.cpp
  geometry/interpolate_test.cpp
  geometry/orient2d_test.cpp
  geometry/outline_test.cpp
  geometry/predicates_test.cpp
  geometry/queries_test.cpp
  geometry/queued_hull_test.cpp
  geometry/shewchuk_test.cpp
  geometry/soak_test.cpp
  geometry/solids_test.cpp
  geometry/space_queries_test.cpp
  geometry/struct_view_test.cpp
  geometry/verify_test.cpp
  geometry/voronoi_test.cpp
  geometry/weighted_test.cpp
  geometry/wide_test.cpp
  sort/calls_test.cpp
  sort/sort_test.cpp
  support/batches.cpp
  support/fast_math.cpp
  support/fibers.cpp
  support/hard_inputs.cpp
  support/main.cpp
  support/pipeline.cpp
  support/sorting.cpp
  support/space.cpp
  support/space_inputs.cpp
  support/subject.cpp
  support/test_backend_sort.cpp)
taut_app_target(taut-tests)
taut_unite(taut-tests)
target_link_libraries(taut-tests PRIVATE taut_oracle taut_support taut_test_runner hwy::hwy
                                         Eigen3::Eigen glm::glm Threads::Threads)
# The tests take longer to compile than to run.
target_compile_options(taut-tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>)
if(TAUT_SANITIZE)
  # ASan finds what the first four would, in two thirds of the time to compile.
  target_compile_options(taut-tests PRIVATE -Og -fno-sanitize=null,vptr,object-size,pointer-overflow,alignment)
  set(skipped_cases "~[large]") # The release build runs them.
endif()
target_precompile_headers(taut-tests PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${CMAKE_CURRENT_SOURCE_DIR}/support/precompiled.hpp>")
set_source_files_properties(support/fast_math.cpp support/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set(native $<$<NOT:$<BOOL:${CMAKE_CROSSCOMPILING}>>:-march=native>)
set_source_files_properties(support/fast_math.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ffast-math;-ffp-contract=fast;${native};-fno-sanitize=all")
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS "-O0;-fno-sanitize=all")
if(TAUT_HAS_CUDA)
  target_sources(taut-tests PRIVATE arith/numbers_device.cu core/device_test.cpp core/late_copy.cu
                                    geometry/device_test.cpp geometry/lone_threads.cu
                                    sort/huge_device.cu sort/huge_test.cpp)
  set_source_files_properties(geometry/lone_threads.cu PROPERTIES COMPILE_OPTIONS --use_fast_math)
  taut_draft_kernels(arith/numbers_device.cu geometry/lone_threads.cu sort/huge_device.cu)
  target_compile_definitions(taut-tests PRIVATE TAUT_HAS_CUDA)
  target_link_libraries(taut-tests PRIVATE CUDA::cudart_static)
endif()

# Exit status 77 says that the GPU or the folder which a test needs is not there.
function(taut_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# taut_pytest(NAME FILE [VARIABLE=VALUE...]). Without ./run's environment for Python, it is skipped.
function(taut_pytest name file)
  taut_test(${name} sh -c "test -x \"$0\" || exit 77\n\"$0\" -q -rs -p no:cacheprovider \"$1\""
            ${PROJECT_SOURCE_DIR}/build-deps/venv/bin/pytest ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_property(TEST ${name} PROPERTY ENVIRONMENT PYTHONDONTWRITEBYTECODE=1 ${ARGN})
endfunction()

# Tests tagged [backend] run on each back end, [executor] on the CPU and a GPU, and [gpu] only on a
# GPU. All others, such as those tagged [host], run once.
foreach(part core arith sort points orient2d predicates hull2 hull3 solids delaunay constrained weighted voronoi outline interpolate cull wide pipeline verify)
  set(own "${skipped_cases}[${part}]")
  taut_test(${part}/cpu taut-tests --backend cpu "${own}~[gpu]~[.]")
  taut_test(${part}/gpu taut-tests --backend gpu "${own}[backend],${own}[executor],${own}[gpu]")
  if(NOT part MATCHES "core|points|verify")
    taut_test(${part}/test taut-tests --backend test "${own}[backend]")
  endif()
endforeach()
taut_test(fatal/gpu taut-tests --backend gpu "[fatal]")
if(TAUT_HAS_CUDA)
  taut_test(huge/gpu taut-tests --backend gpu "[huge]")
  set_tests_properties(huge/gpu PROPERTIES RUN_SERIAL ON)
  # A host-device lambda crashes only on a GPU, but its state shows anywhere. See TAUT_LAMBDA.
  taut_test(device_lambdas sh -c "symbols=$(nm \"$0\") && ! echo \"$symbols\" | grep -m1 nv_hdl_helper"
            $<TARGET_FILE:taut>)
endif()
taut_test(families taut-tests "[families]")
add_subdirectory(apps)
add_subdirectory(faults)
if(NOT TAUT_SANITIZE)
  add_subdirectory(fuzz)
  add_subdirectory(python)
  if(TAUT_INSTALL AND TAUT_BUILD_PROGRAM AND PROJECT_IS_TOP_LEVEL)
    add_subdirectory(package)
  endif()
endif()

if(TAUT_BUILD_PROGRAM)
  function(taut_example_test name expected)
    add_test(NAME examples/${name} COMMAND example-${name})
    set_tests_properties(examples/${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
  endfunction()
  taut_example_test(hull "vertices 0 1 3 5, area 12, perimeter 14\n(the GPU agrees|no GPU)")
  taut_example_test(doubles-go-wrong "The hull in plain doubles is wrong")
  taut_example_test(footprints "12 footprints")
  taut_example_test(stream "vertices 1000000 9999999 8999999, as planted")
  if(TARGET example-cgal-delaunay)
    taut_example_test(cgal-delaunay "all equal to CGAL's own")
    taut_example_test(shewchuk "^1 1 0.375 0.5625\nleft\n")
    taut_example_test(meshes "^vertices 0 1 3 4, area 12, 4 triangles\n")
  endif()
  if(TAUT_HAS_CUDA)
    taut_example_test(own-kernel "^inside outside outside")
    taut_example_test(wide-numbers "100! has 129 digits, starting 588971222367\n300! does not fit\n")
    set_tests_properties(examples/own-kernel examples/wide-numbers PROPERTIES SKIP_REGULAR_EXPRESSION "no GPU")
  endif()
endif()

if(TAUT_BUILD_BENCH)
  target_sources(taut-tests PRIVATE apps/bench_test.cpp)
  taut_test(bench/checks taut-tests "[bench]")
  # The workloads run and verify at a small size. Their times are not looked at.
  taut_test(bench/soak taut-bench --soak 20000)
  taut_test(bench/verifies taut-bench --size 3000 --json)
  taut_test(bench/plot sh -c "test -x \"$0\" || exit 77\n\"$0\" \"$@\""
            ${PROJECT_SOURCE_DIR}/build-deps/venv/bin/python ${PROJECT_SOURCE_DIR}/apps/bench/plot.py
            ${CMAKE_CURRENT_SOURCE_DIR}/support/plot_points.jsonl)
  set_tests_properties(bench/plot PROPERTIES PASS_REGULAR_EXPRESSION "\\| short \\| 2 \\| 30.1 \\| \\|")
endif()

# Each of these groups is one translation unit.
set_target_properties(taut-tests PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources taut-tests SOURCES)
list(REMOVE_ITEM sources support/fast_math.cpp support/main.cpp)
foreach(source IN LISTS sources)
  if(source MATCHES "^geometry/(constrained|interpolate|outline|voronoi|weighted)")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP regions)
  elseif(source MATCHES "^geometry/(colliders|halfspaces|queued|solids)")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP solids)
  elseif(source MATCHES "^(arith|geometry|support).*\\.cpp$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
  elseif(source MATCHES "^(apps|core|sort).*\\.cpp$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP others)
  endif()
endforeach()
