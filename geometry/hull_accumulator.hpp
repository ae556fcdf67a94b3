// The hull of points that come in chunks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/hull/detail/rename_vertices.hpp>
#include <taut/geometry/point_list.hpp>

namespace taut {

/// The indices, ascending, of the hull's vertices; with a label for each point, of those of each
/// label's hull.
[[nodiscard]] std::vector<std::uint64_t> extreme_points(any_executor executor,
                                                        any_host_points points,
                                                        std::span<const std::uint64_t> labels = {});

/// Holds those points of a stream that may be vertices: of its hull or, if they have labels, of
/// their label's. They may be of any types and frames. Of equal points it holds the first, so the
/// hull of what is held is the very hull of all.
///
/// It holds a few times as many points as the largest hulls so far had, in host memory. A call that
/// throws leaves its hulls as they were.
class any_hull_accumulator {
 public:
  /// Chooses as `extreme_points` does, and perhaps more.
  using selector = std::vector<std::uint64_t> (*)(any_executor, any_host_points,
                                                  std::span<const std::uint64_t>);

  /// It holds up to `slack` points before it looks for inner ones among them.
  explicit any_hull_accumulator(std::size_t slack = 0, selector keeps = extreme_points)
      : slack_{slack}, keeps_{keeps} {}

  /// Takes only the chunk's own vertices. An invalid_input's index counts from the stream's start.
  void add(any_executor executor, any_host_points chunk);
  void add(gpu& executor, any_device_points chunk);

  /// Takes points that need be no vertices, such as those that another accumulator holds.
  void merge(any_executor executor, const point_list& later);

  /// Drops all that are no vertices of their own run's hulls.
  void settle(any_executor executor);

  [[nodiscard]] const point_list& held() const& { return held_; }
  [[nodiscard]] point_list held() && { return std::move(held_); }

 private:
  point_list held_;
  std::size_t slack_;
  selector keeps_;
  std::size_t settled_ = 0;  ///< The points held after the last settling.
};

/// The same for points of one known type. It gives the very hull that one call on all the chunks,
/// one after the other, would give.
template <coordinate T, int Dimension = 2>
class hull_accumulator {
  static_assert(Dimension == 2 || Dimension == 3);

 public:
  using point_type = std::conditional_t<Dimension == 2, point2<T>, point3<T>>;
  using hull_type = std::conditional_t<Dimension == 2, hull2, hull3>;

  /// The points added so far.
  [[nodiscard]] std::uint64_t size() const { return all_.held().extent; }

  /// `chunk` is anything of this type and dimension that convex_hull(executor, chunk) takes. An
  /// invalid_input's index counts from the first chunk's start.
  template <class Executor, class Points>
  void add(Executor& executor, const Points& chunk) {
    using on_host = detail::typed_view<T, Dimension, memory_space::host>;
    using on_device = detail::typed_view<T, Dimension, memory_space::device>;
    all_.add(
        executor,
        std::conditional_t<std::is_constructible_v<on_host, const Points&>, on_host, on_device>{
            chunk});
    if constexpr (std::is_same_v<Executor, cpu>) {
      threads_ = executor.threads();
    }
  }

  /// As if the chunks of `later` were added now, so its indices go up by size().
  void merge(const hull_accumulator& later) {
    cpu host{threads_};
    all_.merge(host, later.all_.held());
  }

  /// With indices into all the points added.
  [[nodiscard]] hull_type hull() const {
    hull_type found = hull_of_held();
    detail::rename_vertices(found, all_.held());
    return found;
  }

  /// The coordinates of the points at hull().indices.
  [[nodiscard]] std::vector<point_type> vertices() const {
    return detail::host_call([&] {
      std::vector<point_type> picked;
      for (const std::uint64_t place : hull_of_held().indices) {
        picked.push_back(held()[place]);
      }
      return picked;
    });
  }

 private:
  [[nodiscard]] std::span<const point_type> held() const {
    const point_list& list = all_.held();
    return {
        list.runs.empty() ? nullptr : static_cast<const point_type*>(list.runs[0].view().axes[0]),
        list.size()};
  }

  [[nodiscard]] hull_type hull_of_held() const {
    cpu host{threads_};
    return convex_hull(host, held());
  }

  any_hull_accumulator all_;
  unsigned threads_ = 0;  ///< Its own hulls take no more than the last cpu executor had.
};

}  // namespace taut
