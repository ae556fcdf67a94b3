// The pipeline's calls on a GPU, for arrays in host memory.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/device_context.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/geometry/locate.hpp>
#include <taut/geometry/measure.hpp>
#include <taut/geometry/pipeline/detail/locate_job.hpp>
#include <taut/geometry/points/detail/uploads.hpp>
#include <taut/geometry/unique.hpp>

namespace taut {
namespace {

using namespace detail;

/// Of the points, only the hulls' vertices cross the bus. There they are in the order of their
/// indices, so that ties fall the same way.
class uploaded_hulls {
 public:
  uploaded_hulls(gpu& executor, const char* call, const point_layout& points, hull2_groups hulls)
      : used_{checked_indices(call, points, hulls)},
        vertices_{executor, points, used_.size(), [&](std::size_t k) { return used_[k]; }} {
    for (std::uint64_t& index : hulls.indices) {
      index = std::ranges::lower_bound(used_, index) - used_.begin();
    }
    hulls_ = {{executor, hulls.offsets}, {executor, hulls.indices}, {}};
  }

  [[nodiscard]] const any_device_points2& points() const { return vertices_.points; }
  [[nodiscard]] const device_hull2_groups& hulls() const { return hulls_; }
  [[nodiscard]] std::uint64_t original(std::uint64_t index) const { return used_[index]; }

 private:
  static std::vector<std::uint64_t> checked_indices(const char* call, const point_layout& points,
                                                    const hull2_groups& hulls) {
    require_vertices(call, points, 2, hulls.indices);
    std::vector<std::uint64_t> used = hulls.indices;
    std::ranges::sort(used);
    return used;
  }

  std::vector<std::uint64_t> used_;
  uploaded_points<2> vertices_;
  device_hull2_groups hulls_;
};

hull2_groups as_group(const hull2& hull) {
  return {{0, hull.indices.size()}, hull.indices, {}};
}

void locate_in_chunks(gpu& executor, const hull2_groups& hulls, const locate_job& whole) {
  whole.require_lengths();
  const uploaded_hulls there{executor, "locate", whole.points, hulls};
  const auto locate_chunk = [&](const point_layout& queries, integer_layout groups, sign* places,
                                std::uint64_t first) {
    locate_on_device(executor,
                     locate_job{there.points(), ring_list::of("locate", there.hulls()), queries,
                                whole.groups ? std::optional{groups} : std::nullopt, places,
                                queries.size, first});
  };
  for_each_query_chunk<2>(executor, whole.queries, whole.groups.value_or(integer_layout{}),
                          whole.places, locate_chunk);
}

}  // namespace

hull2_groups convex_hulls(gpu& executor, any_host_points2 points, any_host_integers offsets) {
  return host_call([&] {
    return convex_hulls(executor, uploaded_points<2>{executor, points}.points,
                        upload(executor, offsets))
        .to_host();
  });
}

hull2_groups convex_hulls_by_label(gpu& executor, any_host_points2 points,
                                   any_host_integers labels) {
  return host_call([&] {
    return convex_hulls_by_label(executor, uploaded_points<2>{executor, points}.points,
                                 upload(executor, labels))
        .to_host();
  });
}

unique_points unique(gpu& executor, any_host_points2 points) {
  return host_call(
      [&] { return unique(executor, uploaded_points<2>{executor, points}.points).to_host(); });
}

unique_points unique(gpu& executor, any_host_points3 points) {
  return host_call(
      [&] { return unique(executor, uploaded_points<3>{executor, points}.points).to_host(); });
}

void locate(gpu& executor, any_host_points2 points, const hull2& hull, any_host_points2 queries,
            std::span<sign> places) {
  host_call([&] {
    locate_in_chunks(executor, as_group(hull),
                     {points, {}, queries, {}, places.data(), places.size()});
  });
}

void locate(gpu& executor, any_host_points2 points, const hull2_groups& hulls,
            any_host_points2 queries, any_host_integers groups, std::span<sign> places) {
  host_call([&] {
    locate_in_chunks(executor, hulls, {points, {}, queries, groups, places.data(), places.size()});
  });
}

hull_measures measure(gpu& executor, any_host_points2 points, const hull2& hull) {
  return host_call([&] { return measure(executor, points, as_group(hull)).front(); });
}

std::vector<hull_measures> measure(gpu& executor, any_host_points2 points,
                                   const hull2_groups& hulls) {
  return host_call([&] {
    const uploaded_hulls there{executor, "measure", points, hulls};
    std::vector<hull_measures> found = measure(executor, there.points(), there.hulls()).to_host();
    for (std::size_t g = 0; g < found.size(); ++g) {
      for (std::uint64_t& index : found[g].diameter_pair) {
        index = hulls.ring(g).empty() ? 0 : there.original(index);
      }
    }
    return found;
  });
}

}  // namespace taut
