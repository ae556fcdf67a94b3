// The program's pictures, for notebooks.
#include <algorithm>
#include <string>
#include <utility>

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "dataset/hull_features.hpp"
#include "io/points/point_stream.hpp"
#include "io/write/writers.hpp"
#include "python/native/bindings.hpp"

namespace taut::python {
namespace {

/// `rows` ascend. `names` has each vertex's group, or nothing for one hull. `count` is of all
/// points.
std::string picture_of(const nb::ndarray<const double, nb::ndim<2>, nb::c_contig>& vertices,
                       std::vector<std::uint64_t> rows, const std::vector<std::string>& names,
                       std::uint64_t count) {
  const nb::gil_scoped_release released;
  const std::span coordinates{vertices.data(), vertices.size()};
  data::dataset read;
  read.dimension = static_cast<int>(vertices.shape(1));
  read.count = count;
  read.points.runs.push_back(
      {.dimension = read.dimension, .values = std::vector(coordinates.begin(), coordinates.end())});
  read.points.indices = std::move(rows);
  if (read.dimension == 2) {
    read.density.add(coordinates, 2);
  }
  read.groups.names.resize(names.empty() ? 0 : 1);
  for (const std::string& name : names) {
    std::string fields;
    io::append_field(fields, name);
    read.points.labels.push_back(read.groups.add(fields));
  }
  std::ranges::fill(read.groups.counts, 0);  // Only their vertices are known.

  data::executors on{data::backend_choice::cpu};
  std::string text;
  io::output_file out{&text};
  write_svg(out, hull_features(read, on));
  return text;
}

}  // namespace

void bind_pictures(nb::module_& module) {
  module.def("picture", picture_of);
}

}  // namespace taut::python
