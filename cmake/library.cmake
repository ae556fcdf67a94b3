# How the folders add to the library. Most of the time to compile a small file goes into headers, so
# sources share units. Highway's cannot.

# taut_sources(UNIT SOURCE...): the .cu files only with CUDA, and each on its own.
function(taut_sources unit)
  foreach(source IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH source)
    if(source MATCHES "\\.cpp$" AND NOT unit STREQUAL "ALONE")
      set_source_files_properties(${source} TARGET_DIRECTORY taut PROPERTIES UNITY_GROUP ${unit})
    endif()
    if(TAUT_HAS_CUDA OR NOT source MATCHES "\\.cu$")
      target_sources(taut PRIVATE ${source})
    endif()
  endforeach()
endfunction()

# taut_calls(UNIT HEADER...): compiles each NAME_call.hpp's struct of that name for the CPU and the GPU.
# See core/detail/call.hpp.
function(taut_calls unit)
  set(includes "")
  set(calls "")
  foreach(header IN LISTS ARGN)
    cmake_path(GET header STEM name)
    string(APPEND includes "#include <taut/geometry/${header}>\n")
    string(APPEND calls "TAUT_COMPILE_CALL(${name});\n")
  endforeach()
  foreach(language cpp cu)
    set(source ${PROJECT_BINARY_DIR}/calls/${unit}.${language})
    file(CONFIGURE OUTPUT ${source} CONTENT
         "#include <taut/core/detail/compile_call.hpp>\n${includes}namespace taut::detail {\n${calls}}\n")
    taut_sources(${unit} ${source})
  endforeach()
endfunction()
