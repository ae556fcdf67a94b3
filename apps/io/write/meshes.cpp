// Features as meshes. All the formats are text, which keeps every digit of a coordinate.
#include <algorithm>
#include <cctype>
#include <cmath>

#include "io/bytes/letter_case.hpp"
#include "io/bytes/text_list.hpp"
#include "io/write/long_text.hpp"
#include "io/write/writers.hpp"

namespace taut::io {
namespace {

/// One word of plain letters: a group's keys, or what it is.
std::string solid_name(const feature_set& all, std::size_t k) {
  std::string name = all.grouped() ? joined(all.keys[k], "_")
                                   : std::array{"hull", "mesh"}.at(all.has_meshes ? 1 : 0);
  const auto is_odd = [](unsigned char c) {
    return c >= 128 || (std::isalnum(c) == 0 && c != '-' && c != '.');
  };
  std::ranges::replace_if(name, is_odd, '_');
  // Keys may differ only in what was replaced, and readers merge objects of one name.
  return all.grouped() ? fmt::format("{}_{}", k, name) : name;
}

/// Readers of STL look for its keywords anywhere, so a hyphen breaks those within a name.
std::string stl_name(std::string_view name) {
  std::string safe;
  for (std::string_view rest = name; !rest.empty(); rest.remove_prefix(1)) {
    safe += rest.front();
    for (const std::string_view keyword : {"solid", "facet", "normal", "loop", "vertex"}) {
      safe += same_letters(rest.substr(0, keyword.size()), keyword) ? "-" : "";
    }
  }
  return safe;
}

/// A 2D point has a z of 0.
std::string position_of(const feature_set& all, const feature& shape, std::uint64_t place) {
  const auto& text = shape.points.text;
  return fmt::format("{} {} {}", text(place, 0), text(place, 1),
                     all.dimension == 2 ? "0" : text(place, 2));
}

void write_vertices(output_file& out, const feature_set& all, const feature& shape,
                    std::string_view prefix) {
  write_items(out, shape.vertices.size(), [&](std::size_t k, std::string& text) {
    text.append(prefix).append(position_of(all, shape, shape.vertices[k])) += '\n';
  });
}

std::size_t triangles_of(const feature& shape) {
  if (shape.solid != nullptr) {
    return shape.solid->triangles.size();
  }
  return shape.mesh.width == 3 ? shape.mesh.size() : 0;
}

/// A line for each triangle of a hull, or simplex of a mesh. The shape's vertices are numbered from
/// `first`.
void write_simplices(output_file& out, const feature& shape, std::uint64_t first,
                     std::string_view prefix) {
  const bool has_all =
      !shape.vertices.empty() && shape.vertices.back() + 1 == shape.vertices.size();
  const auto numbered = [&](std::uint64_t place) {
    return first + (has_all
                        ? place
                        : std::ranges::lower_bound(shape.vertices, place) - shape.vertices.begin());
  };
  write_items(out, shape.solid != nullptr ? triangles_of(shape) : shape.mesh.size(),
              [&](std::size_t t, std::string& text) {
                text += prefix;
                shape.solid != nullptr
                    ? append_indices(text, shape.solid->triangles[t], " ", numbered)
                    : append_indices(text, shape.mesh[t], " ", numbered);
                text += '\n';
              });
}

/// use(feature, the number of its first vertex among those of all), for each. Returns the number of
/// all.
template <class Use>
std::uint64_t for_each_part(const feature_set& all, Use use) {
  std::uint64_t first = 0;
  for (std::size_t k = 0; k < all.count; ++k) {
    const feature shape = all.at(k);
    use(shape, first);
    first += shape.vertices.size();
  }
  return first;
}

/// Of unit length, as far as doubles tell, or else 0.
point3<double> normal_of(const feature_set& all, const feature& shape,
                         std::span<const std::int32_t> corners) {
  if (all.dimension == 2) {
    return {0, 0, 1};
  }
  const auto step = [&](int k, int axis) {
    return shape.points.nearest[(std::size_t{3} * corners[k]) + axis] -
           shape.points.nearest[(std::size_t{3} * corners[0]) + axis];
  };
  const auto across = [&](int a, int b) {
    return (step(1, a) * step(2, b)) - (step(1, b) * step(2, a));
  };
  const double length = std::hypot(across(1, 2), across(2, 0), across(0, 1));
  return std::isnormal(length)
             ? point3{across(1, 2) / length, across(2, 0) / length, across(0, 1) / length}
             : point3<double>{};
}

/// All vertices and then all faces, after a header with the numbers of both.
void write_counted_mesh(output_file& out, const feature_set& all,
                        fmt::format_string<std::uint64_t&, std::uint64_t&> header) {
  std::uint64_t faces = 0;
  std::uint64_t vertices = for_each_part(
      all, [&](const feature& shape, std::uint64_t /*first*/) { faces += triangles_of(shape); });
  out.print(header, vertices, faces);
  for_each_part(all, [&](const feature& shape, std::uint64_t /*first*/) {
    write_vertices(out, all, shape, "");
  });
  for_each_part(all, [&](const feature& shape, std::uint64_t first) {
    if (triangles_of(shape) != 0) {
      write_simplices(out, shape, first, "3 ");
    }
  });
}

}  // namespace

void write_obj(output_file& out, const feature_set& all) {
  for (std::uint64_t k = 0, first = 1; k < all.count; ++k) {
    const feature shape = all.at(k);
    out.print("o {}\n", solid_name(all, k));
    write_vertices(out, all, shape, "v ");
    if (all.has_meshes || triangles_of(shape) != 0) {
      write_simplices(out, shape, first, std::array{"f ", "p ", "l ", "f "}.at(shape.mesh.width));
    } else if (shape.vertices.size() == 1) {
      out.print("p {}\n", first);
    } else if (shape.vertices.size() == 2) {
      out.print("l {} {}\n", first, first + 1);
    }
    first += shape.vertices.size();
  }
}

void write_ply(output_file& out, const feature_set& all) {
  write_counted_mesh(
      out, all,
      "ply\nformat ascii 1.0\nelement vertex {}\nproperty double x\nproperty double y\n"
      "property double z\nelement face {}\nproperty list uchar int vertex_indices\nend_header\n");
}

void write_off(output_file& out, const feature_set& all) {
  write_counted_mesh(out, all, "OFF\n{} {} 0\n");
}

void write_vtk(output_file& out, const feature_set& all) {
  std::uint64_t cells = 0;
  std::uint64_t numbers = 0;
  const std::uint64_t vertices =
      for_each_part(all, [&](const feature& shape, std::uint64_t /*first*/) {
        cells += shape.mesh.size();
        numbers += shape.mesh.size() * (shape.mesh.width + 1);
      });
  const auto for_each_cell = [&](const feature& shape, std::uint64_t number) {
    write_items(out, shape.mesh.size(),
                [line = fmt::format("{}\n", number)](std::size_t /*t*/, std::string& text) {
                  text += line;
                });
  };
  out.print(
      "# vtk DataFile Version 3.0\nmesh\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS {} double\n",
      vertices);
  for_each_part(all, [&](const feature& shape, std::uint64_t /*first*/) {
    write_vertices(out, all, shape, "");
  });
  out.print("CELLS {} {}\n", cells, numbers);
  for_each_part(all, [&](const feature& shape, std::uint64_t first) {
    write_simplices(out, shape, first, fmt::format("{} ", shape.mesh.width));
  });
  out.print("CELL_TYPES {}\n", cells);
  for_each_part(all, [&](const feature& shape, std::uint64_t /*first*/) {
    for_each_cell(shape, std::array{0, 1, 3, 5, 10}.at(
                             shape.mesh.width));  // Vertex, line, triangle, tetrahedron.
  });
  out.print("POINT_DATA {}\nSCALARS index unsigned_long 1\nLOOKUP_TABLE default\n", vertices);
  for_each_part(all, [&](const feature& shape, std::uint64_t /*first*/) {
    write_items(out, shape.vertices.size(), [&](std::size_t k, std::string& text) {
      text += std::to_string(shape.points.index(shape.vertices[k])) + '\n';
    });
  });
  if (std::uint64_t group = 0; all.grouped()) {
    out.print("CELL_DATA {}\nSCALARS group unsigned_long 1\nLOOKUP_TABLE default\n", cells);
    for_each_part(
        all, [&](const feature& shape, std::uint64_t /*first*/) { for_each_cell(shape, group++); });
  }
}

void write_stl(output_file& out, const feature_set& all) {
  for (std::size_t k = 0; k < all.count; ++k) {
    const feature shape = all.at(k);
    out.print("solid {}\n", stl_name(solid_name(all, k)));
    const auto facet = [&](point3<double> facing, std::uint64_t a, std::uint64_t b,
                           std::uint64_t c) {
      return fmt::format(
          "facet normal {} {} {}\n outer loop\n  vertex {}\n  vertex {}\n  vertex {}\n "
          "endloop\nendfacet\n",
          facing.x, facing.y, facing.z, position_of(all, shape, a), position_of(all, shape, b),
          position_of(all, shape, c));
    };
    write_items(out, all.has_meshes ? triangles_of(shape) : shape.solid->planes.size(),
                [&](std::size_t f, std::string& text) {
                  if (all.has_meshes) {
                    const auto corners = shape.mesh[f];
                    text +=
                        facet(normal_of(all, shape, corners), corners[0], corners[1], corners[2]);
                    return;
                  }
                  const hull3& solid = *shape.solid;
                  const plane& facing = solid.planes[f];
                  for (const auto& [a, b, c] : std::span{solid.triangles}.subspan(
                           solid.facet_offsets[f] - (2 * f), solid.facet(f).size() - 2)) {
                    text += facet({facing.x, facing.y, facing.z}, a, b, c);
                  }
                });
    out.print("endsolid {}\n", stl_name(solid_name(all, k)));
  }
}

}  // namespace taut::io
