#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <taut/geometry/kit/verify.hpp>

#include "cli/claimed_hull.hpp"
#include "cli/commands.hpp"
#include "cli/stopwatch.hpp"
#include "io/bytes/output_file.hpp"
#include "io/bytes/text_list.hpp"

namespace taut::cli {
namespace {

template <class Executor, class Values>
hull_verdict judge_rows(Executor& on, const Values& values, int dimension, bool is_mesh,
                        const std::vector<std::uint64_t>& places) {
  if (dimension == 2) {
    return verify_hull(on, io::in_plane(values), places);
  }
  return is_mesh ? verify_mesh(on, io::in_space(values), places)
                 : verify_hull(on, io::in_space(values), places);
}

/// Rows become places among the points held. They need no rounded coordinates where all points
/// share a frame that mirrors nothing.
template <class Executor>
hull_verdict judge(Executor& on, const point_set& read, const claimed_hull& claim) {
  using io::in_plane;
  using io::in_space;
  const bool as_stored = claim.coordinates.empty() && read.runs.size() == 1 &&
                         std::ranges::min(read.runs[0].frame.scale) > 0;
  if (!as_stored) {
    warn_if_rounded(read);
  }
  if (!claim.coordinates.empty()) {
    if (read.dimension == 2) {
      return verify_hull(on, in_plane(read.nearest()), in_plane(claim.coordinates));
    }
    return claim.is_mesh ? verify_mesh(on, in_space(read.nearest()), in_space(claim.coordinates),
                                       claim.indices)
                         : verify_hull(on, in_space(read.nearest()), in_space(claim.coordinates));
  }
  std::vector<std::uint64_t> places(claim.indices.size());
  std::ranges::transform(claim.indices, places.begin(),
                         [&](std::int64_t row) { return read.place_of(row); });
  const auto by_rows = [&](const auto& values) {
    return judge_rows(on, values, read.dimension, claim.is_mesh, places);
  };
  return as_stored ? std::visit(by_rows, read.runs[0].values) : by_rows(read.nearest());
}

/// A verdict in words.
struct witness_teller {
  const point_set* read;
  const claimed_hull* claim;
  int first_index;

  [[nodiscard]] std::string spot(std::span<const double> coordinates, std::size_t place) const {
    return "at " + io::joined(coordinates.subspan(place * read->dimension, read->dimension), " ");
  }

  [[nodiscard]] std::string point(std::int64_t row) const {
    const std::size_t place = read->place_of(row);
    return fmt::format("point {}{}", row + first_index,
                       place == read->size() ? "" : " " + spot(read->nearest(), place));
  }

  [[nodiscard]] std::string vertex(std::uint64_t k) const {
    const std::string which =
        claim->coordinates.empty()
            ? point(claim->indices[k])
            : spot(claim->coordinates, claim->is_mesh ? claim->indices[k] : k);
    return claim->is_mesh ? fmt::format("corner {} of triangle {} ({})", (k % 3) + first_index,
                                        (k / 3) + first_index, which)
                          : fmt::format("vertex {} ({})", k + first_index, which);
  }

  [[nodiscard]] std::string right(const hull_verdict& verdict) const {
    const bool clockwise = verdict.clockwise;
    if (verdict.mixed) {
      return "with triangles that face both ways";
    }
    if (read->dimension == 2) {
      return clockwise ? "clockwise" : "counter-clockwise";
    }
    if (claim->is_mesh) {
      return clockwise ? "facing inwards" : "facing outwards";
    }
    return "as a set of vertices";
  }

  [[nodiscard]] std::string tell(const hull_verdict& verdict) const {
    const char* const shape = claim->is_mesh ? "mesh" : "ring";
    switch (verdict.fault) {
      case hull_fault::none:
        return fmt::format("right: the exact hull of {} points, {}", read->size(), right(verdict));
      case hull_fault::not_an_input_point:
        return fmt::format("wrong: {} is not one of the {} input points", vertex(verdict.vertex),
                           read->size());
      case hull_fault::flat_triangle:
        return fmt::format("wrong: {} is in line with the other two", vertex(verdict.vertex));
      case hull_fault::open_edge:
        return fmt::format("wrong: not just one triangle runs back along the edge from {}",
                           vertex(verdict.vertex));
      case hull_fault::reflex_turn:
        return fmt::format("wrong: the {} has a reflex {} {}", shape,
                           claim->is_mesh ? "edge from" : "turn at", vertex(verdict.vertex));
      case hull_fault::winds_twice:
        return fmt::format("wrong: the {} winds twice; it starts round again at {}", shape,
                           vertex(verdict.vertex));
      case hull_fault::point_outside:
        break;
    }
    return fmt::format("wrong: {} lies outside",
                       point(static_cast<std::int64_t>(read->row(verdict.point))));
  }
};

}  // namespace

bool verify_command::run() const {
  input.check("-", 3);
  require_one_standard_input(input.files.front(), hull);
  std::optional<gpu> device = demanded_gpu(backend);
  stopwatch watch{timing};
  point_collector collector;
  input.stream(3, collector);
  const point_set& read = collector.points;
  const claimed_hull claim = read_claimed_hull(*this, read);
  watch.lap("read");
  const hull_verdict verdict =
      with_executor(device, [&](auto& on) { return judge(on, read, claim); });
  watch.lap("verify");

  const witness_teller words{&read, &claim, first_index};
  io::output_file out{"-"};
  out.print("{}\n", words.tell(verdict));
  constexpr std::size_t most_listed = 10;
  for (const std::uint64_t k :
       std::span{verdict.redundant}.first(std::min(verdict.redundant.size(), most_listed))) {
    out.print("redundant: {} is no corner\n", words.vertex(k));
  }
  if (verdict.redundant.size() > most_listed) {
    out.print("redundant: {} more\n", verdict.redundant.size() - most_listed);
  }
  out.commit();
  return verdict.fault == hull_fault::none;
}

}  // namespace taut::cli
