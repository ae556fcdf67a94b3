// 3D hulls as triangle meshes. All four are text, which keeps every digit of a coordinate.
#include <algorithm>
#include <cctype>

#include "io/bytes/text_list.hpp"
#include "io/write/solid_writers.hpp"

namespace taut::io {
namespace {

/// One word of plain letters: a group's keys, or "hull".
std::string solid_name(const solid_report& report, std::size_t g) {
  std::string name = report.grouped() ? joined(report.read->groups.keys[g], "_") : "hull";
  const auto is_odd = [](unsigned char c) {
    return c >= 128 || (std::isalnum(c) == 0 && c != '-' && c != '.');
  };
  std::ranges::replace_if(name, is_odd, '_');
  // Keys may differ only in what was replaced, and readers merge objects of one name.
  return report.grouped() ? fmt::format("{}_{}", g, name) : name;
}

void write_vertices(output_file& out, const solid_report& report, const hull3& hull,
                    std::string_view prefix) {
  for (const std::uint64_t index : hull.indices) {
    out.print("{}{}\n", prefix, report.coordinates(index, " "));
  }
}

/// The hull's vertices are numbered from `first`.
void write_triangles(output_file& out, const hull3& hull, std::uint64_t first,
                     std::string_view prefix) {
  const auto number = [&](std::uint64_t index) {
    return first + (std::ranges::lower_bound(hull.indices, index) - hull.indices.begin());
  };
  for (const auto& [a, b, c] : hull.triangles) {
    out.print("{}{} {} {}\n", prefix, number(a), number(b), number(c));
  }
}

/// All vertices and then all faces, after header(vertices, faces).
template <class Header>
void write_counted_mesh(output_file& out, const solid_report& report, Header header) {
  std::uint64_t vertices = 0;
  std::uint64_t faces = 0;
  for (const hull3& hull : report.hulls) {
    vertices += hull.indices.size();
    faces += hull.triangles.size();
  }
  header(vertices, faces);
  for (const hull3& hull : report.hulls) {
    write_vertices(out, report, hull, "");
  }
  for (std::uint64_t first = 0; const hull3& hull : report.hulls) {
    write_triangles(out, hull, first, "3 ");
    first += hull.indices.size();
  }
}

}  // namespace

void write_obj(output_file& out, const solid_report& report) {
  std::uint64_t first = 1;
  for (std::size_t g = 0; g < report.hulls.size(); ++g) {
    const hull3& hull = report.hulls[g];
    out.print("o {}\n", solid_name(report, g));
    write_vertices(out, report, hull, "v ");
    write_triangles(out, hull, first, "f ");
    if (hull.dimension == 0) {
      out.print("p {}\n", first);
    } else if (hull.dimension == 1) {
      out.print("l {} {}\n", first, first + 1);
    }
    first += hull.indices.size();
  }
}

void write_ply(output_file& out, const solid_report& report) {
  write_counted_mesh(out, report, [&](std::uint64_t vertices, std::uint64_t faces) {
    out.print(
        "ply\nformat ascii 1.0\nelement vertex {}\nproperty double x\nproperty double y\n"
        "property double z\nelement face {}\nproperty list uchar int vertex_indices\nend_header\n",
        vertices, faces);
  });
}

void write_off(output_file& out, const solid_report& report) {
  write_counted_mesh(out, report, [&](std::uint64_t vertices, std::uint64_t faces) {
    out.print("OFF\n{} {} 0\n", vertices, faces);
  });
}

void write_stl(output_file& out, const solid_report& report) {
  for (std::size_t g = 0; g < report.hulls.size(); ++g) {
    const hull3& hull = report.hulls[g];
    out.print("solid {}\n", solid_name(report, g));
    for (std::size_t f = 0; f < hull.planes.size(); ++f) {
      const auto ring = hull.facet(f);
      const plane& facing = hull.planes[f];
      for (std::size_t k = 2; k < ring.size(); ++k) {
        out.print(
            "facet normal {} {} {}\n outer loop\n  vertex {}\n  vertex {}\n  vertex {}\n "
            "endloop\nendfacet\n",
            facing.x, facing.y, facing.z, report.coordinates(ring[0], " "),
            report.coordinates(ring[k - 1], " "), report.coordinates(ring[k], " "));
      }
    }
    out.print("endsolid {}\n", solid_name(report, g));
  }
}

}  // namespace taut::io
