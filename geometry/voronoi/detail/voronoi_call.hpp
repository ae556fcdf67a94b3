// Voronoi and power diagrams, on any back end.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include <taut/geometry/voronoi.hpp>
#include <taut/geometry/voronoi/detail/faces.hpp>

namespace taut::detail {

struct voronoi_call {
  template <memory_space Space>
  using result = basic_voronoi_diagram<Space>;

  mesh_input input;
  clip_box box;
  bool centres_only = false;  ///< As the result's vertices.
  const char* name = centres_only ? "circumcentres" : "voronoi";

  [[nodiscard]] voronoi_call uploaded(uploader& up) const {
    return {input.uploaded(up), box, centres_only};
  }
};

device_voronoi_diagram to_device(gpu& executor, const voronoi_diagram& found);

/// A weighted site may be a vertex though its cell is flat, and then stands between two that meet.
/// These weights hide such sites, and change no other cell.
struct flat_cells {
  std::vector<double> weights;
};

struct borders_flat_cell {
  const std::uint64_t* offsets;
  const std::int32_t* neighbours;
  int dimension;

  TAUT_INLINE bool operator()(std::size_t f) const {
    const std::int32_t site = neighbours[f];
    return site >= 0 && static_cast<std::int64_t>(offsets[site + 1] - offsets[site]) <= dimension;
  }
};

template <backend Backend>
void require_no_flat_cells(Backend& backend, std::span<const double> weights,
                           const basic_voronoi_diagram<Backend::space>& found) {
  const auto faces = select_indices(
      backend, weights.empty() ? 0 : found.neighbours.size(),
      borders_flat_cell{found.offsets.data(), found.neighbours.data(), found.dimension});
  if (faces.size() != 0) {
    flat_cells lighter{std::vector<double>(weights.size())};
    backend.copy_to_host(lighter.weights.data(), weights.data(), weights.size());
    for (const std::int32_t site :
         download(backend, gather_rows<std::int32_t>(backend, found.neighbours.data(), faces.data(),
                                                     faces.size()))) {
      lighter.weights[site] = std::nextafter(lighter.weights[site], -HUGE_VAL);
    }
    throw lighter;  // NOLINT(*-throw-by-value-catch-by-reference, *-exception-baseclass)
  }
}

struct sum_of_sizes {
  TAUT_INLINE double operator()(double one, double other) const { return one + other; }
};

/// Rows that are Delaunay one by one, but do not fill the hull, give cells that overlap.
template <backend Backend>
void require_no_overlap(call<Backend>& on, const basic_voronoi_diagram<Backend::space>& found) {
  constexpr double slack = 0x1p-20;  // Far above the sizes' errors, and those of their sum.
  const auto total = allocate<double>(on.backend, 1);
  on.backend.reduce(found.sizes.size(), element_at<double>{found.sizes.data()}, sum_of_sizes{}, 0.0,
                    total.data());
  long double whole = 1;
  for (int axis = 0; axis < found.dimension; ++axis) {
    whole *= found.box.high.at(axis) - found.box.low.at(axis);
  }
  if (whole > 0x1p-900 && whole < 0x1p900 && on.backend.read(total.data()) > (1 + slack) * whole) {
    throw invalid_input{std::string{on.name} +
                        ": the rows do not fill the points' hull, as their triangulation does"};
  }
}

/// Of the hinges' polygons, and in 3D then of the box's sides.
template <int D>
struct polygon_step {
  polygon_measurer<D> measure;
  hinge_polygons<D> all;
  cut_sides sides;
  polygon_measure<D>* found;

