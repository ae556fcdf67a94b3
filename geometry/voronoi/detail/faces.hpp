// The faces of each cell in space: its hinges' polygons, and its parts of the box's sides.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/voronoi/detail/polygons.hpp>

namespace taut::detail {

constexpr int box_sides = 6;

/// Faces that may be, by their sites and then their planes.
struct face_entries {
  scratch<std::int64_t> keys;
  scratch<std::int32_t> rings;    ///< As in the result.
  scratch<std::uint64_t> firsts;  ///< For each site, and then their number.

  TAUT_INLINE static std::int64_t key(std::int64_t site, plane_name plane) {
    return (site << 32) + plane + box_sides;
  }
  TAUT_INLINE static plane_name plane_of(std::int64_t key) {
    return static_cast<plane_name>((key & 0xffffffff) - box_sides);
  }
};

/// Every side of each cell that reaches the box, as a Source for clip_rings. Their polygons follow
/// the hinges'.
struct cut_sides {
  const std::uint64_t* sites;
  std::size_t hinges;
  const std::int64_t* keys = nullptr;
  const std::uint64_t* firsts = nullptr;

  [[nodiscard]] TAUT_INLINE polygon_name name(std::size_t k) const {
    return {static_cast<std::int32_t>(sites[k / box_sides]), -1 - static_cast<int>(k % box_sides)};
  }
  [[nodiscard]] TAUT_INLINE std::size_t number(std::size_t k) const { return hinges + k; }

  template <class Use>
  TAUT_INLINE void for_each_plane(std::size_t k, Use use) const {
    const std::uint64_t site = sites[k / box_sides];
    for (std::uint64_t f = firsts[site] + box_sides; f < firsts[site + 1]; ++f) {
      use(face_entries::plane_of(keys[f]));
    }
  }
};

/// Clears the flag of the hinge's end that is further from the middle of the box.
struct middle_contest {
  dual_planes<3> planes;
  hinge_polygons<3> all;
  std::uint8_t* is_nearest;

  template <class Evaluator>
  TAUT_INLINE void operator()(Evaluator& by, std::size_t h) const {
    const polygon_name name = all.name(h);
    const sign side = by.sign_of([&]<class Num>(const Num& /*kind*/) {
      rational_point<3, Num> middle{{}, Num{2.0}};
      for (int axis = 0; axis < 3; ++axis) {
        middle.at[axis] =
            (Num{planes.sides[std::size_t{2} * axis]} + Num{planes.sides[(2 * axis) + 1]}) -
            (middle.divisor * planes.sites.coordinate<Num>(name.site, axis));
      }
      return planes.excess(name.site, middle, name.face);
    });
    if (side != sign::zero) {
      atomic_store(is_nearest[side == sign::positive ? name.site : name.face], 0);
    }
  }
};

/// The sites whose cells may reach the box: those with a face that was cut. If there are no faces,
/// one cell has it all.
template <backend Backend>
scratch<std::uint64_t> outer_sites(Backend& backend, const dual_mesh<3>& dual, bool has_faces) {
  const simplex_rows rows = dual.rows;
  const auto flag_array = allocate_zeroed<std::uint8_t>(backend, rows.points);
  std::uint8_t* const flags = flag_array.data();
  if (has_faces) {
    const cut_hinges<3> source = dual.cut_source();
    const ring_head* const heads = dual.cut.heads.data();
    backend.for_each(dual.chosen.size, [=] TAUT_LAMBDA(std::size_t k) {
      if (heads[k].size != 0) {
        atomic_store(flags[source.name(k).site], 1);
        atomic_store(flags[source.name(k).face], 1);
      }
    });
  } else {
    backend.for_each(rows.count * rows.width,
                     [=] TAUT_LAMBDA(std::size_t k) { atomic_store(flags[rows.simplices[k]], 1); });
    for_each_settled(backend, dual.hinges.size(), middle_contest{dual.planes, dual.all(), flags});
  }
  return select_indices(backend, rows.points, element_at<std::uint8_t>{flags});
}

/// Two for each of the `shared` hinges, and one for each of so many sides.
template <backend Backend>
face_entries list_faces(Backend& backend, const dual_mesh<3>& dual, const selection& shared,
                        cut_sides sides, std::size_t side_count) {
  const std::size_t count = (2 * shared.size) + side_count;
  face_entries found{
      allocate<std::int64_t>(backend, count), allocate<std::int32_t>(backend, count), {}};
  std::int64_t* const keys = found.keys.data();
  std::int32_t* const rings = found.rings.data();
  const hinge_polygons<3> all = dual.all();
  for_each_dense_member(backend, shared, [=] TAUT_LAMBDA(std::size_t h, std::uint64_t place) {
    const polygon_name name = all.name(h);
    keys[2 * place] = face_entries::key(name.site, name.face);
    keys[(2 * place) + 1] = face_entries::key(name.face, name.site);
    rings[2 * place] = static_cast<std::int32_t>(h);
    rings[(2 * place) + 1] = ~static_cast<std::int32_t>(h);
  });
  backend.for_each(side_count, [=] TAUT_LAMBDA(std::size_t k) {
    keys[count - 1 - k] = face_entries::key(sides.name(k).site, sides.name(k).face);
    rings[count - 1 - k] = static_cast<std::int32_t>(sides.number(k));
  });
  sort_by_key(backend, keys, rings, count);
  found.firsts = tabulate<std::uint64_t>(
      backend, dual.rows.points + 1,
      [=] TAUT_LAMBDA(std::size_t site) {
        return first_that(0, count, [&](std::size_t f) {
          return static_cast<std::size_t>(keys[f] >> 32) >= site;
        });
      },
      16);
  return found;
}

struct has_corners {
  const std::int32_t* rings;
  const std::uint64_t* offsets;

  TAUT_INLINE bool operator()(std::size_t f) const {
    return rings[f] < 0 || offsets[rings[f]] != offsets[rings[f] + 1];
  }
};

}  // namespace taut::detail
