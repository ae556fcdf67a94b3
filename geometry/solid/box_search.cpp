#include <taut/geometry/solid/detail/box_search.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>

namespace taut::detail {
namespace {

/// Tries `count` of the triangles, from `first` on. Runs of a fixed length are joined in order, so
/// the threads have no say in a tie.
box_search try_listed(cpu_backend& host, const solid_view& hull,
                      std::span<const std::uint64_t> triangles, std::size_t first,
                      std::size_t count) {
  // The arcs round a cylinder's rim are all alike. So many of the first get theirs tried, and as
  // many of all.
  constexpr std::size_t arcs = 256;
  constexpr std::size_t run = 16;
  std::vector<box_search> runs(divide_up(count, run));
  const auto try_run = [&](std::size_t r) {
    exact_evaluator by;
    for (std::size_t k = first + (r * run); k < first + std::min((r + 1) * run, count); ++k) {
      runs[r].try_triangle(by, hull, triangles[k], k < arcs || k % (triangles.size() / arcs) == 0);
    }
  };
  host.for_each(runs.size(), try_run, cpu_backend::serial_work);
  box_search all;
  std::ranges::for_each(runs, [&](const box_search& own) { all.take(own); });
  return all;
}

/// Those of the largest facets come first: a box that lies on one cuts off most.
std::vector<std::uint64_t> triangles_by_facet_size(const solid_view& hull) {
  const hull3_part& part = hull.part;
  std::vector<std::pair<double, std::uint64_t>> sizes;
  for (std::size_t t = part.triangles.begin; t < part.triangles.end; ++t) {
    if (sizes.empty() || hull.facet_of[t] != hull.facet_of[t - 1]) {
      sizes.emplace_back(0, t);
    }
    sizes.back().first -=
        length_of(cross_product(hull.vertices.step(hull.corner(t, 1), hull.corner(t, 0)),
                                hull.vertices.step(hull.corner(t, 2), hull.corner(t, 0))));
  }
  std::ranges::sort(sizes);
  std::vector<std::uint64_t> order;
  for (const auto& [size, first] : sizes) {
    for (std::size_t t = first; t < part.triangles.end && hull.facet_of[t] == hull.facet_of[first];
         ++t) {
      order.push_back(t);
    }
  }
  return order;
}

}  // namespace

void try_triangles(cpu_backend& host, const solid_view& hull, box_search& search) {
  // Each step takes several times as long once the hull has outgrown the cache.
  const bool is_cached = hull.vertices.end - hull.vertices.begin <= std::size_t{1} << 15;
  const std::uint64_t most_work = std::uint64_t{1} << (is_cached ? 32 : 31);
  constexpr std::size_t first_round = 32;
  const std::vector<std::uint64_t> order = triangles_by_facet_size(hull);
  for (std::size_t done = 0;
       done < order.size() && search.best.work + search.on_arc.work < most_work;) {
    const std::size_t count = std::min(first_round + (done / 8), order.size() - done);
    search.take(try_listed(host, hull, order, done, count));
    done += count;
  }
}

}  // namespace taut::detail
