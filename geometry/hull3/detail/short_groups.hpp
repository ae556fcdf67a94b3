// The hulls of short groups, a thread for each. One pass wraps them and keeps their triangles in a
// few bytes; once all hulls' sizes are known, another writes those out.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/hull3/detail/facets.hpp>
#include <taut/geometry/hull3/detail/gift_wrap.hpp>

namespace taut::detail {

/// All count from their hull's start.
struct alignas(8) short_triangle {
  static constexpr std::uint8_t rim = 255;

  std::uint8_t corner[3];
  std::uint8_t across[3];
  std::uint8_t facet;
  bool leads;  ///< Its facet.
};

/// How many of each a hull has, and after a scan, how many come before it.
struct hull_counts {
  std::uint64_t* vertices;
  std::uint64_t* facets;
  std::uint64_t* triangles;

  TAUT_INLINE void set(std::size_t g, std::uint64_t v, std::uint64_t f, std::uint64_t t) const {
    vertices[g] = v;
    facets[g] = f;
    triangles[g] = t;
  }

  [[nodiscard]] TAUT_INLINE hull3_part part(std::size_t g, int dimension) const {
    return {{vertices[g], vertices[g + 1]},
            {facets[g], facets[g + 1]},
            {triangles[g], triangles[g + 1]},
            dimension,
            0,
            0};
  }
};

/// The arrays of many hulls, for kernels to fill.
struct hull_arrays {
  const std::uint64_t* names;  ///< Each position's index in the input.
  hull3_part* parts;
  std::uint64_t* indices;
  std::uint64_t* facet_offsets;
  std::uint64_t* facet_indices;
  std::uint64_t* triangles;
  std::uint64_t* neighbours;
  fan_triangle* fans;

  /// Triangle t lies in facet f of group g.
  TAUT_INLINE void put(std::size_t g, std::uint64_t t, std::uint64_t f, bool leads,
                       const mesh_index (&corner)[3], const std::uint64_t (&across)[3]) const {
    fans[t] = {{corner[0], corner[1], corner[2]},
               leads ? static_cast<std::uint32_t>(f) : nowhere,
               static_cast<std::uint32_t>(g)};
    TAUT_UNROLL_EVERYWHERE
    for (int k = 0; k < 3; ++k) {
      const std::uint64_t name = triangles[(3 * t) + k] = names[corner[k]];
      neighbours[(3 * t) + k] = across[k];
      if (leads || k == 2) {
        facet_indices[t + (2 * f) + k] = name;
      }
    }
    if (leads) {
      facet_offsets[f] = t + (2 * f);
    }
  }
};

/// Writes a wrapped hull's triangles in their canonical order. Its sides are numbered by their two
/// ends, so each facet is first met at its lowest vertex, and in its turn.
class fan_order {
 public:
  // NOLINTNEXTLINE(*-member-init): only the entries in use are ever set.
  TAUT_INLINE explicit fan_order(const gift_wrap& hull) : hull_{&hull} {
    int before = 0;
    for (std::uint64_t rest = hull.vertices; rest != 0; rest &= rest - 1) {
      before_[lowest_bit(rest)] = static_cast<std::uint16_t>(before);
      before += count_bits(hull.ends[lowest_bit(rest)]);
    }
  }

  TAUT_INLINE void write_solid(short_triangle* triangles) {
    const gift_wrap& hull = *hull_;
    const int sides = hull.first[hull.facets];
    for (int number = 0; number < sides; ++number) {
      holder_[number] = short_triangle::rim;
    }
    for (int f = 0; f < hull.facets; ++f) {
      const int s = lowest_side(f);
      holder_[number_of(hull.from[s], hull.to[s])] = static_cast<std::uint8_t>(f);
    }
    std::uint8_t listed[gift_wrap::most_facets + 1];
    for (int number = 0, count = 0; number < sides; ++number) {
      listed[count] = holder_[number];
      count += holder_[number] != short_triangle::rim ? 1 : 0;
    }
    int count = 0;
    for (int k = 0; k < hull.facets; ++k) {
      count = write_fan(listed[k], k, false, triangles, count);
    }
    for (int t = 0; t < count; ++t) {
      short_triangle& own = triangles[t];
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k < 3; ++k) {
        if (own.across[k] == short_triangle::rim) {
          own.across[k] = holder_[number_of(own.corner[(k + 2) % 3], own.corner[(k + 1) % 3])];
        }
      }
    }
  }

