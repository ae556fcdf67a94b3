option(TAUT_LASZIP "Read LAZ, if LASzip is found" ON)
taut_require(FastFloat libfast-float-dev)
taut_require(simdjson libsimdjson-dev)
taut_require(ZLIB zlib1g-dev)
taut_find_laszip()

# All that sees a file's bytes, which is what tests/fuzz builds again.
add_library(taut_readers STATIC
  binary_records.cpp
  byte_source.cpp
  columns.cpp
  encodings.cpp
  escapes.cpp
  exact_decimals.cpp
  geojson.cpp
  geometry_rows.cpp
  index_list.cpp
  json_items.cpp
  las.cpp
  line_stream.cpp
  loose_header.cpp
  mesh_faces.cpp
  npy.cpp
  numbers.cpp
  obj.cpp
  off.cpp
  ordered_work.cpp
  plain_rows.cpp
  ply.cpp
  point_file.cpp
  point_stream.cpp
  qhull.cpp
  records.cpp
  row_reader.cpp
  stl.cpp
  stored_points.cpp
  suggestion.cpp
  table.cpp
  table_layout.cpp
  text_file.cpp
  vertex_lines.cpp
  wkt.cpp
  word_stream.cpp)
taut_unity_target(taut_readers)
target_link_libraries(taut_readers
  PRIVATE FastFloat::fast_float simdjson::simdjson TBB::tbb ZLIB::ZLIB)
if(TARGET taut_laszip)
  target_sources(taut_readers PRIVATE laz.cpp)
  target_link_libraries(taut_readers PRIVATE taut_laszip)
  # LASzip's header opens namespace std.
  set_source_files_properties(laz.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(taut_readers PRIVATE no_laszip.cpp)
endif()

# Points in memory, and the writers.
add_library(taut_formats STATIC
  density_grid.cpp
  group_keys.cpp
  group_svg.cpp
  group_text.cpp
  hull_svg.cpp
  hull_text.cpp
  output_file.cpp
  point_set.cpp
  ring_text.cpp
  row_groups.cpp
  scaled_integers.cpp
  solid_meshes.cpp
  solid_svg.cpp
  solid_text.cpp
  svg_plot.cpp
  temporary_file.cpp)
taut_unity_target(taut_formats)
target_link_libraries(taut_formats PUBLIC taut_readers)
