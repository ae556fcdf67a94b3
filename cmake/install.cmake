# The install components `library` and `program`. Each works alone, and wherever it is moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/taut)
set(private_dir ${CMAKE_INSTALL_LIBDIR}/taut) # Other projects' libraries, where no linker looks.
get_target_property(library_type taut TYPE)

install(TARGETS taut taut-shewchuk EXPORT tautTargets
        ARCHIVE COMPONENT library
        LIBRARY COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT tautTargets NAMESPACE taut:: DESTINATION ${config_dir} COMPONENT library)
install(CODE "include([[${CMAKE_CURRENT_LIST_DIR}/install_headers.cmake]])
              taut_install_headers([[${PROJECT_SOURCE_DIR}]] [[${CMAKE_INSTALL_INCLUDEDIR}]] ${taut_modules})"
        COMPONENT library)

# A shared library has the CUDA runtime within it. A static one brings a copy, so that its users need
# no toolkit.
set(runtime_version "")
if(TAUT_HAS_CUDA AND library_type STREQUAL "STATIC_LIBRARY")
  set(runtime_version ${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR})
  get_target_property(runtime CUDA::cudart_static IMPORTED_LOCATION)
  file(REAL_PATH ${runtime} runtime)
  install(FILES ${runtime} DESTINATION ${private_dir} RENAME libcudart_static.a COMPONENT library)
endif()

configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/tautConfig.cmake.in package/tautConfig.cmake
                              INSTALL_DESTINATION ${config_dir} PATH_VARS private_dir)
write_basic_package_version_file(package/tautConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/tautConfig.cmake
              ${PROJECT_BINARY_DIR}/package/tautConfigVersion.cmake
        DESTINATION ${config_dir} COMPONENT library)
include(${CMAKE_CURRENT_LIST_DIR}/pkg_config.cmake)

# As a subproject, CMAKE_INSTALL_DOCDIR is the parent's.
set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/taut)
install(FILES LICENSE DESTINATION ${doc_dir} COMPONENT library)

if(NOT TARGET taut_program)
  return()
endif()

install(TARGETS taut_program RUNTIME COMPONENT program)
install(FILES LICENSE DESTINATION ${doc_dir} COMPONENT program)

file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
if(library_type STREQUAL "SHARED_LIBRARY")
  install(TARGETS taut LIBRARY COMPONENT program NAMELINK_SKIP)
  set_property(TARGET taut_program APPEND PROPERTY INSTALL_RPATH $ORIGIN/${bin_to_lib})
endif()

taut_install_modules(${private_dir} COMPONENT program)
set_property(TARGET taut_program APPEND PROPERTY INSTALL_RPATH $ORIGIN/${bin_to_lib}/taut)

# A LASzip that is not the system's goes along.
if(TARGET taut_laszip AND TAUT_LASZIP_LIBRARY MATCHES "\\.so")
  cmake_path(GET TAUT_LASZIP_LIBRARY PARENT_PATH laszip_dir)
  if(NOT laszip_dir IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    file(GLOB laszip_files ${laszip_dir}/liblaszip.so.*)
    install(FILES ${laszip_files} DESTINATION ${private_dir} COMPONENT program)
  endif()
endif()
