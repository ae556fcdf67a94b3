# The formats and the program. Their tests are one translation unit, which is not itself under test.
add_executable(taut-app-tests main.cpp table_test.cpp)
taut_app_target(taut-app-tests)
target_link_libraries(taut-app-tests PRIVATE taut_formats taut_test_runner)
target_compile_options(taut-app-tests PRIVATE -O0 -fno-sanitize=all)
set_target_properties(taut-app-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
taut_test(formats taut-app-tests "[formats]")

if(TAUT_BUILD_PROGRAM)
  target_sources(taut-app-tests PRIVATE kit_commands_test.cpp pipeline_commands_test.cpp program_test.cpp)
  target_link_libraries(taut-app-tests PRIVATE taut_oracle)
  add_dependencies(taut-app-tests taut_program)
  set(TAUT_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH "The acceptance cases, if present")
  foreach(backend cpu gpu)
    taut_test(program/${backend} taut-app-tests --backend ${backend} "[program]")
    taut_test(accept/${backend} sh ${PROJECT_SOURCE_DIR}/tests/accept.sh ${TAUT_SHARED_DIR}
              $<TARGET_FILE:taut_program> ${backend})
  endforeach()
endif()
