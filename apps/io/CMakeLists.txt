option(TAUT_LASZIP "Read LAZ, if LASzip is found" ON)
taut_require(FastFloat libfast-float-dev)
taut_require(simdjson libsimdjson-dev)
taut_require(ZLIB zlib1g-dev)
taut_find_laszip()

# All that sees a file's bytes, which is what tests/fuzz builds again.
add_library(taut_readers STATIC
  read/binary_records.cpp
  bytes/byte_source.cpp
  points/columns.cpp
  bytes/encodings.cpp
  write/escapes.cpp
  points/exact_decimals.cpp
  read/geojson.cpp
  table/geometry_rows.cpp
  read/index_list.cpp
  read/json_items.cpp
  read/las.cpp
  bytes/line_stream.cpp
  table/loose_header.cpp
  read/mesh_faces.cpp
  read/npy.cpp
  bytes/numbers.cpp
  read/obj.cpp
  read/off.cpp
  bytes/ordered_work.cpp
  table/plain_rows.cpp
  read/ply.cpp
  read/point_file.cpp
  points/point_stream.cpp
  read/qhull.cpp
  table/records.cpp
  table/row_reader.cpp
  read/stl.cpp
  points/stored_points.cpp
  bytes/suggestion.cpp
  table/table.cpp
  table/table_layout.cpp
  bytes/text_file.cpp
  read/vertex_lines.cpp
  table/wkt.cpp
  table/word_stream.cpp)
taut_unity_target(taut_readers)
target_link_libraries(taut_readers
  PRIVATE FastFloat::fast_float simdjson::simdjson TBB::tbb ZLIB::ZLIB)
if(TARGET taut_laszip)
  target_sources(taut_readers PRIVATE read/laz.cpp)
  target_link_libraries(taut_readers PRIVATE taut_laszip)
  # LASzip's header opens namespace std.
  set_source_files_properties(read/laz.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(taut_readers PRIVATE read/no_laszip.cpp)
endif()

# Points in memory, and the writers.
add_library(taut_formats STATIC
  write/density_grid.cpp
  write/group_keys.cpp
  write/group_svg.cpp
  write/group_text.cpp
  write/hull_svg.cpp
  write/hull_text.cpp
  bytes/output_file.cpp
  ../dataset/point_set.cpp
  write/ring_text.cpp
  ../dataset/row_groups.cpp
  points/scaled_integers.cpp
  write/solid_meshes.cpp
  write/solid_svg.cpp
  write/solid_text.cpp
  write/svg_plot.cpp
  bytes/temporary_file.cpp)
taut_unity_target(taut_formats)
target_link_libraries(taut_formats PUBLIC taut_readers)
