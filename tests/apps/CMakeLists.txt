# The tests of the formats and the program: one translation unit, which is not itself under test.
taut_require(ZLIB zlib1g-dev)

add_executable(taut-app-tests main.cpp dialects_test.cpp readers_test.cpp sample_files.cpp sieve_test.cpp table_test.cpp)
taut_unity_target(taut-app-tests)
target_link_libraries(taut-app-tests PRIVATE taut_commands taut_test_runner ZLIB::ZLIB)
target_compile_options(taut-app-tests PRIVATE -O0 -fno-sanitize=all)
taut_test(formats taut-app-tests "[formats]")

if(TAUT_BUILD_PROGRAM)
  target_sources(taut-app-tests PRIVATE delaunay_command_test.cpp file_commands_test.cpp kit_commands_test.cpp
                                        pipeline_commands_test.cpp program_test.cpp solid_commands_test.cpp)
  find_library(TAUT_GEOS_LIBRARY geos_c)
  if(TAUT_GEOS_LIBRARY)
    target_link_libraries(taut-app-tests PRIVATE taut_oracle ${TAUT_GEOS_LIBRARY})
  else()
    taut_note_missing(GEOS libgeos-dev)
  endif()
  target_compile_definitions(taut-app-tests PRIVATE TAUT_DATA_DIR="${PROJECT_SOURCE_DIR}/data"
                                                    $<$<TARGET_EXISTS:taut_laszip>:TAUT_HAS_LASZIP>)
  add_dependencies(taut-app-tests taut_program)
  set(TAUT_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "The acceptance cases, if present")
  foreach(backend cpu gpu)
    taut_test(program/${backend} taut-app-tests --backend ${backend} "[program]")
    taut_test(accept/${backend} sh ${PROJECT_SOURCE_DIR}/tests/accept.sh ${TAUT_SHARED_DIR}
              $<TARGET_FILE:taut_program> ${backend})
    set_tests_properties(program/${backend} accept/${backend} PROPERTIES ENVIRONMENT
                         LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0)
  endforeach()
  taut_pytest(trimesh trimesh_test.py TAUT_PROGRAM=$<TARGET_FILE:taut_program>)
endif()
