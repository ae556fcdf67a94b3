# What `cpack` makes of the installed files: a tarball, and a .deb where dpkg's tools are found.

set(CPACK_GENERATOR TGZ)
find_program(TAUT_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(TAUT_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_CONTACT "The taut authors" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_VENDOR "The taut authors")
set(CPACK_PACKAGE_DESCRIPTION "Exact convex hulls, predicates, sorts and wide integers for C++20 and CUDA.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
string(TOLOWER taut-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/build(-[^/]*)?(/|$)")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
# dpkg reads from the binaries what they load. Users of a static library link its dependencies too.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(NOT BUILD_SHARED_LIBS)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libtbb-dev, libhwy-dev")
endif()

include(CPack)