  TAUT_INLINE void write_flat(short_triangle* triangles) {
    const int s = lowest_side(0);
    const int last = (s == 0 ? hull_->first[1] : s) - 1;
    write_fan(0, 0, hull_->from[last] < hull_->to[s], triangles, 0);
  }

 private:
  [[nodiscard]] TAUT_INLINE int number_of(int from, int to) const {
    return before_[from] + count_bits(hull_->ends[from] & (gift_wrap::only(to) - 1));
  }

  [[nodiscard]] TAUT_INLINE int lowest_side(int f) const {
    int lowest = hull_->first[f];
    for (int s = lowest + 1; s < hull_->first[f + 1]; ++s) {
      lowest = hull_->from[s] < hull_->from[lowest] ? s : lowest;
    }
    return lowest;
  }

  /// Writes facet f from triangle t on, as if it had nothing round it. Returns the next t.
  TAUT_INLINE int write_fan(int f, int facet, bool backwards, short_triangle* triangles, int t) {
    const int begin = hull_->first[f];
    const int size = hull_->first[f + 1] - begin;
    const int start = lowest_side(f) - begin;
    const auto corner = [&](int k) {
      const int place = start + (backwards ? size - k : k);
      return hull_->from[begin + (place < size ? place : place - size)];
    };
    const auto byte = [](int value) { return static_cast<std::uint8_t>(value); };
    for (int k = 1; k + 1 < size; ++k, ++t) {
      const short_triangle own =
          triangles[t] = {{corner(0), corner(k), corner(k + 1)},
                          {short_triangle::rim, k + 2 == size ? short_triangle::rim : byte(t + 1),
                           k == 1 ? short_triangle::rim : byte(t - 1)},
                          byte(facet),
                          k == 1};
      TAUT_UNROLL_EVERYWHERE
      for (int c = 0; c < 3; ++c) {
        if (own.across[c] == short_triangle::rim) {
          holder_[number_of(own.corner[(c + 1) % 3], own.corner[(c + 2) % 3])] = byte(t);
        }
      }
    }
    return t;
  }

  const gift_wrap* hull_;
  std::uint16_t before_[gift_wrap::most_points];  ///< The sides from lower points.
  /// By a side's number: first the facet that it leads, if any, and then its triangle.
  std::uint8_t holder_[gift_wrap::most_sides];
};

struct short_groups {
  point_format format;
  const mesh_point* coordinates;
  segment_list groups;
  std::size_t longest;
  hull_counts counts;
  hull3_part* parts;
  std::uint64_t* vertices;    ///< Each group's, as a mask.
  short_triangle* triangles;  ///< Two for each point.

  TAUT_INLINE void wrap(std::size_t g) const {
    if (groups.size(g) > longest) {
      return;
    }
    const gift_wrap hull{format, coordinates + groups.begin(g), static_cast<int>(groups.size(g))};
    if (hull.dimension == 3) {
      fan_order{hull}.write_solid(triangles + (2 * groups.begin(g)));
    } else if (hull.dimension == 2) {
      fan_order{hull}.write_flat(triangles + (2 * groups.begin(g)));
    }
    vertices[g] = hull.vertices;
    parts[g].dimension = hull.dimension;
    counts.set(g, count_bits(hull.vertices), hull.facets,
               hull.first[hull.facets] - (2 * hull.facets));
  }

  /// One of `writers` threads that share the group.
  TAUT_INLINE void write(std::size_t g, int writer, int writers, const hull_arrays& all) const {
    if (groups.size(g) > longest) {
      return;
    }
    const auto begin = static_cast<mesh_index>(groups.begin(g));
    const hull3_part part = all.parts[g];
    int place = 0;
    for (std::uint64_t rest = vertices[g]; rest != 0; rest &= rest - 1, ++place) {
      if (place % writers == writer) {
        all.indices[part.indices.begin + place] = all.names[begin + lowest_bit(rest)];
      }
    }
    const std::uint64_t first = part.triangles.begin;
    for (std::uint64_t t = first + writer; t < part.triangles.end; t += writers) {
      const short_triangle own = triangles[(std::size_t{2} * begin) + (t - first)];
      const auto across = [&](int k) {
        return own.across[k] == short_triangle::rim ? no_neighbour : first + own.across[k];
      };
      all.put(g, t, part.facets.begin + own.facet, own.leads,
              {begin + own.corner[0], begin + own.corner[1], begin + own.corner[2]},
              {across(0), across(1), across(2)});
    }
  }
};

}  // namespace taut::detail
