// The orientation determinant of points of many limbs, on one warp's tensor cores.
//
// The differences are signed digits in base 2^8, and their products' columns c[j], the sums of
// p[u] q[j - u], are entries of a matrix product. Write j = 128 t + 16 n + r, for tile t, column
// n < 8 and row r < 16. Then tile t is the sum, over blocks i + k = t and over x < 128, of
//
//     p[128 i + 112 + r - x] * q[128 k - 112 + 16 n + x],
//
// whose first factor does not depend on n, nor its second on r. One instruction takes 32 values of
// x for a whole tile: 4,096 products.
#pragma once

#include <cstdint>
#include <cstring>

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

/// Four bytes in falling order, from byte `top` < 4 of `high` down into `low`.
TAUT_INLINE std::uint32_t bytes_downwards(std::uint32_t low, std::uint32_t high, int top) {
#ifdef __CUDA_ARCH__
  return __byte_perm(low, high, 0x1234 + (0x1111 * top));
#else
  const std::uint64_t both = (std::uint64_t{high} << 32) | low;
  return __builtin_bswap32(static_cast<std::uint32_t>(both >> (8 * (top + 1))));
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
    for (auto& limbs : digits_) {
      for (int i = Warp::rank(); i < block_limbs * (Blocks + 1); i += Warp::size) {
        limbs[i] = 0;
      }
    }
    together::sync();
  }

  TAUT_INLINE sign decide(wide_point a, wide_point b, wide_point c) {
    const spread_limbs ax = load(a.x);
    const spread_limbs ay = load(a.y);
    const spread_limbs bx = load(b.x);
    const spread_limbs by = load(b.y);
    const spread_limbs cx = load(c.x);
    const spread_limbs cy = load(c.y);
    subtract(bx, ax, digits_[0]);
    subtract(cy, ay, digits_[1]);
    subtract(ay, by, digits_[2]);
    subtract(cx, ax, digits_[3]);
    together::sync();

    std::int32_t tiles[tile_count][4] = {};
    // With few blocks, branches would cost more than the products that they save.
    const int blocks = Blocks <= 3 ? Blocks : divide_up(a.x.count + 2, int{block_limbs});
    TAUT_UNROLL(Blocks <= 3 ? 8 : 1)
    for (int step = 0; step < 8; ++step) {
      const int pair = 2 * (step / 4);
      add_products(tiles, digits_[pair], digits_[pair + 1], blocks, step % 4);
    }
    return sign_of_tiles(tiles);
  }

 private:
  using together = Warp::collectives;
  using spread_limbs = lanes<std::uint64_t, most, Warp>;
  static constexpr int tile_count = (2 * Blocks) - 1;

  /// With the sign bit flipped, which makes the numbers positive and changes no difference.
  TAUT_INLINE static spread_limbs load(limb_span number) {
    return spread_limbs::map([&](int s) {
      const int i = spread_limbs::lane_of(s);
      const std::uint64_t limb = number.limbs[detail::min(i, number.count - 1)];
      const std::uint64_t bias = i == number.count - 1 ? std::uint64_t{1} << 63 : 0;
      return i < number.count ? limb ^ bias : 0;
    });
  }

  /// The digits of a - b, from -128 to 127: add 128 to each byte's place, carry as usual, and take
  /// 128 from each byte. A carry goes on past a limb only if that sum is all zeros or all ones.
  TAUT_INLINE static void subtract(const spread_limbs& a, const spread_limbs& b,
                                   std::uint64_t* digits) {
    constexpr std::uint64_t halves = 0x8080808080808080U;
    const int rank = Warp::rank();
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
      } while (together::any((sum >> limb_bits) != 0));
      digits[block_limbs + spread_limbs::lane_of(s)] = static_cast<std::uint64_t>(sum) ^ halves;
    }
    if (most % Warp::size == 0 && rank == 0) {
      digits[block_limbs + most] = static_cast<std::uint8_t>(from_below);
    }
  }

  /// The terms for x from 32 quarter to 32 quarter + 31. A thread takes eight neighbouring values
  /// of x, and its two rows are four apart, so that two aligned loads hold all its bytes of p.
  TAUT_INLINE static void add_products(std::int32_t (&tiles)[tile_count][4], const std::uint64_t* p,
                                       const std::uint64_t* q, int blocks, int quarter) {
    const int g = Warp::rank() / 4;
    const int x = (4 * quarter) + (Warp::rank() % 4);  // In limbs.
    std::uint32_t columns[Blocks][2];
    TAUT_UNROLL(Blocks)
    for (int k = 0; k < Blocks; ++k) {
      const std::uint64_t bytes = q[(block_limbs * (k + 1)) - 14 + (2 * g) + x];
      columns[k][0] = static_cast<std::uint32_t>(bytes);
      columns[k][1] = static_cast<std::uint32_t>(bytes >> 32);
    }
    TAUT_UNROLL(Blocks)
    for (int i = 0; i < Blocks; ++i) {
      // The last block has just the carry, which only the last quarter's rows reach.
      if (i < blocks && (i < Blocks - 1 || quarter == 3)) {
        const std::uint64_t* const at = p + ((block_limbs * (i + 1)) + 14 + (g / 4) - x);
        const std::uint32_t words[] = {
            static_cast<std::uint32_t>(at[-1]), static_cast<std::uint32_t>(at[-1] >> 32),
            static_cast<std::uint32_t>(at[0]), static_cast<std::uint32_t>(at[0] >> 32)};
        const auto down = [&](int w) { return bytes_downwards(words[w - 1], words[w], g % 4); };
        const std::uint32_t rows[] = {down(2), down(3), down(1), down(2)};
        TAUT_UNROLL(Blocks)
        for (int k = 0; k < Blocks; ++k) {
          multiply_tile<Warp>(tiles[i + k], rows, columns[k]);
        }
      }
    }
  }

  /// Where column j of a tile is kept, so that no two threads meet in a memory bank.
  TAUT_INLINE static int staged(int j) { return j ^ (((j / 32 % 2) * 4) + ((j / 64) * 16)); }

  /// Four columns, each below 2^26, make a word. Its low half and the high half of the word below
  /// make a signed digit in base 2^32, and the highest such digit that is not zero has the sign.
  TAUT_INLINE sign sign_of_tiles(const std::int32_t (&tiles)[tile_count][4]) {
    const int rank = Warp::rank();
    const int first = (32 * (rank % 4)) + (rank / 4 % 4) + (8 * (rank / 16));
    int leading = -1;
    int from_below = 0;
    TAUT_UNROLL(tile_count)
    for (int t = 0; t < tile_count; ++t) {
      std::int32_t* const stage = stages_[t % 2];
      TAUT_UNROLL(4)
      for (int entry = 0; entry < 4; ++entry) {
        stage[staged(first + (16 * (entry % 2)) + (4 * (entry / 2)))] = tiles[t][entry];
      }
      together::sync();
      std::int32_t four[4];
      memcpy(four, __builtin_assume_aligned(stage + staged(4 * rank), sizeof four), sizeof four);
      const std::int64_t word = four[0] + (std::int64_t{four[1]} * (1 << 8)) +
                                (std::int64_t{four[2]} * (1 << 16)) +
                                (std::int64_t{four[3]} * (1 << 24));
      const auto low = static_cast<std::int32_t>(word);
      const int high[] = {static_cast<int>((word - low) >> 32)};
      const int passed = together::template share<passing>(high).read(0, (rank + 31) % 32);
      const int lack = -(rank == 0 ? from_below : passed);
      from_below = passed;
      leading = low == lack ? leading : (2 * ((32 * t) + rank)) + (low > lack ? 1 : 0);
    }
    together::sync();
    leading = together::highest(leading);
    return leading < 0 ? sign::zero : static_cast<sign>((2 * (leading % 2)) - 1);
  }

  std::uint64_t digits_[4][block_limbs * (Blocks + 1)];  ///< Each starts with a block of zeros.
  alignas(16) std::int32_t stages_[2][128];
};

}  // namespace taut::detail
