# taut.pc and taut-shewchuk.pc, for install.cmake. They name all that a C compiler would not link.

# taut_install_pc(NAME DESCRIPTION REQUIRES LIBS)
function(taut_install_pc name description requires libs)
  file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  file(CONFIGURE OUTPUT package/${name}.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${pcfiledir}/@to_include@

Name: @name@
Description: @description@
Version: @PROJECT_VERSION@
Requires: @requires@
Cflags: -I${includedir}
Libs: -L${libdir} @libs@
]])
  install(FILES ${PROJECT_BINARY_DIR}/package/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
          COMPONENT library)
endfunction()

set(requires "")
set(libs -ltaut)
if(library_type STREQUAL "STATIC_LIBRARY")
  set(requires "tbb libhwy")
  if(TAUT_HAS_CUDA)
    string(APPEND libs [[ -L${libdir}/taut -lcudart_static -ldl -lrt]])
  endif()
  set(runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER runtime INCLUDE REGEX "^(std)?c\\+\\+$")
  list(TRANSFORM runtime PREPEND -l)
  list(JOIN runtime " " runtime)
  string(APPEND libs " ${runtime} -lm -pthread")
endif()
taut_install_pc(taut "${PROJECT_DESCRIPTION}" "${requires}" "${libs}")
taut_install_pc(taut-shewchuk "taut's predicates under the symbols of Shewchuk's" taut -ltaut-shewchuk)
