# The commands, without their arguments' parser.
taut_folder_library(taut_commands .)
target_link_libraries(taut_commands PUBLIC taut_dataset)

if(TAUT_BUILD_PROGRAM)
  add_executable(taut_program main.cpp)
  taut_app_target(taut_program)
  target_link_libraries(taut_program PRIVATE taut_commands CLI11::CLI11)
  # Nearly all of it is CLI11, which compiles several times as fast so.
  target_compile_options(taut_program PRIVATE -O0 -fno-sanitize=all)
  set_target_properties(taut_program PROPERTIES OUTPUT_NAME taut)
endif()
