// The polygons of a diagram's hinges. Most lie inside the box and have the simplices' centres for
// corners. The others are cut from the box, plane by plane.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include <taut/geometry/voronoi/detail/measures.hpp>

namespace taut::detail {

/// A polygon has the number of its hinge's place in the list.
template <int D>
struct hinge_polygons {
  hinge_list<D> hinges;
  const std::uint64_t* listed;
  const std::uint8_t* flags;

  [[nodiscard]] TAUT_INLINE polygon_name name(std::size_t h) const {
    return hinges.name(listed[h]);
  }

  /// use(step), for each simplex whose centre differs from the next one's. Returns whether that is
  /// the polygon, and the box leaves it whole.
  template <class Use>
  TAUT_INLINE bool for_each_corner(std::size_t h, Use use) const {  // NOLINT(*-nodiscard)
    unsigned common = strictly_inside;
    const auto visit = [&](hinge_step at) {
      common &= flags[at.t];
      if ((flags[at.t] & any_tie) == 0 ||
          (flags[at.t] >> hinges.rows.place_of(at.t, at.before)) % 2 == 0) {
        use(at);
      }
    };
    return hinges.spare() == 2 && hinges.for_each_step(listed[h], visit) && common != 0;
  }
};

/// Sets the size of a whole polygon, and chooses the others.
template <int D>
struct needs_clipping {
  hinge_polygons<D> all;
  std::uint64_t* sizes;

  TAUT_INLINE bool operator()(std::size_t h) const {
    std::uint64_t size = 0;
    const bool is_whole = all.for_each_corner(h, [&](hinge_step /*at*/) { ++size; });
    sizes[h] = is_whole && size > 2 ? size : 0;
    return !is_whole;
  }
};

/// Those others, as a Source for clip_rings.
template <int D>
struct cut_hinges {
  hinge_polygons<D> all;
  const std::uint64_t* chosen;
  std::uint8_t* is_clipped;  ///< Set for each simplex that it comes to.

  [[nodiscard]] TAUT_INLINE polygon_name name(std::size_t k) const { return all.name(chosen[k]); }
  [[nodiscard]] TAUT_INLINE std::size_t number(std::size_t k) const { return chosen[k]; }

  template <class Use>
  TAUT_INLINE void for_each_plane(std::size_t k, Use use) const {
    all.hinges.for_each_neighbour(all.listed[chosen[k]], [&](plane_name plane, std::int32_t t) {
      if (t >= 0) {
        atomic_store(is_clipped[t], 1);
      }
      use(plane);
    });
  }
};

template <backend Backend, class Source>
// NOLINTNEXTLINE(readability-non-const-parameter): the lambda writes through it.
void note_sizes(Backend& backend, Source source, const clipped_rings& rings, std::uint64_t* sizes) {
  const ring_head* const heads = rings.heads.data();
  backend.for_each(rings.heads.size(),
                   [=] TAUT_LAMBDA(std::size_t k) { sizes[source.number(k)] = heads[k].size; });
}

template <int D>
struct whole_ring_writer {
  hinge_polygons<D> all;
  index_set cut;
  polygon_list<D> polygons;

  TAUT_INLINE void operator()(std::size_t h) const {
    if (std::uint64_t e = polygons.offsets[h]; !cut.has(h) && e != polygons.offsets[h + 1]) {
      all.for_each_corner(h, [&](hinge_step at) {
        polygons.planes[e] = at.after;
        polygons.corners[e++] = at.t;
      });
    }
  }
};

/// Each corner of a ring that was cut gets a new vertex.
template <int D, class Source>
struct cut_ring_writer {
  dual_planes<D> planes;
  Source source;
  const ring_node* nodes;
  const std::uint64_t* rooms;
  const ring_head* heads;
  const std::uint64_t* first_vertices;
  polygon_list<D> polygons;

