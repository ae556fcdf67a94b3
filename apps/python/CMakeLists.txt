# The Python package. pip builds it through pyproject.toml, which installs the component "python".
find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
if(NOT Python_FOUND)
  taut_note_missing("Python 3.10 or later with its headers" python3-dev)
  return()
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_DIR OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind CONFIG QUIET)
if(NOT nanobind_FOUND)
  message(FATAL_ERROR "taut's Python module needs nanobind: ${Python_EXECUTABLE} -m pip install nanobind")
endif()

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(taut_python NB_SUPPRESS_WARNINGS NOMINSIZE STABLE_ABI ${sources})
taut_unity_target(taut_python)
target_link_libraries(taut_python PRIVATE taut_dataset)
# Other modules in the process may have a CUDA runtime of their own.
target_link_options(taut_python PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(taut_python PROPERTIES OUTPUT_NAME _native INSTALL_RPATH "$ORIGIN/lib")

# A wheel brings the shared libraries that not every system has.
set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS taut_python RUNTIME_DEPENDENCY_SET bundled LIBRARY DESTINATION taut ${in_wheel})
install(TARGETS taut_program RUNTIME_DEPENDENCY_SET bundled RUNTIME DESTINATION taut/bin ${in_wheel})
set_property(TARGET taut_program APPEND PROPERTY INSTALL_RPATH "$ORIGIN/../lib")
taut_install_modules(taut/lib ${in_wheel})
install(RUNTIME_DEPENDENCY_SET bundled
        PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z)\\.so"
        LIBRARY DESTINATION taut/lib ${in_wheel})
