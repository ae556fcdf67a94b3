#include "cli/claimed_hull.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "cli/console.hpp"
#include "io/bytes/file_error.hpp"
#include "io/read/index_list.hpp"
#include "io/read/mesh_faces.hpp"
#include "io/read/point_file.hpp"
#include "io/read/readers.hpp"
#include "io/table/table.hpp"

namespace taut::cli {
namespace {

/// A hull written as a geometry or a mesh.
claimed_hull read_shape(const io::text_file& file, const std::string& format, int dimension,
                        bool has_faces) {
  const auto open = [&](const std::string& name) {
    return format == "shp" ? io::byte_source{name} : io::byte_source{name, file.text};
  };
  claimed_hull claim{.vertices = read_all(data::read_request{
                         .files = {file.name},
                         .options = {.format = format, .dimension = dimension, .warn = warn},
                         .systems = {.crs = "none"},
                         .open = open})};
  if (io::byte_source faces = open(file.name); has_faces) {
    claim.indices = io::read_faces(faces, format, claim.vertices.count).corners;
    claim.is_mesh = !claim.indices.empty();
  }
  return claim;
}

claimed_hull read_hull_table(const io::text_file& file, const verify_command& command,
                             const data::dataset& points) {
  const int dimension = points.dimension;
  io::byte_source source{file.name, file.text};
  io::table table{source,
                  {.columns = command.hull_columns,
                   .decimal = command.input.options.decimal,
                   .earlier = points.named_choice(),
                   .warn = warn}};
  io::column_list chosen = table.point_columns();
  if (std::ssize(chosen) > dimension && command.input.options.dimension != dimension) {
    throw io::file_error{table.name(),
                         "its rows could be 3D points, an index and a point, or indices: say "
                         "which with --dim 2, --hull-columns or --indices"};
  }
  chosen.resize(std::min<std::size_t>(chosen.size(), dimension));
  if (chosen.size() != 1 && std::ssize(chosen) != dimension) {
    throw io::file_error{table.name(),
                         "its rows are 2D, but the points are 3D: --dim 2 uses their x and y"};
  }
  claimed_hull claim;
  point_buffer values = table.read(chosen, static_cast<int>(chosen.size()));
  if (chosen.size() == 1) {
    for (const double value : nearest_doubles(io::this_thread_alone(), values)) {
      claim.indices.push_back(io::as_index(value, table.name(), "vertex", claim.indices.size()));
    }
  } else {
    claim.vertices.dimension = dimension;
    claim.vertices.count = values.size();
    claim.vertices.points.runs.push_back(std::move(values));
  }
  return claim;
}

/// The numbers in the first array with this key, as in what `taut hull` writes.
std::optional<std::vector<std::int64_t>> json_indices(const io::text_file& file,
                                                      std::string_view key) {
  const std::size_t begin = file.text.find('[', file.text.find(fmt::format("\"{}\"", key)));
  if (begin == std::string::npos) {
    return std::nullopt;
  }
  const std::size_t end = file.text.find_first_of("\"}", begin);
  return io::read_index_list({file.name, file.text.substr(begin, end - begin)});
}

std::vector<std::int64_t> read_simplex_list(const io::text_file& file, int width) {
  std::vector<std::int64_t> indices = io::read_index_list(file);
  // Qhull puts their number first.
  if (indices.size() % width == 1 && indices[0] == std::ssize(indices) / width) {
    indices.erase(indices.begin());
  }
  if (indices.size() % width != 0) {
    throw io::file_error{file.name, "{} indices are not whole {}", indices.size(),
                         width == 3 ? "triangles" : "tetrahedra"};
  }
  return indices;
}

/// The first `width` columns of an array, which is read as points, two columns at a time.
std::vector<std::int64_t> read_simplex_array(const io::text_file& file, int width) {
  std::vector<std::int64_t> indices;
  for (const int first : {0, width - 2}) {
    const data::dataset pairs = read_all(data::read_request{
        .files = {file.name},
        .options = {.format = "npy",
                    .columns = {std::to_string(first + 1), std::to_string(first + 2)}},
        .open = [&](const std::string& name) { return io::byte_source{name, file.text}; }});
    indices.resize(width * pairs.count);
    for (std::size_t k = 0; const double value : pairs.nearest()) {
      const std::size_t row = k / 2;
      indices[(width * row) + first + (k++ % 2)] = io::as_index(value, file.name, "row", row);
    }
  }
  return indices;
}

claimed_hull read_triangulation(const io::text_file& file, const std::string& format,
                                int dimension) {
  claimed_hull claim;
  if (format == "obj" || format == "off" || format == "ply" || format == "stl") {
    if (dimension == 3) {
      throw io::file_error{file.name,
                           "it has triangles, but the points are 3D: --dim 2 uses their x and y"};
    }
    claim = read_shape(file, format, 2, true);
  } else if (auto corners = json_indices(file, "simplices"); corners && io::is_json(file.text)) {
    const std::size_t list = file.text.find('[', file.text.find("\"simplices\""));
    const auto first = std::string_view{file.text}.substr(list, file.text.find(']', list) - list);
    if (file.text.find("\"group\"") != std::string::npos ||
        (!corners->empty() && std::ranges::count(first, ',') != dimension)) {
      throw io::file_error{file.name,
                           "verify takes one triangulation, whose simplices have {} corners",
                           dimension + 1};
    }
    claim.indices = *std::move(corners);
  } else if (file.text.starts_with("# vtk") ||
             file.text.find("\"geometry\"") != std::string::npos) {
    throw io::file_error{file.name,
                         "verify takes a triangulation as indices, taut's JSON, NPY, OBJ, OFF, PLY "
                         "or STL"};
  } else {
    claim.indices = (format == "npy" ? read_simplex_array : read_simplex_list)(file, dimension + 1);
  }
  claim.is_delaunay = true;
  return claim;
}

/// Qhull's lists start with their length. That is plain if it can be no vertex as well.
claimed_hull read_vertex_list(const io::text_file& file, std::int64_t highest_index) {
  std::vector<std::int64_t> indices = io::read_index_list(file);
  if (indices.size() > 3 && indices[0] == std::ssize(indices) - 1 && !io::is_json(file.text)) {
    if (indices[0] > highest_index ||
        std::count(indices.begin() + 1, indices.end() - 1, indices[0]) != 0) {
      indices.erase(indices.begin());
    } else {
      warn(
          fmt::format("{}: its first number, {}, is read as a vertex; if it is Qhull's count of "
                      "them, remove it",
                      file.name, indices[0]));
    }
  }
  return {.indices = std::move(indices)};
}

claimed_hull read_any_claim(const verify_command& command, const data::dataset& points) {
  const int dimension = points.dimension;
  io::byte_source source{command.hull};
  const std::string format = io::open_format(source);
  const io::text_file file = io::read_rest(source, format == "table");
  const bool is_json = io::is_json(file.text);
  if (command.as_delaunay || (is_json && file.text.find("\"simplices\":") != std::string::npos)) {
    return read_triangulation(file, format, dimension);
  }
  if (command.as_triangles) {
    return {.indices = (format == "npy" ? read_simplex_array : read_simplex_list)(file, 3),
            .is_mesh = true};
  }
  if (is_json && file.text.find("\"type\"") == std::string::npos) {
    if (file.text.find("\"added_volume\"") != std::string::npos) {
      throw io::file_error{file.name,
                           "this is a polytope round a hull, and not the hull: use locate"};
    }
    if (auto corners = json_indices(file, "triangles");
        corners && !corners->empty() && dimension == 3) {
      return {.indices = *std::move(corners), .is_mesh = true};
    }
    if (auto vertices = json_indices(file, "vertices")) {
      return {.indices = *std::move(vertices)};
    }
  } else if (format != "table" && format != "qhull" && format != "xyz") {
    return read_shape(file, format, dimension, dimension == 3);
  }
  if (command.hull_columns.empty() && (command.as_indices || io::is_index_list(file.text))) {
    return read_vertex_list(file,
                            static_cast<std::int64_t>(points.count) + command.first_index - 1);
  }
  return read_hull_table(file, command, points);
}

}  // namespace

claimed_hull read_claimed_hull(const verify_command& command, const data::dataset& points) {
  if (command.as_triangles && points.dimension != 3) {
    throw usage_error{"--triangles is for 3D points"};
  }
  claimed_hull claim = read_any_claim(command, points);
  for (std::int64_t& index : claim.indices) {
    index -= claim.vertices.count == 0 ? command.first_index : 0;
  }
  return claim;
}

}  // namespace taut::cli
