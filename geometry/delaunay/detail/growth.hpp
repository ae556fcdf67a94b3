// From the first simplices to the whole triangulation, a level at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include <taut/geometry/delaunay/detail/hidden_sites.hpp>
#include <taut/geometry/delaunay/detail/mesh_scan.hpp>
#include <taut/geometry/delaunay/detail/size_forecast.hpp>
#include <taut/geometry/delaunay/detail/tuning.hpp>

namespace taut::detail {

/// From the slots below `used`.
template <int D, backend Backend>
void find_starts(Backend& backend, const growing_mesh<D>& all, std::size_t used) {
  const auto mesh = all.mesh;
  const vertex_starts starts = all.starts;
  backend.for_each(used, [=] TAUT_LAMBDA(std::size_t t) {
    if (mesh.lives(t)) {
      const quad corners = mesh.corners(t);
      TAUT_UNROLL_EVERYWHERE
      for (int k = 0; k <= D; ++k) {
        starts.set(corners.at[k], static_cast<std::uint32_t>(t));
      }
    }
  });
}

/// The vertices of a level, rounded and from the first.
template <int D, backend Backend>
std::vector<point3<double>> sample_on_host(Backend& backend, const growing_mesh<D>& all,
                                           int height) {
  const vertex_tests<D> tests = all.tests;
  const sample_tree tree = all.tree;
  const auto offsets =
      tabulate<point3<double>>(backend, tree.nodes_at(height), [=] TAUT_LAMBDA(std::size_t node) {
        return tests.rough_offset(tree.vertex(height, static_cast<std::uint32_t>(node)), 0);
      });
  return download(backend, offsets);
}

template <int D, backend Backend>
class grower {
 public:
  grower(Backend& backend, const growing_mesh<D>& all, simplex_pool<D>& pool,
         const delaunay_tuning& tuning)
      : backend_{&backend},
        all_{all},
        pool_{&pool},
        tuning_{tuning},
        lists_{allocate<mesh_index>(backend, 2 * std::size_t{all.tree.nodes_at(1)})},
        tally_{allocate<pass_tally>(backend, 1)} {
    all_.tally = tally_.data();
  }

  void add_all(cpu_backend& host, const std::function<void(double)>& progress) {
    // The slots that the last three levels added. A level adds twice as many as the one before it
    // where the mesh is linear in its points, and four times where it is quadratic.
    std::size_t added[3] = {};
    bool may_forecast = D == 3 && all_.groups.count == 1;
    for (int height = all_.tree.height() - 1; height >= 0; --height) {
      const bool is_quadratic =
          added[0] > 1000 && added[1] > 3 * added[0] && added[2] > 3 * added[1];
      if (is_quadratic && added[2] > forecast_slots && std::exchange(may_forecast, false)) {
        reserve_forecast(host, height);
      }
      const std::size_t expected = pool_->used + (added[2] * (is_quadratic ? 15 : 8) / 4);
      pool_->reserve(*backend_, expected, expected + (added[2] / 2));
      const std::uint32_t before = pool_->used;
      add_level(height);
      added[0] = std::exchange(added[1], std::exchange(added[2], pool_->used - before));
      if (progress) {
        progress(static_cast<double>(all_.tree.nodes_at(height)) / all_.tree.vertices);
      }
    }
  }

  /// Sets the tally, on the back end so that the host need not wait.
  static void reset(Backend& backend, pass_tally* tally, std::uint32_t used) {
    transform(backend, 1, tally,
              [used] TAUT_LAMBDA(std::size_t /*only*/) { return pass_tally{used, 0, 0, 0}; });
  }

 private:
  /// All the teams of a later pass have cavities of this many simplices in all, unless one has
  /// more.
  static constexpr std::uint32_t cavity_budget = 1U << 20;

  /// A forecast takes about as long as adding so many tetrahedra.
  static constexpr std::size_t forecast_slots = 1'000'000;

  /// Makes room for a level that is yet to come, so that a mesh which cannot fit is refused now.
  void reserve_forecast(cpu_backend& host, int next_height) {
    int height = 0;
    while (all_.tree.nodes_at(height) > most_forecast_points) {
      ++height;
    }
    if (height < next_height) {
      const std::size_t least = forecast_tetrahedra(host, sample_on_host(*backend_, all_, height));
      pool_->reserve(*backend_, least, least);
    }
  }

  void add_level(int height) {
    all_.mesh = pool_->view();
    if (D == 3 || height == all_.tree.height() - 1) {
      find_starts(*backend_, all_, D == 3 ? pool_->used : first_slots<D>(all_.groups.count));
    }
    const std::uint32_t count = all_.tree.nodes_at(height + 1);
    insertion_pass<D> pass{all_,
                           height,
                           nullptr,
                           count,
                           tuning_.run_for(count),
                           tuning_.capacity,
                           tuning_.attempts,
                           lists_.data()};
    std::uint32_t teams = tuning_.teams;
    for (pass_tally left = run(pass); left.put_off != 0; left = run(pass)) {
      const bool first_list = pass.put_off == lists_.data();
      pass.listed =
          std::exchange(pass.put_off, lists_.data() + (first_list ? lists_.size() / 2 : 0));
      if (left.used > pool_->capacity()) {
        const std::size_t growth =
            std::max<std::size_t>(pool_->capacity() / 4, pass.capacity + 2048);
        pool_->reserve(*backend_, pool_->capacity() + 1, pool_->capacity() + growth);
      }
      if (left.too_costly != 0) {
        pass.capacity *= 4;
      }
      const std::uint64_t scan = tuning_.scan_steps + (pool_->used / tuning_.scanned_slots);
      if (left.put_off * scan <= pass.capacity) {
        scan_in(pass.listed, left.put_off);
        return;
      }
      // With one team, none is in another's way.
      teams = std::min(teams, left.contended > pass.count / 2
                                  ? static_cast<std::uint32_t>(pass.teams()) / 4
                                  : teams);
      const std::uint32_t simplices = D == 2 ? 2 * count : pool_->used;
      teams = std::max(
          std::min({teams, cavity_budget / pass.capacity, simplices / (tuning_.run * 4)}), 1U);
      pass.count = left.put_off;
      pass.run = divide_up(pass.count, teams);
    }
  }

  pass_tally run(insertion_pass<D>& pass) {
    pass.all.mesh = pool_->view();
    const bool fits = pass.capacity == tuning_.capacity;
    const auto memory =
        allocate<quad>(*backend_, fits ? 0 : pass.teams() * cavity<D>::quads_for(pass.capacity));
    reset(*backend_, all_.tally, pool_->used);
    run_pass(*backend_, pass, memory.data());
    pass_tally left = backend_->read(all_.tally);
    if constexpr (D == 3) {
      if (all_.tests.weights != nullptr) {
        drop_hidden(*backend_, pass, left);
      }
    }
    pool_->used = static_cast<std::uint32_t>(std::min<std::uint64_t>(left.used, pool_->capacity()));
    return left;
  }

  void scan_in(const mesh_index* listed, std::uint32_t count) {
    for (std::uint32_t k = 0; k < count; ++k) {
      insert_by_scan(*backend_, all_, *pool_, backend_->read(listed + k));
    }
    if constexpr (D == 2) {
      find_starts(*backend_, all_, pool_->used);
    }
  }

  Backend* backend_;
  growing_mesh<D> all_;
  simplex_pool<D>* pool_;
  delaunay_tuning tuning_;
  scratch<mesh_index> lists_;  ///< Two, which passes take in turn.
  scratch<pass_tally> tally_;
};

}  // namespace taut::detail
