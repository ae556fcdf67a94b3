// The star of a vertex in the plane, from the vertices near it alone. A vertex whose star cannot be
// proved so is left open.
//
// Put the vertex at the origin, and invert the others: c' = c / |c|^2. Circles through the origin
// become lines, and its neighbours become the corners of the convex hull of the c'. That hull is
// wrapped in floats. They only propose each next neighbour, and rule out points that are surely
// outside its circle. Any others take the exact test.
//
// The first spoke has an empty closed disk on it, so it is an edge. Of the circles on an edge, that
// which has no point on its left side is empty. So each later spoke is an edge too.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

#include <taut/geometry/delaunay/detail/box_tree.hpp>

namespace taut::detail {

/// Each vertex's neighbours, counter-clockwise.
struct star_table {
  static constexpr std::uint32_t most_spokes = 12;

  mesh_index* spokes;
  std::uint8_t* sizes;  ///< 0 for a vertex that is open.

  /// The threads of a warp find theirs side by side.
  [[nodiscard]] TAUT_INLINE mesh_index& spoke(mesh_index v, std::uint32_t k) const {
    constexpr std::size_t run = box_tree::run;
    return spokes[(v / run * run * most_spokes) + (k * run) + (v % run)];
  }
};

/// The vertices in a box round one run, in a team's own memory. A byte names one of them.
struct star_pool {
  static constexpr std::uint32_t capacity = 256;

  /// The most that a vertex wraps: those in a disk round it.
  static constexpr std::uint32_t most_near = 32;

  /// From the box's middle, and within 1 of it. Those after the last are far away.
  alignas(16) point2<float> places[capacity];
  mesh_index vertices[capacity];
  std::uint32_t own_first;  ///< The name of the run's first vertex.
  std::uint32_t lists[2][box_tree::most_met];
  std::uint32_t near_bits[capacity / 32][box_tree::run];
  std::uint8_t near[most_near][box_tree::run];
};

/// Shifts in a 1 for a number whose sign is set, and else a 0.
TAUT_INLINE std::uint32_t with_sign(std::uint32_t bits, float value) {
  return (bits << 1) | (bit_cast<std::uint32_t>(value) >> 31);
}

/// The circle through the origin, a and b, as the line from a' to b'.
///
/// Let u = 2^-24, and let sizes be sums of the components' magnitudes. An offset is rounded once,
/// its square by 4 u in all, and the quotient by 5 u, so a component of c' is within 10 u of
/// itself.
struct inverted_circle {
  point2<float> along;
  float turn;     ///< cross(a', b'), which is positive if b is on the left of a.
  float sum;      ///< Of the sizes of a' and b',
  float product;  ///< and their product.

  TAUT_INLINE static float size_of(point2<float> p) { return std::fabs(p.x) + std::fabs(p.y); }

  TAUT_INLINE static inverted_circle of(point2<float> a, point2<float> b) {
    return {{b.x - a.x, b.y - a.y}, cross(a, b), size_of(a) + size_of(b), size_of(a) * size_of(b)};
  }

  /// c is outside if cross(along, c') + this is not negative, for c' of size at most 2 `largest`.
  /// Each term has two inverses and four roundings, so the value is within 24 u of their sizes.
  [[nodiscard]] TAUT_INLINE float lowered(float largest) const {
    return turn - (0x1p-18F * ((sum * largest) + product));
  }

  /// The same times |c|^2, for the difference of two of a pool's places. That is within 4 u on each
  /// axis, and of size at most 4, which leaves the value within 64 u `sum` and 256 u `product`.
  [[nodiscard]] TAUT_INLINE float clearance(point2<float> c) const {
    return std::fma(c.x, std::fma(turn, c.x, -along.y),
                    std::fma(c.y, std::fma(turn, c.y, along.x), -0x1p-15F * (sum + product)));
  }
};

/// One thread's. All of a team's call `wrap` together.
template <class Team>
class star_wrap {
 public:
  /// Where a pool's places lie.
  struct frame {
    double scale;
    point2<float> half;  ///< The pool has every vertex up to here.
    float reach;         ///< The run is at least this far inside that, and it is over 2^-8.
    std::uint32_t size;
  };

