// The orientation determinant of points of many limbs, on one warp's tensor cores.
//
// The differences are signed digits in base 2^8, and their products' columns c[j], the sums of
// p[u] q[j - u], are entries of a matrix product. Write j = 128 t + f + s, for tile t. Its rows g
// and g + 8 have f = 4 g and 4 g - 1, and its columns 2 h and 2 h + 1 have s = 32 h + 1 and
// 32 h + 3. So a thread's four entries are neighbouring columns of the product. Tile t is the sum,
// over blocks i + k = t and over x < 128, of
//
//     p[128 i - 28 + f + x] * q[128 k + 28 + s - x],
//
// whose first factor does not depend on s, nor its second on f. One instruction takes 32 values of
// x for a whole tile: 4,096 products. Loading its operands from shared memory costs more.
#pragma once

#include <cstdint>

#include <taut/arith/detail/lanes.hpp>
#include <taut/core/sign.hpp>
#include <taut/geometry/points/detail/wide_points.hpp>

namespace taut::detail {

/// tile += a b, as PTX defines mma.m16n8k32 on signed bytes. With g = rank / 4 and h = rank % 4, a
/// thread has rows g and g + 8 of `a`, column g of `b`, and columns 2h and 2h + 1 of the tile.
template <lane_group Warp>
TAUT_INLINE void multiply_tile(std::int32_t (&tile)[4], const std::uint32_t (&a)[4],
                               const std::uint32_t (&b)[2]) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+r"(tile[0]), "+r"(tile[1]), "+r"(tile[2]), "+r"(tile[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
#else
  const auto rows = Warp::collectives::template share<left_operand>(a);
  const auto columns = Warp::collectives::template share<right_operand>(b);
  for (int entry = 0; entry < 4; ++entry) {
    const int column = (2 * (Warp::rank() % 4)) + (entry % 2);
    for (int word = 0; word < 8; ++word) {
      const auto p = rows.read((entry / 2) + (2 * (word / 4)), (Warp::rank() & ~3) + (word % 4));
      const auto q = columns.read(word / 4, (4 * column) + (word % 4));
      for (int at = 0; at < 32; at += 8) {
        tile[entry] += static_cast<std::int8_t>(p >> at) * static_cast<std::int8_t>(q >> at);
      }
    }
  }
#endif
}

/// The same bytes in falling order.
TAUT_INLINE std::uint64_t bytes_downwards(std::uint64_t limb) {
#ifdef __CUDA_ARCH__
  const auto turned = [](std::uint64_t word) -> std::uint64_t {
    return __byte_perm(static_cast<std::uint32_t>(word), 0, 0x0123);
  };
  return (turned(limb) << 32) | turned(limb >> 32);
#else
  return __builtin_bswap64(limb);
#endif
}

/// A warp's work on one test after another, for coordinates of up to `most` limbs. The object lies
/// in memory that the warp shares, and all 32 threads call each member together.
template <int Blocks, lane_group Warp>
class tensor_orientation {
  static_assert(Warp::size == 32);
  static constexpr int block_limbs = 16;

 public:
  static constexpr int most = block_limbs * (Blocks - 1);

  /// Once, before tests that all have one width.
  TAUT_INLINE void clear() {
    for (product& own : products_) {
      for (int i = Warp::rank(); i < padded_limbs; i += Warp::size) {
        own.put_rising(i - block_limbs, 0);
        own.falling[0][i] = own.falling[1][i] = 0;
      }
    }
    together::sync();
  }