  template <class Evaluator>
  TAUT_INLINE void operator()(Evaluator& by, std::size_t k) const {
    const ring_node* const own = nodes + rooms[k];
    const polygon_name name = source.name(k);
    const std::uint64_t begin = polygons.offsets[source.number(k)];
    for (std::uint32_t e = 0, node = heads[k].node; e < heads[k].size; ++e, node = own[node].next) {
      const plane_set<D> names = name.with<D>(own[own[node].previous].plane, own[node].plane);
      polygons.planes[begin + e] = own[node].plane;
      polygons.corners[begin + e] = static_cast<std::int32_t>(first_vertices[k] + e);
      polygons.vertices[first_vertices[k] + e] = record_of(
          by, planes, name.site, names, planes.template meet<fine_ball>(name.site, names));
    }
  }
};

/// The numbers of the first new vertices of some rings, which start at `next`. It moves that on.
template <backend Backend>
scratch<std::uint64_t> number_new_vertices(Backend& backend, const clipped_rings& rings,
                                           std::size_t& next) {
  const ring_head* const heads = rings.heads.data();
  const std::size_t count = rings.heads.size();
  const std::size_t first = next;
  auto numbers = tabulate<std::uint64_t>(backend, count + 2, [=] TAUT_LAMBDA(std::size_t k) {
    return k == 0 ? first
                  : (k <= count ? heads[k - 1].size : 0);  // NOLINT(*-nested-conditional-operator)
  });
  backend.exclusive_scan(numbers.data(), count + 2);
  next = backend.read(numbers.data() + count + 1);
  require_int32_count("voronoi", "vertices", next);
  return numbers;
}

template <int D, backend Backend, class Source>
void write_cut_rings(Backend& backend, const dual_planes<D>& planes, Source source,
                     const clipped_rings& rings, const scratch<std::uint64_t>& numbers,
                     const polygon_list<D>& polygons) {
  for_each_settled(
      backend, rings.heads.size(),
      cut_ring_writer<D, Source>{planes, source, rings.nodes.data(), rings.rooms.data(),
                                 rings.heads.data(), numbers.data() + 1, polygons});
}

/// What both dimensions start with: the centres, the hinges, and the sizes of their polygons.
template <int D>
struct dual_mesh {
  dual_planes<D> planes;
  simplex_rows rows;
  scratch<vertex_record<D>> centres{};
  scratch<std::uint8_t> flags{};
  scratch<std::uint8_t> is_clipped{};
  scratch<std::uint64_t> hinges{};
  selection chosen{};  ///< The hinges whose polygons were cut.
  scratch<std::uint64_t> chosen_list{};
  clipped_rings cut{};

  [[nodiscard]] hinge_polygons<D> all() const { return {{rows}, hinges.data(), flags.data()}; }
  [[nodiscard]] cut_hinges<D> cut_source() const {
    return {all(), chosen_list.data(), is_clipped.data()};
  }
  [[nodiscard]] may_repeat repeats() const {
    return {nullptr, flags.data(), is_clipped.data(), centres.size()};
  }

  template <backend Backend>
  void find_centres(call<Backend>& on) {
    const std::size_t count = rows.width == D + 1 ? rows.count : 0;
    centres = allocate<vertex_record<D>>(on.backend, count);
    flags = allocate<std::uint8_t>(on.backend, count);
    const fault_watch watch{on.backend};
    for_each_settled(on.backend, count,
                     centre_step<D>{planes, rows, centres.data(), flags.data(), watch.get()});
    watch.check([&](std::uint64_t t) {
      throw_bad_simplex(on.name, t, " is not of the Delaunay triangulation of these points");
    });
  }

  template <backend Backend>
  void find_hinges(Backend& backend) {
    const hinge_list<D> list{rows};
    hinges = select_indices(backend, rows.count * list.places(), list);
  }

  template <backend Backend>
  void find_sizes(Backend& backend, std::uint64_t* sizes) {
    is_clipped = allocate_zeroed<std::uint8_t>(backend, centres.size());
    chosen = select(backend, hinges.size(), needs_clipping<D>{all(), sizes});
    chosen_list = members_of(backend, chosen);
    cut = clip_rings(backend, planes, cut_source(), chosen.size);
    note_sizes(backend, cut_source(), cut, sizes);
  }

  template <backend Backend>
  void write_rings(Backend& backend, const scratch<std::uint64_t>& numbers,
                   const polygon_list<D>& polygons) const {
    backend.for_each(hinges.size(), whole_ring_writer<D>{all(), chosen.set(), polygons}, 8);
    write_cut_rings(backend, planes, cut_source(), cut, numbers, polygons);
  }
};

}  // namespace taut::detail