  TAUT_INLINE star_wrap(const vertex_tests<2>& tests, star_pool& pool, const frame& bounds,
                        mesh_index v, std::uint32_t own, std::uint32_t column)
      : tests_{&tests},
        pool_{&pool},
        bounds_{bounds},
        v_{v},
        own_{own},
        column_{column},
        at_{tests.plain(v)} {}

  /// Returns the star's size, or 0. A thread that is not `active` only helps the others.
  TAUT_INLINE std::uint32_t wrap(const star_table& stars, bool active) {
    point2<float> inverses[most_near];
    near_count_ = list_near();
    TAUT_UNROLL_EVERYWHERE
    for (std::uint32_t k = 0; k < most_near; ++k) {
      inverses[k] = inverse(k < near_count_ ? near(k) : own_, k < near_count_);
    }
    std::uint32_t first = 0;
    bool goes_on = active && find_first(inverses, first);
    std::uint32_t size = 0;
    std::uint32_t a = goes_on ? first : own_;
    point2<float> from = inverse(a);
    TAUT_NO_UNROLL
    for (std::uint32_t k = 0; k < star_table::most_spokes && Team::ballot(goes_on) != 0; ++k) {
      if (active) {
        stars.spoke(v_, k) = pool_->vertices[a];
      }
      goes_on = turn(inverses, a, from, goes_on);
      size = goes_on && a == first ? k + 1 : size;
      goes_on = goes_on && a != first;
    }
    return size;
  }

 private:
  static constexpr std::uint32_t most_near = star_pool::most_near;

  /// Up to seven points that the floats could not rule out, a byte each, below a 1.
  struct suspects {
    std::uint64_t bytes = 1;
    bool has_more = false;

    TAUT_INLINE void add(std::uint32_t c, std::uint32_t end) {
      if (c < end) {
        has_more = bytes >> 56 != 0;
        bytes = has_more ? bytes : (bytes << 8) | c;
      }
    }
  };

  [[nodiscard]] TAUT_INLINE std::uint8_t& near(std::uint32_t k) const {
    return pool_->near[k][column_];
  }

  /// Or else the origin, which is that of a point at infinity.
  [[nodiscard]] TAUT_INLINE point2<float> inverse(std::uint32_t c, bool exists = true) const {
    const point2<double> away = tests_->offset(pool_->vertices[c], at_);
    const point2<float> p{static_cast<float>(away.x * bounds_.scale),
                          static_cast<float>(away.y * bounds_.scale)};
    float factor = std::fma(p.x, p.x, p.y * p.y);
#ifdef __CUDA_ARCH__
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(factor));
#else
    factor = 1 / factor;
#endif
    factor = exists ? factor : 0;
    return {p.x * factor, p.y * factor};
  }

  /// Sets a bit for each other point within `radius_`, and for a few a little beyond. Returns their
  /// number. `words` gets a bit for each word that has any.
  TAUT_INLINE std::uint32_t mark_near(std::uint32_t& words) const {
    const point2<float> centre = pool_->places[own_];
    const float limit = (1.001F * radius_ * radius_) + 0x1p-20F;
    std::uint32_t count = 0;
    words = 0;
    TAUT_NO_UNROLL
    for (std::uint32_t word = 0; 32 * word < bounds_.size; ++word) {
      std::uint32_t bits = 0;
      TAUT_UNROLL_EVERYWHERE
      for (int k = 31; k >= 0; --k) {
        const float x = pool_->places[(32 * word) + k].x - centre.x;
        const float y = pool_->places[(32 * word) + k].y - centre.y;
        bits = with_sign(bits, std::fma(x, x, std::fma(y, y, -limit)));
      }
      bits &= own_ / 32 == word ? ~(1U << (own_ % 32)) : ~0U;
      pool_->near_bits[word][column_] = bits;
      words |= (bits != 0 ? 1U : 0U) << word;
      count += count_bits(bits);
    }
    return count;
  }