  TAUT_INLINE sign decide(wide_point a, wide_point b, wide_point c) {
    const int count = a.x.count;
    const spread_limbs ax = load(a.x.limbs, count);
    const spread_limbs ay = load(a.y.limbs, count);
    const spread_limbs bx = load(b.x.limbs, count);
    const spread_limbs by = load(b.y.limbs, count);
    const spread_limbs cx = load(c.x.limbs, count);
    const spread_limbs cy = load(c.y.limbs, count);
    products_[0].put(subtract(bx, ax), subtract(cy, ay));
    products_[1].put(subtract(ay, by), subtract(cx, ax));
    together::sync();

    std::int32_t tiles[tile_count][4] = {};
    // With few blocks, branches would cost more than the products that they save.
    const int blocks = Blocks <= 3 ? Blocks : divide_up(count + 4, int{block_limbs});
    TAUT_UNROLL(Blocks <= 3 ? 8 : 1)
    for (int step = 0; step < 8; ++step) {
      add_products(tiles, products_[step / 4], blocks, step % 4);
    }
    together::sync();
    return sign_of_tiles(tiles);
  }

 private:
  using together = Warp::collectives;
  using spread_limbs = lanes<std::uint64_t, most, Warp>;
  static constexpr int tile_count = (2 * Blocks) - 1;

  /// A block of zeros comes first. The odd half block keeps two copies to different banks.
  static constexpr int padded_limbs = (block_limbs * (Blocks + 1)) + (block_limbs / 2);

  struct difference {
    spread_limbs digits;
    std::uint8_t last;  ///< In rank 0: the digit above them all.
  };

  struct product {
    alignas(8) std::uint32_t rising[2 * padded_limbs];  ///< The digits of p.

    /// Those of 2^16 q and of q, in falling order within each limb.
    std::uint64_t falling[2][padded_limbs];

    TAUT_INLINE void put_rising(int limb, std::uint64_t digits) {
      rising[2 * (block_limbs + limb)] = static_cast<std::uint32_t>(digits);
      rising[(2 * (block_limbs + limb)) + 1] = static_cast<std::uint32_t>(digits >> 32);
    }

    TAUT_INLINE void put(const difference& p, const difference& q) {
      const auto put_limb = [&](int limb, std::uint64_t of_p, std::uint64_t of_q,
                                std::uint32_t below) {
        put_rising(limb, of_p);
        falling[0][block_limbs + limb] = bytes_downwards((of_q << 16) | (below >> 16));
        falling[1][block_limbs + limb] = bytes_downwards(of_q);
      };
      const int rank = Warp::rank();
      std::uint32_t from_below = 0;
      TAUT_UNROLL(spread_limbs::slots)
      for (int s = 0; s < spread_limbs::slots; ++s) {
        const std::uint32_t high[] = {static_cast<std::uint32_t>(q.digits.slot[s] >> 32)};
        const auto passed = together::template share<passing>(high).read(0, (rank + 31) % 32);
        put_limb(spread_limbs::lane_of(s), p.digits.slot[s], q.digits.slot[s],
                 rank == 0 ? from_below : passed);
        from_below = passed;
      }
      if (most % Warp::size == 0 && rank == 0) {
        put_limb(most, p.last, q.last, from_below);
      }
    }
  };

  /// With the sign bit flipped, which makes the numbers positive and changes no difference.
  TAUT_INLINE static spread_limbs load(const std::uint64_t* limbs, int count) {
    return spread_limbs::map([&](int s) {
      const int i = spread_limbs::lane_of(s);
      const std::uint64_t bias = i == count - 1 ? std::uint64_t{1} << 63 : 0;
      const auto kept = static_cast<std::uint64_t>(std::int64_t{(i - count) >> 31});  // A mask.
      return (limbs[static_cast<unsigned>(detail::min(i, count - 1))] ^ bias) & kept;
    });
  }

