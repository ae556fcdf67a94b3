// 3D features as triangle meshes. All four are text, which keeps every digit of a coordinate.
#include <algorithm>
#include <cctype>

#include "io/bytes/letter_case.hpp"
#include "io/bytes/text_list.hpp"
#include "io/write/writers.hpp"

namespace taut::io {
namespace {

/// One word of plain letters: a group's keys, or "hull".
std::string solid_name(const feature_set& all, std::size_t k) {
  std::string name = all.grouped() ? joined(all.keys[k], "_") : "hull";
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

std::string position_of(const feature& shape, std::uint64_t place) {
  const auto& text = shape.points.text;
  return fmt::format("{} {} {}", text(place, 0), text(place, 1), text(place, 2));
}

void write_vertices(output_file& out, const feature& shape, std::string_view prefix) {
  for (const std::uint64_t place : shape.vertices) {
    out.print("{}{}\n", prefix, position_of(shape, place));
  }
}

/// The shape's vertices are numbered from `first`.
void write_triangles(output_file& out, const feature& shape, std::uint64_t first,
                     std::string_view prefix) {
  const auto numbered = [&](std::uint64_t place) {
    return first + (std::ranges::lower_bound(shape.vertices, place) - shape.vertices.begin());
  };
  for (const auto& [a, b, c] : shape.solid->triangles) {
    out.print("{}{} {} {}\n", prefix, numbered(a), numbered(b), numbered(c));
  }
}

/// All vertices and then all faces, after a header with the numbers of both.
void write_counted_mesh(output_file& out, const feature_set& all,
                        fmt::format_string<std::uint64_t&, std::uint64_t&> header) {
  std::uint64_t vertices = 0;
  std::uint64_t faces = 0;
  for (std::size_t k = 0; k < all.count; ++k) {
    const feature shape = all.at(k);
    vertices += shape.vertices.size();
    faces += shape.solid->triangles.size();
  }
  out.print(header, vertices, faces);
  for (std::size_t k = 0; k < all.count; ++k) {
    write_vertices(out, all.at(k), "");
  }
  for (std::uint64_t k = 0, first = 0; k < all.count; ++k) {
    const feature shape = all.at(k);
    write_triangles(out, shape, first, "3 ");
    first += shape.vertices.size();
  }
}

}  // namespace

void write_obj(output_file& out, const feature_set& all) {
  for (std::uint64_t k = 0, first = 1; k < all.count; ++k) {
    const feature shape = all.at(k);
    out.print("o {}\n", solid_name(all, k));
    write_vertices(out, shape, "v ");
    write_triangles(out, shape, first, "f ");
    if (shape.vertices.size() == 1) {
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

void write_stl(output_file& out, const feature_set& all) {
  for (std::size_t k = 0; k < all.count; ++k) {
    const feature shape = all.at(k);
    out.print("solid {}\n", stl_name(solid_name(all, k)));
    for (std::size_t f = 0; f < shape.solid->planes.size(); ++f) {
      const auto ring = shape.solid->facet(f);
      const plane& facing = shape.solid->planes[f];
      for (std::size_t corner = 2; corner < ring.size(); ++corner) {
        out.print(
            "facet normal {} {} {}\n outer loop\n  vertex {}\n  vertex {}\n  vertex {}\n "
            "endloop\nendfacet\n",
            facing.x, facing.y, facing.z, position_of(shape, ring[0]),
            position_of(shape, ring[corner - 1]), position_of(shape, ring[corner]));
      }
    }
    out.print("endsolid {}\n", stl_name(solid_name(all, k)));
  }
}

}  // namespace taut::io
