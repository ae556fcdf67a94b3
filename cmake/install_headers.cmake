# Read by `cmake --install`, so that it follows the headers as they are then.
cmake_policy(VERSION 3.25)

# taut_install_headers(SOURCE_DIR INCLUDE_DIR MODULE...): the headers outside `detail` folders, and
# all that they include.
function(taut_install_headers source_dir include_dir)
  set(waiting "")
  foreach(module IN LISTS ARGN)
    file(GLOB_RECURSE found RELATIVE ${source_dir} ${source_dir}/${module}/*.hpp ${source_dir}/${module}/*.h)
    list(APPEND waiting ${found})
  endforeach()
  list(FILTER waiting EXCLUDE REGEX "/detail/")

  cmake_path(ABSOLUTE_PATH include_dir BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
  set(done "")
  while(waiting)
    list(POP_FRONT waiting header)
    list(APPEND done ${header})
    cmake_path(GET header PARENT_PATH folder)
    file(INSTALL ${source_dir}/${header} DESTINATION ${include_dir}/taut/${folder})

    file(STRINGS ${source_dir}/${header} included REGEX "^#include <taut/")
    list(TRANSFORM included REPLACE "^#include <taut/([^>]+)>.*" "\\1")
    list(APPEND waiting ${included})
    list(REMOVE_ITEM waiting ${done})
  endwhile()
  return(PROPAGATE CMAKE_INSTALL_MANIFEST_FILES)
endfunction()
