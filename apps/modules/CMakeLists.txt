# What the program and the Python package load on first need. Each is built if its library is found.

# taut_module(NAME LIBRARY...)
function(taut_module name)
  add_library(taut_${name} MODULE ${name}.cpp)
  taut_apply_options(taut_${name})
  target_compile_features(taut_${name} PRIVATE cxx_std_20)
  target_compile_options(taut_${name} PRIVATE -O1 -fno-sanitize=all)
  target_include_directories(taut_${name} PRIVATE ..)
  target_link_libraries(taut_${name} PRIVATE ${ARGN})
  set_target_properties(taut_${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden
                        LIBRARY_OUTPUT_DIRECTORY ${taut_module_dir} INSTALL_RPATH "$ORIGIN")
  add_dependencies(taut_readers taut_${name})
  set_property(GLOBAL APPEND PROPERTY TAUT_MODULES taut_${name})
endfunction()

# taut_imported(TARGET INCLUDE_DIR LIBRARY...): so that the headers draw no warnings.
function(taut_imported target include_dir)
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE ${include_dir})
  target_link_libraries(${target} INTERFACE ${ARGN})
endfunction()

find_path(TAUT_PROJ_INCLUDE_DIR proj_experimental.h)
find_library(TAUT_PROJ_LIBRARY proj)
if(TAUT_PROJ_INCLUDE_DIR AND TAUT_PROJ_LIBRARY)
  taut_imported(taut_proj_library ${TAUT_PROJ_INCLUDE_DIR} ${TAUT_PROJ_LIBRARY})
  taut_module(proj taut_proj_library)
else()
  message(STATUS "taut: no PROJ, so coordinate systems are not transformed (libproj-dev)")
endif()

find_path(TAUT_GDAL_INCLUDE_DIR ogr_api.h PATH_SUFFIXES gdal)
find_library(TAUT_GDAL_LIBRARY gdal)
if(TAUT_GDAL_INCLUDE_DIR AND TAUT_GDAL_LIBRARY)
  taut_imported(taut_gdal_library ${TAUT_GDAL_INCLUDE_DIR} ${TAUT_GDAL_LIBRARY})
  taut_module(gdal taut_gdal_library)
else()
  message(STATUS "taut: no GDAL, so GeoPackage, Shapefile, FlatGeobuf and WKB are refused (libgdal-dev)")
endif()

# Debian has no Arrow, but its makers' pyarrow has the C++ libraries and their headers.
file(GLOB own_arrow ${PROJECT_SOURCE_DIR}/build-deps/arrow/pyarrow)
if(NOT own_arrow AND Python_EXECUTABLE)
  execute_process(COMMAND ${Python_EXECUTABLE} -c "import pyarrow; print(*pyarrow.__path__)"
                  OUTPUT_VARIABLE own_arrow OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
set(TAUT_PYARROW_DIR "" CACHE PATH "The folder of a pyarrow package, for Parquet")
if(TAUT_PYARROW_DIR)
  set(own_arrow ${TAUT_PYARROW_DIR})
endif()
file(GLOB arrow_libraries ${own_arrow}/libparquet.so.* ${own_arrow}/libarrow.so.*)
if(own_arrow AND arrow_libraries)
  taut_imported(taut_arrow_library ${own_arrow}/include ${arrow_libraries})
  taut_require(FastFloat libfast-float-dev)
  taut_module(arrow taut_arrow_library FastFloat::fast_float)
  set_property(GLOBAL PROPERTY TAUT_ARROW_LIBRARIES ${arrow_libraries})
else()
  message(STATUS "taut: no Arrow, so Parquet is refused (pyarrow)")
endif()

# taut_install_modules(DESTINATION OPTION...). Arrow goes along, since a module fits just one
# version of it. PROJ and GDAL are the system's.
function(taut_install_modules destination)
  get_property(modules GLOBAL PROPERTY TAUT_MODULES)
  get_property(arrow GLOBAL PROPERTY TAUT_ARROW_LIBRARIES)
  install(TARGETS ${modules} LIBRARY DESTINATION ${destination} ${ARGN})
  install(FILES ${arrow} DESTINATION ${destination} ${ARGN})
endfunction()
