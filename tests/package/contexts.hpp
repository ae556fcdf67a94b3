// For each page of the docs, the names that its C++ snippets use and do not declare.
#pragma once

#include <array>
#include <cstdint>
#include <iostream>
#include <vector>

#include <CGAL/Delaunay_triangulation_2.h>
#include <glm/vec3.hpp>

#include <taut/geometry/cgal.hpp>
#include <taut/geometry/delaunay.hpp>
#include <taut/geometry/hull_accumulator.hpp>
#include <taut/geometry/voronoi.hpp>

using plane_points = taut::device_buffer<taut::point2<double>>;

struct readme_page {};

struct start_page {};

struct executors {
  taut::cpu cpu;
  taut::gpu gpu;
};

struct library_page : executors {
  struct body {
    glm::vec3 position;
    float mass;
  };
  struct city {
    const char* name;
    double lat, lon;
  };
  CUstream_st* stream;
  std::vector<glm::dvec3> vectors;
  std::vector<body> bodies;
  std::vector<city> cities;
  std::vector<taut::point2<double>> host_points;
  plane_points device_points;
};

struct delaunay_page : executors {
  std::vector<taut::point2<double>> points, queries;
  std::vector<std::int32_t> labels;
  plane_points on_device;
  taut::triangulation mesh;
};

struct constraints_page : delaunay_page {
  std::vector<std::array<int, 2>> segments;
};

struct voronoi_page : delaunay_page {
  std::vector<double> weights;
  taut::voronoi_diagram cells;
  taut::polygon_set county;
};

struct outlines_page : delaunay_page {};

struct interpolation_page : delaunay_page {
  std::vector<double> heights;
};

struct hull3_page : executors {
  std::vector<taut::point3<double>> points;
  taut::device_buffer<taut::point3<double>> on_device;
  taut::hull3 hull;
};

struct solids_page : hull3_page {};

struct pipeline_page : executors {
  plane_points points, queries, chunk;
  taut::device_buffer<std::int32_t> labels, query_groups;
  taut::device_buffer<taut::sign> places;
  taut::hull_accumulator<double> later;

  static bool read(plane_points& /*next*/) { return false; }
};

struct predicates_page : executors {
  taut::point2<double> a, b, c, d;
  std::uint64_t ia, ib, ic, id;
  plane_points as, bs, cs, ds, points;
  taut::device_buffer<std::array<int, 4>> tuples;
  taut::device_buffer<taut::sign> signs;
  taut::device_buffer<taut::filter_sign> filter_signs;
  taut::device_buffer<std::uint64_t> status;
  std::vector<CGAL::Epick::Point_2> cgal_points;
};

struct sorting_page : executors {
  taut::device_buffer<double> keys;
  taut::device_buffer<float> values;
  taut::device_buffer<std::uint64_t> order, offsets;
};
