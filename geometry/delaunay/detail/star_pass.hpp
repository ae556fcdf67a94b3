// One pass that wraps the stars of the vertices. A team takes a run of them along the curve.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/geometry/delaunay/detail/star_wrap.hpp>

namespace taut::detail {

struct star_pass {
  box_tree tree;
  star_table stars;
  std::uint32_t stride = 1;  ///< It takes one run in so many.

  [[nodiscard]] TAUT_INLINE std::uint32_t teams() const {
    return divide_up(tree.nodes_at(1), stride);
  }

  template <class Team>
  TAUT_ALWAYS_INLINE void work(std::uint32_t team, star_pool& pool) const {
    const std::uint32_t first = team * stride * box_tree::run;
    typename star_wrap<Team>::frame bounds{};
    const bool has_pool = fill_pool<Team>(team * stride, pool, bounds);
    TAUT_NO_UNROLL
    for (std::uint32_t k = Team::rank(); k < box_tree::run; k += Team::size) {
      const bool active = first + k < tree.vertices;
      std::uint32_t size = 0;
      if (has_pool) {
        size = star_wrap<Team>{tree.tests,
                               pool,
                               bounds,
                               first + (active ? k : 0),
                               pool.own_first + (active ? k : 0),
                               k}
                   .wrap(stars, active);
      }
      if (active) {
        stars.sizes[first + k] = static_cast<std::uint8_t>(size);
      }
    }
  }

 private:
  /// With the vertices within some three spacings of a run's box, in their order.
  template <class Team>
  TAUT_INLINE bool fill_pool(std::uint32_t run, star_pool& pool,
                             typename star_wrap<Team>::frame& bounds) const {
    const plain_box own = tree.boxes[run];
    double margin = 0.58 * std::sqrt((own.high.x - own.low.x) * (own.high.y - own.low.y));
    TAUT_NO_UNROLL
    for (int tries = 0; tries < 3; ++tries, margin *= 0.7) {
      const plain_box box{{own.low.x - margin, own.low.y - margin},
                          {own.high.x + margin, own.high.y + margin}};
      const point2<double> half{(box.high.x - box.low.x) / 2, (box.high.y - box.low.y) / 2};
      const double side = detail::max(half.x, half.y);
      // The box's sides must not be rounded by much.
      const double far = detail::max(std::fabs(own.low.x), std::fabs(own.low.y));
      const bool is_usable =
          margin > 0x1p-500 && side < 0x1p500 && side < 64 * margin && far < 0x1p36 * margin;
      if (!is_usable) {
        return false;
      }
      const double scale = power_of_two(-1 - binary_exponent(side));
      bounds = {scale,
                {static_cast<float>(half.x * scale), static_cast<float>(half.y * scale)},
                static_cast<float>(0.999 * margin * scale),
                tree.search<Team>(
                    box, star_pool::capacity, pool.lists, [&](std::uint32_t place, mesh_index v) {
                      const point2<double> p = tree.tests.offset(v, box.low);
                      pool.vertices[place] = v;
                      if (v == run * box_tree::run) {
                        pool.own_first = place;
                      }
                      pool.places[place] = {static_cast<float>((p.x - half.x) * scale),
                                            static_cast<float>((p.y - half.y) * scale)};
                    })};
      if (bounds.size <= star_pool::capacity) {
        for (std::uint32_t c = bounds.size + Team::rank(); c < star_pool::capacity;
             c += Team::size) {
          pool.places[c] = {8, 8};
        }
        Team::sync();
        return true;
      }
    }
    return false;
  }
};

template <backend Backend>
  requires(Backend::space == memory_space::host)
void run_pass(Backend& backend, const star_pass& pass) {
  const auto work = [&](std::size_t team) {
    star_pool pool;
    pass.work<lone_thread>(static_cast<std::uint32_t>(team), pool);
  };
  backend.for_each(pass.teams(), work, 100 * box_tree::run);
}

#ifdef __CUDACC__
/// A thread's inverses take half of its registers.
template <class Team>
__global__ void __launch_bounds__(Team::size, 16) star_kernel(early_start early, star_pass pass) {
  __shared__ star_pool pool;
  early.await();
  pass.work<Team>(blockIdx.x, pool);
}

template <std::same_as<cuda_backend> Backend>
void run_pass(Backend& backend, const star_pass& pass) {
  backend.launch(star_kernel<warp_team>, pass.teams(), warp_team::size, {}, pass);
}
#endif

}  // namespace taut::detail
