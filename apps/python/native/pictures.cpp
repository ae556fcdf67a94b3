// The program's pictures, for notebooks.
#include <algorithm>
#include <string>
#include <utility>

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "cli/group_report.hpp"
#include "cli/solids.hpp"
#include "io/write/hull_writers.hpp"
#include "python/native/bindings.hpp"

namespace taut::python {
namespace {

void draw(io::output_file& out, cli::hull_stream& stream) {
  const io::point_set& points = stream.points;
  if (points.dimension == 3) {
    write_svg(out, solids_of(stream));
  } else if (points.groups.names.empty()) {
    hull2 hull = stream.plane_hull();
    write_svg(out, io::hull_report{&points, io::in_plane(points.nearest()), std::move(hull), "cpu",
                                   &stream.density});
  } else {
    const io::group_report report = measure_groups(stream, false);
    write_svg(out, report);
  }
}

/// `rows` ascend. `names` has each vertex's group, or nothing for one hull. `count` is of all
/// points.
std::string picture_of(const nb::ndarray<const double, nb::ndim<2>, nb::c_contig>& vertices,
                       std::vector<std::uint64_t> rows, std::vector<std::string> names,
                       std::uint64_t count) {
  const nb::gil_scoped_release released;
  io::point_chunk chunk;
  chunk.reset(static_cast<int>(vertices.shape(1)));
  chunk.points.values_as<double>().assign(vertices.data(), vertices.data() + vertices.size());
  chunk.dropped = count - rows.size();
  chunk.places = std::move(rows);
  chunk.fields = std::move(names);
  for (std::string& name : chunk.fields) {
    name += io::field_end;
  }
  cli::hull_stream stream{cli::backend_choice::cpu, true};
  stream.points.dimension = chunk.points.dimension;
  stream.points.groups.names.resize(chunk.fields.empty() ? 0 : 1);
  stream.take(chunk);
  std::ranges::fill(stream.points.groups.counts, 0);  // Only their vertices are known.
  std::string text;
  io::output_file out{&text};
  draw(out, stream);
  return text;
}

}  // namespace

void bind_pictures(nb::module_& module) {
  module.def("picture", picture_of);
}

}  // namespace taut::python
