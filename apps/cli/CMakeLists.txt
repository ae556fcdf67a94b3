# The commands without their arguments' parser, which the benchmark times too.
add_library(taut_commands STATIC
  backend_choice.cpp
  claimed_hull.cpp
  generate.cpp
  group_report.cpp
  hull.cpp
  hull_stream.cpp
  info.cpp
  inscribed_sieve.cpp
  locate.cpp
  measure.cpp
  output_choice.cpp
  picture.cpp
  point_input.cpp
  predicate.cpp
  progress_bar.cpp
  solids.cpp
  sort.cpp
  stored_hulls.cpp
  verify.cpp)
taut_unity_target(taut_commands)
target_link_libraries(taut_commands PUBLIC taut_formats)

if(TAUT_BUILD_PROGRAM)
  add_executable(taut_program main.cpp)
  taut_app_target(taut_program)
  target_link_libraries(taut_program PRIVATE taut_commands CLI11::CLI11)
  # Nearly all of it is CLI11, which compiles several times as fast so.
  target_compile_options(taut_program PRIVATE -O0 -fno-sanitize=all)
  set_target_properties(taut_program PROPERTIES OUTPUT_NAME taut)
endif()