  /// Chooses `radius_`, and lists the points that mark_near finds. Returns their number, or 0 if
  /// they stay too many.
  TAUT_INLINE std::uint32_t list_near() {
    constexpr float expected = 22;
    const float area = 4 * bounds_.half.x * bounds_.half.y / static_cast<float>(bounds_.size);
    radius_ = detail::min(bounds_.reach, std::sqrt(expected / std::numbers::pi_v<float> * area));
    std::uint32_t words = 0;
    std::uint32_t count = nowhere;
    TAUT_NO_UNROLL
    for (int tries = 0; tries < 3 && count > most_near; ++tries) {
      radius_ *= tries == 0 ? 1 : std::sqrt(expected / static_cast<float>(count));
      count = mark_near(words);
    }
    count = count > most_near ? 0 : count;
    for (std::uint32_t k = 0, word = 0, bits = 0; k < count; ++k, bits &= bits - 1) {
      if (bits == 0) {
        word = lowest_bit(words);
        words &= words - 1;
        bits = pool_->near_bits[word][column_];
      }
      near(k) = static_cast<std::uint8_t>((32 * word) + lowest_bit(bits));
    }
    return count;
  }

  /// Finds the nearest, and returns whether the disk on its spoke is surely empty.
  TAUT_INLINE bool find_first(const point2<float> (&inverses)[most_near], std::uint32_t& first) {
    float most = 0;
    float total = 0;  // Unlike the greatest, it keeps a NaN.
    std::uint32_t best = 0;
    TAUT_UNROLL_EVERYWHERE
    for (std::uint32_t k = 0; k < most_near; ++k) {
      const float square = std::fma(inverses[k].x, inverses[k].x, inverses[k].y * inverses[k].y);
      best = square > most ? k : best;
      most = detail::max(square, most);
      total += square;
    }
    if (!(total < 0x1p60F) || most * radius_ * radius_ < 1.01F) {
      return false;
    }
    largest_ = std::sqrt(most);
    first = near(best);
    const point2<float> a = inverse(first);
    return count_bits(below_zero(inverses, {-a.x, -a.y}, (1 - 0x1p-16F) * most)) == 1;
  }

  /// Bit most_near - 1 - k is for dot(normal, inverse k) + level.
  TAUT_INLINE static std::uint32_t below_zero(const point2<float> (&inverses)[most_near],
                                              point2<float> normal, float level) {
    std::uint32_t bits = 0;
    TAUT_UNROLL_EVERYWHERE
    for (const point2<float>& c : inverses) {
      bits = with_sign(bits, std::fma(normal.x, c.x, std::fma(normal.y, c.y, level)));
    }
    return bits;
  }

  /// The next corner of the hull, roughly. It may be none of the points.
  TAUT_INLINE static std::uint32_t propose(const point2<float> (&inverses)[most_near],
                                           point2<float> from) {
    point2<float> along{-from.x, -from.y};
    std::uint32_t best = most_near;
    TAUT_UNROLL_EVERYWHERE
    for (std::uint32_t k = 0; k < most_near; ++k) {
      const point2<float> step{inverses[k].x - from.x, inverses[k].y - from.y};
      const bool is_outside = along.x * step.y < along.y * step.x;
      along = is_outside ? step : along;
      best = is_outside ? k : best;
    }
    return best;
  }

  /// Moves from spoke a, whose inverse is `from`, to the next. Returns whether that is proved.
  TAUT_INLINE bool turn(const point2<float> (&inverses)[most_near], std::uint32_t& a,
                        point2<float>& from, bool goes_on) const {
    const std::uint32_t proposed = propose(inverses, from);
    goes_on = goes_on && proposed < near_count_;
    const std::uint32_t guess = goes_on ? near(proposed) : a;
    point2<float> to = inverse(guess);
    inverted_circle circle = inverted_circle::of(from, to);
    const float level = circle.lowered(largest_);
    goes_on = goes_on && level > 0;
    const bool is_wide =
        goes_on && level * radius_ < 1.001F * std::sqrt(dot(circle.along, circle.along));
    suspects listed;
    const std::uint32_t doubts = below_zero(inverses, {-circle.along.y, circle.along.x}, level);
    if (goes_on && !is_wide && count_bits(doubts) > 2) {  // Two are a and the guess.
      for (std::uint32_t rest = doubts; rest != 0; rest &= rest - 1) {
        if (const std::uint32_t c = near(most_near - 1 - lowest_bit(rest)); c != a && c != guess) {
          listed.add(c, bounds_.size);
        }
      }
    }
    std::uint32_t b = guess;
    std::uint32_t searching = Team::ballot(is_wide);
    do {  // NOLINT(*-avoid-do-while)
      for (; searching != 0; searching &= searching - 1) {
        search_pool(lowest_bit(searching), circle, own_ | (a << 8) | (b << 16), listed);
      }
      const std::uint32_t before = b;
      goes_on = goes_on && settle(a, b, listed) && (!listed.has_more || (is_wide && b != before));
      if (b != before) {
        to = inverse(b);
        circle = inverted_circle::of(from, to);
      }
      searching = Team::ballot(goes_on && listed.has_more);
      listed = {};
    } while (searching != 0);
    goes_on = goes_on && (!is_wide || is_in_pool(circle));
    a = b;
    from = to;
    return goes_on;
  }

