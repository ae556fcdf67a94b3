#include "cli/hull_stream.hpp"

#include <algorithm>

#include "cli/inscribed_sieve.hpp"
#include "cli/stored_hulls.hpp"

namespace taut::cli {
namespace {

/// Starting CUDA takes about as long as the CPU's cores need for this many points on a circle, or
/// on a sphere.
constexpr std::size_t gpu_plane_points = std::size_t{1} << 25;
constexpr std::size_t gpu_space_points = std::size_t{1} << 20;

/// Settling waits for this many points, or twice those it left, so that its time stays linear.
constexpr std::size_t unsettled_points = std::size_t{1} << 18;

/// The same where chunks come thinned. Little is then left to do once the other threads are idle.
constexpr std::size_t unsettled_vertices = std::size_t{1} << 13;

/// A hull of no more points than this takes less time than waking other threads.
constexpr std::size_t lone_hull_points = std::size_t{1} << 16;

cpu& this_thread_alone() {
  thread_local cpu alone{1};
  return alone;
}

}  // namespace

hull_stream::hull_stream(backend_choice backend, bool pictured)
    : backend_{backend}, pictured_{pictured}, device_{demanded_gpu(backend)} {}

void hull_stream::read(const point_input& input, int highest_dimension, stopwatch& watch) {
  host_ = cpu{input.options.threads};
  thins_chunks_ = !device_ && input.options.group_by.empty();
  const std::string amount = input.stream(highest_dimension, *this);
  watch.lap("read", fmt::format("{}, of which {} may be vertices", amount, points.size()));
}

void hull_stream::start(const io::point_layout& layout) {
  pictured_ &= layout.dimension() == 2;
  thins_chunks_ &= !pictured_;
}

std::optional<io::interior_sieve> hull_stream::sieve_for(const io::stored_points& sample) {
  if (!thins_chunks_) {
    return std::nullopt;
  }
  return inscribed_sieve(this_thread_alone(),
                         io::in_plane(std::get<std::vector<std::int32_t>>(sample.values)));
}

void hull_stream::prepare(io::point_chunk& read, io::point_chunk& ready) const {
  if (thins_chunks_) {
    ready = read.thinned(extreme_places(this_thread_alone(), nullptr, read.points));
  } else {
    std::swap(read, ready);
  }
}

void hull_stream::take(io::point_chunk& ready) {
  if (pictured_) {
    std::vector<double> coordinates;
    ready.points.append_nearest(coordinates);
    density.add(coordinates, ready.points.dimension);
  }
  points.append(ready);
  if (points.size() >
      std::max(thins_chunks_ ? unsettled_vertices : unsettled_points, 2 * settled_)) {
    settle();
  }
}

void hull_stream::settle() {
  std::vector<std::uint64_t> places;
  const std::span<const std::uint64_t> labels = points.groups.labels;
  for (std::uint64_t first = 0; const io::stored_points& run : points.runs) {
    const auto own_labels = labels.empty() ? labels : labels.subspan(first, run.size());
    for (const std::uint64_t place : extreme_places(host(), device(), run, own_labels)) {
      places.push_back(first + place);
    }
    first += run.size();
  }
  points.hold_only(places);
  settled_ = points.size();
}

hull2 hull_stream::plane_hull() {
  if (!points.is_plain()) {
    settle();  // Only the runs' vertices are worth wide arithmetic.
  }
  return hull_of_set(host(), device(), points);
}

cpu& hull_stream::host() {
  return points.size() <= lone_hull_points ? this_thread_alone() : host_;
}

gpu* hull_stream::device() {
  if (!device_ && points.size() >= (points.dimension == 2 ? gpu_plane_points : gpu_space_points)) {
    device_ = helpful_gpu(std::exchange(backend_, backend_choice::cpu), true);
  }
  return device_ ? &*device_ : nullptr;
}

}  // namespace taut::cli
