option(TAUT_LASZIP "Read LAZ, if LASzip is found" ON)

taut_require(FastFloat libfast-float-dev)
taut_require(RapidJSON rapidjson-dev)
taut_require(simdjson libsimdjson-dev)
taut_require(ZLIB zlib1g-dev)
find_library(TAUT_UNISTRING_LIBRARY unistring)
if(NOT TAUT_UNISTRING_LIBRARY)
  taut_note_missing(libunistring libunistring-dev)
  set(TAUT_UNISTRING_LIBRARY "")
endif()
taut_find_laszip()

# All that sees a file's bytes, which is what tests/fuzz builds again.
taut_folder_library(taut_readers bytes modules points table read)
# The sanitizers' dlopen finds the modules only by the older kind of run path.
target_link_options(taut_readers INTERFACE $<$<BOOL:${TAUT_SANITIZE}>:LINKER:--disable-new-dtags>)
target_link_libraries(taut_readers
  PRIVATE FastFloat::fast_float simdjson::simdjson TBB::tbb ZLIB::ZLIB ${TAUT_UNISTRING_LIBRARY} ${CMAKE_DL_LIBS})
# In a unit of this size, GCC would stop inlining even a string's accessors.
target_compile_options(taut_readers PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=inline-unit-growth=150>)
if(TARGET taut_laszip)
  target_link_libraries(taut_readers PRIVATE taut_laszip)
  # LASzip's header opens namespace std.
  set_source_files_properties(read/laz.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set_source_files_properties(read/no_laszip.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
  set_source_files_properties(read/laz.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

taut_folder_library(taut_dataset ../places write ../dataset)
target_link_libraries(taut_dataset PUBLIC taut_readers)
