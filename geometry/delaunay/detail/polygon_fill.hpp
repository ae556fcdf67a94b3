// The triangles of many polygons. A sweep takes the small and simple ones. The others are
// triangulated as groups of points, and their edges become walls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <taut/geometry/delaunay/detail/grown_mesh.hpp>
#include <taut/geometry/delaunay/detail/polygon_sweep.hpp>

namespace taut::detail {

struct polygon_rows {
  segment_list rings;
  segment_list polygons;

  [[nodiscard]] TAUT_INLINE std::uint64_t begin(std::size_t p) const {
    return rings.begin(polygons.begin(p));
  }
  [[nodiscard]] TAUT_INLINE std::uint64_t size(std::size_t p) const {
    return begin(p + 1) - begin(p);
  }

  /// The triangles of all earlier polygons are no more than this.
  [[nodiscard]] TAUT_INLINE std::uint64_t most_before(std::size_t p) const {
    return begin(p) + (2 * polygons.begin(p));
  }
};

/// A worker sweeps a run of polygons, in memory of its own.
struct sweeping {
  polygon_rows rows;
  point_array points;
  point_format format;
  axis_scales scales;
  std::uint32_t room;
  std::size_t run;
  quad* memory;
  std::int32_t* vertex_of;
  std::int32_t* simplices;  ///< Each polygon's from its `most_before` on.
  std::int32_t* neighbours;
  std::uint64_t* counts;  ///< 0 where the sweep gave up.

  TAUT_INLINE void operator()(std::size_t worker) const {
    const auto read = [this](std::size_t row) { return read_vertex<2>(points, format, row); };
    for (std::size_t p = worker * run; p < detail::min((worker + 1) * run, rows.polygons.count);
         ++p) {
      bool holds = rows.size(p) <= room && rows.size(p) != 0;
      polygon_sweep sweep{memory + (worker * polygon_sweep::quads_for(room)), room, format, scales};
      for (std::uint64_t r = rows.polygons.begin(p); holds && r < rows.polygons.begin(p + 1); ++r) {
        holds =
            sweep.add_ring(static_cast<std::uint32_t>(rows.rings.begin(r)),
                           static_cast<std::uint32_t>(rows.rings.begin(r + 1)), read, vertex_of);
      }
      counts[p] = holds && sweep.triangulate() ? sweep.triangles() : 0;
      if (counts[p] != 0) {
        sweep.write(simplices + (3 * rows.most_before(p)), neighbours + (3 * rows.most_before(p)));
      }
    }
  }
};

struct swept_polygons {
  scratch<std::int32_t> simplices;
  scratch<std::int32_t> neighbours;
  scratch<std::uint64_t> counts;
};

template <backend Backend>
swept_polygons sweep_polygons(
    call<Backend>& on, const delaunay_call& asked, polygon_rows rows,
    // NOLINTNEXTLINE(readability-non-const-parameter): the sweep writes it.
    std::int32_t* vertex_of) {
  Backend& backend = on.backend;
  const std::size_t count = rows.polygons.count;
  const auto totals = allocate_zeroed<std::uint32_t>(backend, 1);
  std::uint32_t* const longest = totals.data();
  const std::uint32_t most = asked.tuning.swept_points;
  backend.for_each(count, [=] TAUT_LAMBDA(std::size_t p) {
    contested_max(*longest, rows.size(p) <= most ? static_cast<std::uint32_t>(rows.size(p)) : 0);
  });
  const std::uint32_t room = backend.read(longest);
  const std::size_t triangles = room == 0 ? 0 : asked.points.size + (2 * rows.rings.count);
  swept_polygons found{allocate<std::int32_t>(backend, 3 * triangles),
                       allocate<std::int32_t>(backend, 3 * triangles),
                       allocate_zeroed<std::uint64_t>(backend, count)};
  if (room != 0) {
    // So that their memory is no more than a mesh's.
    const auto workers = clamp<std::size_t>(asked.points.size / 2 / room, 1, asked.tuning.teams);
    const std::size_t run = divide_up(count, workers);
    const auto memory =
        allocate<quad>(backend, divide_up(count, run) * polygon_sweep::quads_for(room));
    backend.for_each(
        divide_up(count, run),
        sweeping{rows, asked.points, format_for(on, asked), asked.scales, room, run, memory.data(),
                 vertex_of, found.simplices.data(), found.neighbours.data(), found.counts.data()},
        32 * asked.points.size / workers);
  }
  return found;
}

/// A group for each polygon, which has its rows only if the sweep gave up.
template <backend Backend>
point_groups<Backend::space> groups_left(Backend& backend, polygon_rows rows,
                                         const std::uint64_t* counts) {
  const std::size_t count = rows.polygons.count;
  point_groups<Backend::space> left;
  left.offsets = tabulate<std::uint64_t>(backend, count + 1, [=] TAUT_LAMBDA(std::size_t p) {
    return p < count && counts[p] == 0 ? rows.size(p) : 0;
  });
  backend.exclusive_scan(left.offsets.data(), count + 1);
  const segment_list groups =
      left.segments = {left.offsets.data(), count, backend.read(left.offsets.data() + count)};
  left.order = tabulate<std::uint64_t>(backend, groups.items, [=] TAUT_LAMBDA(std::size_t i) {
    const std::size_t p = groups.find(i);
    return rows.begin(p) + i - groups.begin(p);
  });
  return left;
}

/// Both kinds of triangles, polygon by polygon. A thread takes a chunk of them.
struct polygon_merger {
  polygon_rows rows;
  const std::int32_t* swept[2];
  const std::int32_t* walled[2];
  const std::uint8_t* walls;
  const std::uint64_t* walled_offsets;
  const std::uint64_t* offsets;
  std::int32_t* merged[2];
  std::uint8_t* merged_walls;