  /// The digits of a - b, from -128 to 127: add 128 to each byte's place, carry as usual, and take
  /// 128 from each byte. A carry goes on past a limb only if that sum is all zeros or all ones.
  TAUT_INLINE static difference subtract(const spread_limbs& a, const spread_limbs& b) {
    constexpr std::uint64_t halves = 0x8080808080808080U;
    const int rank = Warp::rank();
    spread_limbs digits;
    int from_below = 0;  // In rank 0: what left the slot before.
    TAUT_UNROLL(spread_limbs::slots)
    for (int s = 0; s < spread_limbs::slots; ++s) {
      int128 sum = int128{a.slot[s]} - b.slot[s] + halves;
      int entering = from_below;
      from_below = 0;
      do {
        const int carry[] = {static_cast<int>(sum >> limb_bits)};
        const int passed = together::template share<passing>(carry).read(0, (rank + 31) % 32);
        from_below += passed;
        sum = int128{static_cast<std::uint64_t>(sum)} + (rank == 0 ? entering : passed);
        entering = 0;
      } while (together::any(static_cast<int>(sum >> limb_bits) != 0));
      digits.slot[s] = static_cast<std::uint64_t>(sum) ^ halves;
    }
    return {digits, static_cast<std::uint8_t>(from_below)};
  }

  /// The terms for x from 32 quarter to 32 quarter + 31. A thread takes eight neighbouring values.
  TAUT_INLINE static void add_products(std::int32_t (&tiles)[tile_count][4], const product& own,
                                       int blocks, int quarter) {
    const int g = Warp::rank() / 4;
    const int x = (4 * quarter) + (Warp::rank() % 4);  // In limbs.
    std::uint32_t columns[Blocks][2];
    TAUT_UNROLL(Blocks)
    for (int k = 0; k < Blocks; ++k) {
      const std::uint64_t bytes = own.falling[g % 2][(block_limbs * (k + 1)) + 3 + (g / 2 * 4) - x];
      columns[k][0] = static_cast<std::uint32_t>(bytes);
      columns[k][1] = static_cast<std::uint32_t>(bytes >> 32);
    }
    TAUT_UNROLL(Blocks)
    for (int i = 0; i < Blocks; ++i) {
      // The last block has just the leading digits, which only the first quarter's rows reach.
      if (i < blocks && (i < Blocks - 1 || quarter == 0)) {
        const std::uint32_t* const at = own.rising + (2 * ((block_limbs * (i + 1)) + x)) + g - 7;
        const std::uint32_t rows[] = {at[0], (at[0] << 8) | (at[-1] >> 24), at[1],
                                      (at[1] << 8) | (at[0] >> 24)};
        TAUT_UNROLL(Blocks)
        for (int k = 0; k < Blocks; ++k) {
          multiply_tile<Warp>(tiles[i + k], rows, columns[k]);
        }
      }
    }
  }

  /// Four columns, each below 2^26, make a word. Its low half and the high half of the word below
  /// make a signed digit in base 2^32, and the highest such digit that is not zero has the sign.
  TAUT_INLINE static sign sign_of_tiles(const std::int32_t (&tiles)[tile_count][4]) {
    const int rank = Warp::rank();
    const int place = (8 * (rank % 4)) + (rank / 4);
    const int below = rank >= 4 ? rank - 4 : 28 + ((rank + 3) % 4);
    int leading = -1;
    int from_below = 0;
    TAUT_UNROLL(tile_count)
    for (int t = 0; t < tile_count; ++t) {
      const std::int64_t word = tiles[t][2] + (std::int64_t{tiles[t][0]} * (1 << 8)) +
                                (std::int64_t{tiles[t][3]} * (1 << 16)) +
                                (std::int64_t{tiles[t][1]} * (1 << 24));
      const auto low = static_cast<std::int32_t>(word);
      const int high[] = {static_cast<int>((word - low) >> 32)};
      const int passed = together::template share<passing>(high).read(0, below);
      const int lack = -(rank == 0 ? from_below : passed);
      from_below = passed;
      leading = low == lack ? leading : (2 * ((32 * t) + place)) + (low > lack ? 1 : 0);
    }
    leading = together::highest(leading);
    return leading < 0 ? sign::zero : static_cast<sign>((2 * (leading % 2)) - 1);
  }

  product products_[2];
};

}  // namespace taut::detail
