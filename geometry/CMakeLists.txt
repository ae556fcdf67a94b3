# Every source and every call is found by its folder. A unit's calls share their kernels.

# taut_unit(UNIT FOLDER...)
function(taut_unit unit)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.cu)
    foreach(source IN LISTS sources)
      file(STRINGS ${source} for_each_target REGEX "hwy/foreach_target.h")
      if(for_each_target OR source MATCHES shewchuk) # A program that links only these needs no more.
        taut_sources(ALONE ${source})
      else()
        taut_sources(${unit} ${source})
      endif()
    endforeach()
    file(GLOB own CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/detail/*_call.hpp)
    list(APPEND calls ${own})
  endforeach()
  if(calls)
    taut_calls(${unit} ${calls})
  endif()
endfunction()

taut_unit(predicates predicates)
taut_unit(plane hull2)
taut_unit(space mesh hull3 locate solid)
taut_unit(sets points unique measure)
taut_unit(meshes delaunay)
taut_unit(regions outline voronoi)
taut_unit(values interpolate)
taut_unit(whole hull enclose halfspaces kit c_interface)

add_library(taut-shewchuk STATIC predicates/drop_in/names.cpp)
add_library(taut::shewchuk ALIAS taut-shewchuk)
taut_apply_options(taut-shewchuk)
target_link_libraries(taut-shewchuk PUBLIC taut)
set_target_properties(taut-shewchuk PROPERTIES EXPORT_NAME shewchuk POSITION_INDEPENDENT_CODE ON)

# Lets the compiler turn the filters' choices into vector selections.
set_source_files_properties(predicates/filter_block.cpp delaunay/sphere_block.cpp TARGET_DIRECTORY taut
                            PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