  TAUT_INLINE void operator()(std::size_t chunk) const {
    const segment_list groups{offsets, rows.polygons.count, offsets[rows.polygons.count]};
    const std::size_t first = chunk * chunk_items;
    for (std::size_t t = first, p = groups.find(t);
         t < detail::min<std::size_t>(first + chunk_items, groups.items); ++t) {
      while (offsets[p + 1] <= t) {
        ++p;
      }
      const bool is_swept = walled_offsets[p] == walled_offsets[p + 1];
      const std::size_t from =
          t - offsets[p] + (is_swept ? rows.most_before(p) : walled_offsets[p]);
      const auto shift = static_cast<std::int32_t>(offsets[p] - (is_swept ? 0 : walled_offsets[p]));
      unsigned open = 0;
      for (std::size_t k = 0; k < 3; ++k) {
        const std::int32_t next = (is_swept ? swept[1] : walled[1])[(3 * from) + k];
        merged[0][(3 * t) + k] = (is_swept ? swept[0] : walled[0])[(3 * from) + k];
        merged[1][(3 * t) + k] = next < 0 ? -1 : next + shift;
        open |= (next < 0 ? 1U : 0U) << k;
      }
      merged_walls[t] = is_swept ? static_cast<std::uint8_t>(open) : walls[from];
    }
  }
};

/// `found` has the triangles of the polygons that the sweep left, and gains the others.
template <backend Backend>
void merge_polygons(call<Backend>& on, polygon_rows rows, const swept_polygons& swept,
                    basic_triangulation_groups<Backend::space>& found) {
  const std::size_t count = rows.polygons.count;
  const std::uint64_t* const counts = swept.counts.data();
  const std::uint64_t* const walled = found.offsets.data();
  std::int32_t* const dimensions = found.dimensions.data();
  auto offsets = on.template make<std::uint64_t>(count + 1);
  transform(on.backend, count + 1, offsets.data(), [=] TAUT_LAMBDA(std::size_t p) {
    const std::uint64_t size = p < count ? counts[p] + walled[p + 1] - walled[p] : 0;
    if (p < count) {
      dimensions[p] = size == 0 ? -1 : 2;
    }
    return size;
  });
  on.backend.exclusive_scan(offsets.data(), count + 1);
  const std::size_t total = on.backend.read(offsets.data() + count);
  if (total == found.all.simplices.size()) {
    return;
  }
  if (total > most_simplices) {
    throw_too_large("triangles", most_simplices);
  }
  basic_triangulation<Backend::space> all{.dimension = 2,
                                          .vertex_of = std::move(found.all.vertex_of)};
  all.simplices = {on.template make<std::int32_t>(3 * total), 3};
  all.neighbours = {on.template make<std::int32_t>(3 * total), 3};
  all.walls = on.template make<std::uint8_t>(total);
  on.backend.for_each(
      divide_up(total, chunk_items),
      polygon_merger{rows,
                     {swept.simplices.data(), swept.neighbours.data()},
                     {found.all.simplices.values.data(), found.all.neighbours.values.data()},
                     found.all.walls.data(),
                     walled,
                     offsets.data(),
                     {all.simplices.values.data(), all.neighbours.values.data()},
                     all.walls.data()},
      chunk_items);
  write_hull(on, all);
  found.all = std::move(all);
  found.offsets = std::move(offsets);
}

template <backend Backend>
void triangulate_polygons(call<Backend>& on, const delaunay_call& asked,
                          basic_triangulation_groups<Backend::space>& found) {
  const auto rings =
      find_groups(on, {grouping::by::offsets, asked.constraints.integers}, asked.points.size);
  const auto polygons = find_groups(on, asked.groups, rings.segments.count);
  const polygon_rows rows{rings.segments, polygons.segments};
  found.all.vertex_of = on.template make<std::int32_t>(asked.points.size);
  const swept_polygons swept = sweep_polygons(on, asked, rows, found.all.vertex_of.data());

  auto left = groups_left(on.backend, rows, swept.counts.data());
  if (left.segments.items == 0) {
    found.dimensions = on.template make<std::int32_t>(rows.polygons.count);
    found.offsets = on.template make<std::uint64_t>(rows.polygons.count + 1);
    on.backend.zero(found.offsets.data(), found.offsets.size());
  } else {
    grown_mesh<2> grown = grow_mesh<2>(on, asked, left, found);
    constrain(
        on.backend, asked, grown,
        {asked.constraints, found.all.vertex_of.data(), nullptr, rows.rings, left.order.data()},
        left.segments);
    keep_enclosed(on.backend, grown.walls(), grown.pool.used);
    number_mesh(on, asked, std::move(grown), found);
  }
  merge_polygons(on, rows, swept, found);
}

}  // namespace taut::detail
