// Random degenerate hulls beside CGAL's, from several threads with an executor each.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <future>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include <taut/geometry/hull2/detail/hull2_call.hpp>
#include <taut/geometry/hull3/detail/hull3_call.hpp>
#include "support/checks.hpp"
#include "support/hard_inputs.hpp"
#include "support/space.hpp"
#include "support/space_inputs.hpp"
#include "support/space_oracle.hpp"
#include "support/streams.hpp"

namespace taut::testing {
namespace {

/// A seed settles the dimension, the family, the type, the size and the tuning.
struct soak_case {
  explicit soak_case(std::uint64_t number) : seed{number} {
    std::mt19937_64 random{seed};
    family = solid ? space_families.at(random() % space_families.size())
                   : hard_families.at(random() % hard_families.size());
    type = coordinate_type{static_cast<std::uint8_t>(random() % 4)};
    eager = random() % 4 != 0;
    count = static_cast<std::size_t>(std::exp2(std::uniform_real_distribution{2.0, 8.5}(random)));
  }

  std::uint64_t seed;
  bool solid = seed % 2 != 0;
  std::string_view family;
  coordinate_type type{};
  bool eager = false;  ///< Small input takes the paths of large input.
  std::size_t count = 0;
};

template <coordinate T>
hull2 soaked_hull(cpu& host, gpu* device, const std::vector<point2<T>>& points, bool eager) {
  if (device == nullptr) {
    return eager ? run_on_cpu(host, detail::hull2_call{any_host_points{points}, eager_tuning})
                 : convex_hull(host, points);
  }
  const device_buffer there{*device, points};
  return (eager ? run_on_gpu(*device, detail::hull2_call{any_device_points{there}, eager_tuning})
                : convex_hull(*device, there))
      .to_host();
}

template <coordinate T>
hull3 soaked_hull(cpu& host, gpu* device, const std::vector<point3<T>>& points, bool eager) {
  if (device == nullptr) {
    return eager ? run_on_cpu(host, detail::hull3_call{any_host_points3{points}, eager_tuning3})
                 : convex_hull(host, points);
  }
  const device_buffer there{*device, points};
  return (eager ? run_on_gpu(*device, detail::hull3_call{any_device_points3{there}, eager_tuning3})
                : convex_hull(*device, there))
      .to_host();
}

std::string soak_objection(cpu& host, gpu* device, const soak_case& own) {
  return detail::with_coordinate_type(own.type, [&]<class T>(T) -> std::string {
    if (own.solid) {
      const auto points = space_points<T>(own.family, own.count, own.seed);
      return space_objection(points, soaked_hull(host, device, points, own.eager), true);
    }
    const auto points = hard_points<T>(own.family, own.count, own.seed);
    return agrees(soaked_hull(host, device, points, own.eager), cgal_hull(points))
               ? ""
               : "CGAL's hull differs";
  });
}

void soak(std::uint64_t hulls) {
  std::atomic<std::uint64_t> taken = 0;
  const auto work = [&, on_gpu = subject::current().kind() == backend_kind::gpu] {
    cpu host{1};
    std::optional<gpu> device;
    if (on_gpu) {
      device.emplace(this_threads_stream());
    }
    std::string faults;
    for (std::uint64_t k = 0; (k = taken++) < hulls;) {
      const soak_case own{k};
      if (const std::string fault = soak_objection(host, device ? &*device : nullptr, own);
          !fault.empty()) {
        faults +=
            fmt::format("seed {}, {} points of {}: {}\n", own.seed, own.count, own.family, fault);
      }
      if ((k + 1) % 10'000 == 0) {
        fmt::print(stderr, "{} hulls\n", k + 1);
      }
    }
    return faults;
  };
  std::vector<std::future<std::string>> workers(std::max(cpu{}.threads(), 2U));
  std::ranges::generate(workers, [&] { return std::async(std::launch::async, work); });
  for (std::future<std::string>& worker : workers) {
    const std::string faults = worker.get();
    CAPTURE(faults);
    CHECK(faults.empty());
  }
}

TEST_CASE("some random hulls equal CGAL's", "[hull3][executor][threads]") {
  soak(200);
}

TEST_CASE("100000 random hulls equal CGAL's", "[.][soak]") {
  soak(100'000);
}

}  // namespace
}  // namespace taut::testing