  template <class Evaluator>
  TAUT_INLINE void operator()(Evaluator& by, std::size_t p) const {
    if (measure.polygons.offsets[p] != measure.polygons.offsets[p + 1]) {
      const bool is_hinge = D == 2 || p < sides.hinges;
      found[p] = measure(by, is_hinge ? all.name(p) : sides.name(p - sides.hinges), p);
    }
  }
};

/// From the hinges' order, in which neighbours lie close, to the sites'. Scattered reads cost a
/// third as much as scattered writes.
template <backend Backend>
void write_cells(call<Backend>& on, const dual_mesh<2>& dual, polygon_step<2> measured,
                 std::size_t faces, basic_voronoi_diagram<Backend::space>& found) {
  Backend& backend = on.backend;
  const std::size_t sites = dual.rows.points;
  const polygon_list<2> rings = measured.measure.polygons;
  std::uint64_t* const offsets = found.offsets.data();
  backend.zero(offsets, sites + 1);
  backend.for_each(dual.hinges.size(), [=] TAUT_LAMBDA(std::size_t h) {
    offsets[measured.all.name(h).site] = (h << 32) | (rings.offsets[h + 1] - rings.offsets[h]);
  });
  const auto hinge_array = tabulate<std::uint32_t>(backend, sites, [=] TAUT_LAMBDA(std::size_t s) {
    const auto hinge = static_cast<std::uint32_t>(offsets[s] >> 32);
    offsets[s] = static_cast<std::uint32_t>(offsets[s]);
    return hinge;
  });
  backend.exclusive_scan(offsets, sites + 1);
  found.neighbours = on.template make<std::int32_t>(faces);
  found.corners = on.template make<std::int32_t>(faces);
  found.face_sizes = on.template make<double>(faces);
  const std::uint32_t* const hinges = hinge_array.data();
  std::int32_t* const neighbours = found.neighbours.data();
  std::int32_t* const corners = found.corners.data();
  double* const lengths = found.face_sizes.data();
  double* const areas = found.sizes.data();
  double* const centroids = found.centroids.data();
  constexpr std::uint64_t lanes = Backend::space == memory_space::device ? 8 : 1;
  backend.for_each(lanes * sites, [=] TAUT_LAMBDA(std::size_t i) {
    const std::size_t s = i / lanes;
    const std::uint64_t size = offsets[s + 1] - offsets[s];
    const std::uint64_t from = rings.offsets[hinges[s]];
    if (i % lanes == 0) {
      const polygon_measure<2> own =
          size != 0 ? measured.found[hinges[s]] : polygon_measure<2>{0, {NAN, NAN}, 0};
      areas[s] = own.rounded();
      centroids[2 * s] = own.centroid[0];
      centroids[(2 * s) + 1] = own.centroid[1];
    }
    for (std::uint64_t e = i % lanes; e < size; e += lanes) {
      neighbours[offsets[s] + e] = rings.planes[from + e];
      corners[offsets[s] + e] = rings.corners[from + e];
      lengths[offsets[s] + e] = measured.measure.lengths[from + e];
    }
  });
}

template <backend Backend>
void find_cells(call<Backend>& on, const voronoi_call& asked, dual_mesh<2>& dual,
                basic_voronoi_diagram<Backend::space>& found) {
  Backend& backend = on.backend;
  const std::size_t hinges = dual.hinges.size();
  const auto offsets = allocate_zeroed<std::uint64_t>(backend, hinges + 1);
  dual.find_sizes(backend, offsets.data());
  backend.exclusive_scan(offsets.data(), hinges + 1);
  const std::size_t faces = backend.read(offsets.data() + hinges);
  const auto planes = allocate<plane_name>(backend, faces);
  const auto corners = allocate<std::int32_t>(backend, faces);
  const auto lengths = allocate<double>(backend, faces);
  const auto cells = allocate<polygon_measure<2>>(backend, hinges);

  std::size_t vertices = dual.centres.size();
  const auto numbers = number_new_vertices(backend, dual.cut, vertices);
  const auto others = allocate<vertex_record<2>>(backend, vertices - dual.centres.size());
  const polygon_list<2> polygons{offsets.data(),
                                 planes.data(),
                                 corners.data(),
                                 {dual.centres.data(), dual.centres.size(), others.data()}};
  dual.write_rings(backend, numbers, polygons);
  const polygon_step<2> step{{dual.planes, polygons, lengths.data()}, dual.all(), {}, cells.data()};
  for_each_settled(backend, hinges, step);
  found.vertices =
      distinct_vertices(on, polygons.vertices, vertices, dual.repeats(), {corners.data(), faces});
  write_cells(on, dual, step, faces, found);
  require_no_flat_cells(backend, asked.input.weights, found);
}

/// Leaves out the sides that the cell turned out not to reach.
template <backend Backend>
void write_faces(call<Backend>& on, const face_entries& entries,
                 basic_voronoi_diagram<Backend::space>& found) {
  const std::int64_t* const keys = entries.keys.data();
  const std::int32_t* const listed = entries.rings.data();
  const std::uint64_t* const firsts = entries.firsts.data();
  const selection kept =
      select(on.backend, entries.keys.size(), has_corners{listed, found.ring_offsets.data()});
  found.neighbours = on.template make<std::int32_t>(kept.size);
  found.rings = on.template make<std::int32_t>(kept.size);
  found.face_sizes = on.template make<double>(kept.size);
  std::int32_t* const neighbours = found.neighbours.data();
  std::int32_t* const rings = found.rings.data();
  for_each_dense_member(on.backend, kept, [=] TAUT_LAMBDA(std::size_t f, std::uint64_t place) {
    neighbours[place] = face_entries::plane_of(keys[f]);
    rings[place] = listed[f];
  });
  const index_set set = kept.set();
  transform(on.backend, found.offsets.size(), found.offsets.data(),
            [=] TAUT_LAMBDA(std::size_t site) { return set.count_before(firsts[site]); });
}

template <backend Backend>
void find_cells(call<Backend>& on, const voronoi_call& asked, dual_mesh<3>& dual,
                basic_voronoi_diagram<Backend::space>& found) {
  Backend& backend = on.backend;
  const std::size_t hinges = dual.hinges.size();
  auto sizes = allocate<std::uint64_t>(backend, hinges);
  dual.find_sizes(backend, sizes.data());
  const selection shared = select(backend, hinges, element_at<std::uint64_t>{sizes.data()});
  const auto outer = outer_sites(backend, dual, shared.size != 0);
  const std::size_t count = hinges + (box_sides * outer.size());
  require_int32_count(on.name, "faces", count);
  const face_entries entries =
      list_faces(backend, dual, shared, {outer.data(), hinges}, count - hinges);
  const cut_sides sides{outer.data(), hinges, entries.keys.data(), entries.firsts.data()};
  const clipped_rings side_rings = clip_rings(backend, dual.planes, sides, count - hinges);

  found.ring_offsets = on.template make<std::uint64_t>(count + 1);
  std::uint64_t* const offsets = found.ring_offsets.data();
  transform(backend, hinges, offsets, element_at<std::uint64_t>{sizes.data()});
  sizes = {};
  note_sizes(backend, sides, side_rings, offsets);
  backend.zero(offsets + count, 1);
  backend.exclusive_scan(offsets, count + 1);
  write_faces(on, entries, found);
  require_no_flat_cells(backend, asked.input.weights, found);

  found.corners = on.template make<std::int32_t>(backend.read(offsets + count));
  const auto planes = allocate<plane_name>(backend, found.corners.size());
  std::size_t vertices = dual.centres.size();
  const auto numbers = number_new_vertices(backend, dual.cut, vertices);
  const auto side_numbers = number_new_vertices(backend, side_rings, vertices);
  const auto others = allocate<vertex_record<3>>(backend, vertices - dual.centres.size());
  const polygon_list<3> polygons{offsets,
                                 planes.data(),
                                 found.corners.data(),
                                 {dual.centres.data(), dual.centres.size(), others.data()}};
  dual.write_rings(backend, numbers, polygons);
  write_cut_rings(backend, dual.planes, sides, side_rings, side_numbers, polygons);

  const auto faces = allocate<polygon_measure<3>>(backend, count);
  for_each_settled(
      backend, count,
      polygon_step<3>{{dual.planes, polygons, nullptr}, dual.all(), sides, faces.data()});
  for_each_settled(backend, dual.rows.points,
                   solid_step{dual.planes, polygons, faces.data(), found.offsets.data(),
                              found.neighbours.data(), found.rings.data(), found.face_sizes.data(),
                              found.sizes.data(), found.centroids.data()});
  found.vertices = distinct_vertices(on, polygons.vertices, vertices, dual.repeats(),
                                     {found.corners.data(), found.corners.size()});
}

template <int D, backend Backend>
basic_voronoi_diagram<Backend::space> diagram_in(call<Backend>& on, const voronoi_call& asked) {
  dual_mesh<D> dual{asked.input.planes<D>(), asked.input.rows};
  for (int axis = 0; axis < D; ++axis) {
    dual.planes.sides[2 * axis] = asked.box.low.at(axis);
    dual.planes.sides[(2 * axis) + 1] = asked.box.high.at(axis);
  }
  dual.find_centres(on);
  basic_voronoi_diagram<Backend::space> found{D, asked.box};
  if (asked.centres_only) {
    const vertex_record<D>* const centres = dual.centres.data();
    found.vertices = on.template make<double>(D * dual.centres.size());
    transform(on.backend, found.vertices.size(), found.vertices.data(),
              [=] TAUT_LAMBDA(std::size_t k) { return centres[k / D].high[k % D]; });
    return found;
  }
  found.sizes = on.template make<double>(dual.rows.points);
  found.centroids = on.template make<double>(D * dual.rows.points);
  found.offsets = on.template make<std::uint64_t>(dual.rows.points + 1);
  dual.find_hinges(on.backend);
  find_cells(on, asked, dual, found);
  require_no_overlap(on, found);
  return found;
}

template <backend Backend>
basic_voronoi_diagram<Backend::space> run(call<Backend>& on, const voronoi_call& asked) {
  require_mesh(on, asked.input);
  return asked.input.sites.points.dimension == 2 ? diagram_in<2>(on, asked)
                                                 : diagram_in<3>(on, asked);
}

}  // namespace taut::detail
