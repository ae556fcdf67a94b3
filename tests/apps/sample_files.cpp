#include "apps/sample_files.hpp"

#include <zlib.h>

namespace taut::testing {
namespace {

std::string ply_sample(const std::string& encoding, const std::string& elements) {
  return "ply\nformat " + encoding + " 1.0\ncomment made by a test\n" + elements + "end_header\n";
}

std::string stl_sample(std::string title) {
  title.resize(80);
  return title + little_endian(1, 0.F, 0.F, 1.F, 1.5F, 2.F, 3.F, -4.F, 0.25F, 6.F, 7.F, 8.F, -9.F,
                               std::uint16_t{});
}

std::vector<named_sample> ply_samples() {
  const std::string xyz = "property float x\nproperty float y\nproperty float z\n";
  const std::string face = "element face 1\nproperty list uchar int vertex_indices\n";
  const std::string mixed =
      "element vertex 3\nproperty int16 z\nproperty uchar red\nproperty double x\n"
      "property float32 y\n";
  const std::string listed = "element vertex 3\nproperty list uchar short near\n" + xyz;
  constexpr char none = 0;
  constexpr char one = 1;
  using std::int16_t;
  return {
      {"ply", ply_sample("ascii", "element vertex 3\n" + xyz + face) +
                  "1.5 2 3\n-4 .25 6 \n\n+7 8 -9e0\n3 0 1 2\n"},
      {"ply",
       ply_sample("ascii", face + listed) + "3 0 1 2\r\n0 1.5 2 3\r\n2 5 5 -4 .25 6\r\n1 5 7 8 -9"},
      {"ply", ply_sample("binary_little_endian", "element vertex 3\n" + xyz + face) +
                  little_endian(1.5F, 2.F, 3.F, -4.F, 0.25F, 6.F, 7.F, 8.F, -9.F, '\3', 0, 1, 2)},
      {"ply", ply_sample("binary_big_endian", face + mixed) +
                  big_endian('\3', 0, 1, 2, int16_t{3}, one, 1.5, 2.F, int16_t{6}, one, -4., 0.25F,
                             int16_t{-9}, one, 7., 8.F)},
      {"ply", ply_sample("binary_little_endian", listed + "element edge 1\nproperty int a\n") +
                  little_endian(none, 1.5F, 2.F, 3.F, one, int16_t{5}, -4.F, 0.25F, 6.F, none, 7.F,
                                8.F, -9.F, 5)},
  };
}

}  // namespace

std::string las_sample::bytes() const {
  constexpr std::array record_bytes{20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67};
  constexpr std::array header_bytes{227, 227, 227, 235, 375};
  const auto header = static_cast<std::uint16_t>(header_bytes.at(minor_version));
  const auto length = static_cast<std::uint16_t>(record_bytes.at(point_format) + extra_bytes);
  const bool extended = point_format >= 6;
  const std::uint32_t start = header + 2U;  // As after LAS 1.0's mark of the start.
  std::string file(start + (points.size() * length), '\0');
  const auto put = [&](std::size_t at, const std::string& part) {
    file.replace(at, part.size(), part);
  };
  put(0, "LASF");
  put(24, {1, static_cast<char>(minor_version)});
  put(94, little_endian(header, start, 0, static_cast<char>(point_format), length,
                        static_cast<std::uint32_t>(extended ? 0 : points.size())));
  put(131, little_endian(scale, offset));
  if (minor_version == 4) {
    put(247, little_endian(std::uint64_t{points.size()}));
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::size_t at = start + (i * length);
    put(at, little_endian(points[i], std::uint16_t{9}, extended ? '\x32' : '\x1a'));
    put(at + (extended ? 16 : 15), {static_cast<char>((i % 2) + 1 + (extended ? 0 : 0x40))});
    put(at + (extended ? 20 : 18), little_endian(static_cast<std::uint16_t>(300 + i)));
  }
  for (const std::size_t i : withheld) {
    file[start + (i * length) + 15] |= extended ? '\4' : '\x80';
  }
  return file;
}

std::string npy_sample(const std::string& type, const std::string& shape, const std::string& data,
                       bool fortran_order, int version) {
  const std::string header = "{'descr': " + type +
                             ", 'fortran_order': " + (fortran_order ? "True" : "False") +
                             ", 'shape': " + shape + ", }    \n";
  return "\x93NUMPY" + little_endian(static_cast<std::uint16_t>(version)) +
         little_endian(header.size()).substr(0, version == 1 ? 2 : 4) + header + data;
}

std::string gzip_sample(const std::string& data) {
  std::string packed = "\x1f\x8b\x08" + std::string(7, '\0');
  for (std::size_t at = 0; at <= data.size(); at += 1000) {
    const std::string part = data.substr(at, 1000);
    const auto size = static_cast<std::uint16_t>(part.size());
    packed += little_endian(size < 1000, size, static_cast<std::uint16_t>(~size)) + part;
  }
  const uLong check = crc32_z(0, reinterpret_cast<const Bytef*>(data.data()), data.size());
  return packed +
         little_endian(static_cast<std::uint32_t>(check), static_cast<std::uint32_t>(data.size()));
}

std::vector<named_sample> triangle_samples() {
  const std::string rows = "1.5 2 3\n-4 0.25 6\n7 8 -9\n";
  const las_sample las{
      .points = {{6, 8, 3}, {-16, 1, 6}, {28, 32, -9}}, .scale = {0.25, 0.25, 1}, .offset = {}};
  las_sample recent = las;
  recent.minor_version = 4;
  recent.point_format = 8;
  const std::string collection =
      R"({"bbox": [0, 0, 99, 99], "features": [{"type": "Feature", "properties": {"a": "]\"{,\\"},)"
      "\r\n"
      R"( "geometry": {"coordinates": [1.5, 2, 3], "type": "Point"}}, {"type": "Feature", )"
      R"("geometry": null, "properties": null}, {"type": "Feature", "properties": {}, "geometry": )"
      R"({"type": "GeometryCollection", "geometries": [{"type": "MultiPolygon", "coordinates": )"
      R"([[[[-4, 25e-2, 6], [7, 8, -9]]]]}]}}], "type": "FeatureCollection"})";
  std::vector<named_sample> samples{
      {"table", "n,x,y,z\n\"a\nb\",1.5,2,3\n# note\nc,-4,0.25,6\r\nd,7,8,-9\n"},
      {"table", "X;Y;Z\r1,5;2;3\r-4;0,25;6\r7;8;-9"},
      {"table", "n,wkt\na,POINT Z (1.5 2 3)\nb,\"LINESTRING (-4 0.25 6, 7 8 -9)\"\n"},
      {"xyz", "3\nA molecule\nO 1.5 2 3\nH -4 0.25 6\nH 7 8 -9\n"},
      {"qhull", "3 rbox 3 D3\n3\n" + rows},
      {"qhull", "3\n3 points\n1.5 2 3 -4\n0.25 6 the second\n7 8\n-9\n"},
      {"obj",
       "# C:\\\nmtllib a.mtl\no one\nv 1.5 2 3 1\nvn 9 9 9\nv -4 0.25 \\\n 6\nv 7 8 -9 # z\nf 1 2 "
       "3\n"},
      {"off", "OFF\n# a triangle\n3 1 0\n" + rows + "3 0 1 2\n"},
      {"off", "OFF3 0 0\n" + rows},
      {"off", "OFF\n3 1 0\n1.5 2 3 -4 0.25 6\n7 8\n-9\n3 0 1 2 255 0 0\n"},
      {"off", "OFF\n3 0 0\n1.5 2 3 9 9 9\n-4 0.25 6 9 9 9\n7 8 -9 9 9 9\n"},
      {"xyz", "2\n1.5 2 3 9\n-4 0.25 6 9\n1\n7 8 -9 9\n"},
      {"off", "CNOFF 3 0\n1.5 2 3 0 0 1 9 9 9 9\n-4 0.25 6 0 0 1 9 9 9 9\n7 8 -9 0 0 1 9 9 9 9\n"},
      {"off",
       "OFF BINARY\n" + big_endian(3, 0, 0, 1.5F, 2.F, 3.F, -4.F, 0.25F, 6.F, 7.F, 8.F, -9.F)},
      {"stl",
       "solid a\r\n facet normal 0 0 1\r\n  outer loop\r\n   vertex 1.5E+000 2 3\r\n"
       "   VERTEX -4 0,25 6\r\n   vertex 7 8 -9\r\n  endloop\r\n endfacet\r\nendsolid a"},
      {"stl", stl_sample("solid, but binary")},
      {"stl", stl_sample("")},
      {"las", las.bytes()},
      {"las", recent.bytes()},
      {"npy", npy_sample("'<f8'", "(3, 3)", little_endian(1.5, 2., 3., -4., .25, 6., 7., 8., -9.))},
      {"npy", npy_sample("'>f4'", "(3L, 3L)",
                         big_endian(1.5F, -4.F, 7.F, 2.F, .25F, 8.F, 3.F, 6.F, -9.F), true, 2)},
      {"npy", npy_sample("[('z', '|i1'), ('', '|V1'), ('x', '<f4'), ('y', '>f2')]", "(3,)",
                         little_endian('\3', '.', 1.5F, '\x40', '\0', '\6', '.', -4.F, '\x34', '\0',
                                       '\xf7', '.', 7.F, '\x48', '\0'),
                         false, 3)},
      {"wkt", "SRID=4326;POINT Z (1.5 2 3)\nmultipoint zm((-4 .25 6 1), EMPTY, 7 8 -9 1)"},
      {"wkt", "GEOMETRYCOLLECTION(POINT EMPTY,POLYGON((1.5 2 3,-4 0.25 6),\n(7 8 -9)))\n"},
      {"geojson", collection},
      {"geojson",
       "\x1e{\"type\": \"Point\", \"coordinates\": [1.5, 2, 3]}\n"
       R"([{"type": "LineString", "coordinates": [[-4, 0.25, 6], [7, 8, -9]]}])"},
  };
  for (named_sample& sample : ply_samples()) {
    samples.push_back(std::move(sample));
  }
  return samples;
}

}  // namespace taut::testing