  /// The whole team looks for one thread's suspects, other than the three `corners`.
  TAUT_INLINE void search_pool(int owner, const inverted_circle& own, std::uint32_t corners,
                               suspects& listed) const {
    const auto shared = [owner](float value) {
      return bit_cast<float>(Team::broadcast(bit_cast<std::uint32_t>(value), owner));
    };
    const inverted_circle circle{{shared(own.along.x), shared(own.along.y)},
                                 shared(own.turn),
                                 shared(own.sum + own.product),
                                 0};
    corners = Team::broadcast(corners, owner);
    const point2<float> centre = pool_->places[corners % 256];
    constexpr std::uint32_t each = 8;
    for (std::uint32_t first = 0; first < star_pool::capacity; first += each * Team::size) {
      const std::uint32_t own_first = first + Team::rank();
      std::uint32_t hits = 0;
      TAUT_UNROLL_EVERYWHERE
      for (int k = each - 1; k >= 0; --k) {
        const point2<float> place = pool_->places[own_first + (k * Team::size)];
        hits = with_sign(hits, circle.clearance({place.x - centre.x, place.y - centre.y}));
      }
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k < 3; ++k) {
        const std::uint32_t later = ((corners >> (8 * k)) % 256) - own_first;
        hits &= later % Team::size == 0 && later < each * Team::size ? ~(1U << (later / Team::size))
                                                                     : ~0U;
      }
      for (std::uint32_t rest = Team::ballot(hits != 0); rest != 0; rest &= rest - 1) {
        for (std::uint32_t bits = Team::broadcast(hits, lowest_bit(rest));
             bits != 0 && Team::rank() == owner; bits &= bits - 1) {
          listed.add(first + lowest_bit(rest) + (lowest_bit(bits) * Team::size), bounds_.size);
        }
      }
    }
  }

  /// Takes for b each suspect that is within its circle. None on the right of the edge can be,
  /// since that side only grows towards the circle that is empty. Returns false if a test stays
  /// open.
  TAUT_INLINE bool settle(std::uint32_t a, std::uint32_t& b, suspects listed) const {
    TAUT_NO_UNROLL
    for (; listed.bytes > 1; listed.bytes >>= 8) {
      const std::uint32_t c = listed.bytes % 256;
      const double side = tests_->side_in_line({{v_, pool_->vertices[a], pool_->vertices[b], 0}},
                                               tests_->plain(pool_->vertices[c]));
      if (side == 0) {
        return false;
      }
      b = side > 0 ? c : b;
    }
    return true;
  }

  /// The circle's centre is (along.y, -along.x) / 2 turn, and its radius |along| / 2 turn.
  [[nodiscard]] TAUT_INLINE bool is_in_pool(const inverted_circle& circle) const {
    const point2<float> own = pool_->places[own_];
    const float length = 1.001F * std::sqrt(dot(circle.along, circle.along));
    const float twice = 1.99F * circle.lowered(largest_);
    return length + std::fabs(circle.along.y + (twice * own.x)) < twice * bounds_.half.x &&
           length + std::fabs(circle.along.x - (twice * own.y)) < twice * bounds_.half.y;
  }

  const vertex_tests<2>* tests_;
  star_pool* pool_;
  frame bounds_;
  mesh_index v_;
  std::uint32_t own_;     ///< Its name in the pool.
  std::uint32_t column_;  ///< Of its list of near points.
  point2<double> at_;
  std::uint32_t near_count_ = 0;
  float radius_ = 0;
  float largest_ = 0;  ///< The length of the nearest vertex's inverse.
};

}  // namespace taut::detail
