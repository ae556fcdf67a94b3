#include "dataset/executors.hpp"

#include <utility>

#include "io/points/point_stream.hpp"

namespace taut::data {

executors::executors(backend_choice choice, unsigned threads)
    : may_start_{choice == backend_choice::automatic}, host_{threads} {
  if (choice == backend_choice::gpu) {
    device_.emplace();
  }
}

any_executor executors::pick(bool repays_start) {
  try {
    if (repays_start && std::exchange(may_start_, false)) {
      device_.emplace();
    }
  } catch (const error&) {
    return host_;
  }
  return device_ ? any_executor{*device_} : any_executor{host_};
}

any_executor executors::for_hull(std::size_t points, int dimension) {
  // A hull of no more points than this takes less time than waking other threads.
  const std::size_t lone_points = std::size_t{1} << (dimension == 2 ? 16 : 14);
  if (points <= lone_points && !device_) {
    return io::this_thread_alone();
  }
  // Starting CUDA takes about as long as the CPU's cores need for so many on a circle, or a sphere.
  return pick(points >= std::size_t{1} << (dimension == 2 ? 25 : 20));
}

}  // namespace taut::data
