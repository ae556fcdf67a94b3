// From the clipped box to the true intersection. Half-planes are the walls of a prism, whose top is
// the result.
#include <taut/geometry/halfspaces.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <tuple>

#include <taut/core/detail/host_call.hpp>
#include <taut/geometry/halfspaces/detail/clipped_box.hpp>
#include <taut/geometry/mesh/detail/disjoint_sets.hpp>
#include <taut/geometry/points/detail/checks.hpp>

namespace taut {
namespace detail {
namespace {

/// A vertex goes by the lowest of the corners that coincide in it.
class intersection_builder {
 public:
  intersection_builder(const clipped_box& box, std::size_t rows, int dimension)
      : box_{&box},
        dimension_{dimension},
        entry_(rows + clipped_box::box_planes, none),
        vertex_of_(box.corners().size(), none),
        number_(box.corners().size(), none) {
    join_corners();
  }

  halfspace_intersection finish() && {
    number_vertices();
    std::vector<bool> needed(entry_.size());
    std::size_t longest = 0;
    for (std::uint32_t plane = 0; plane < entry_.size(); ++plane) {
      const std::vector<std::uint32_t> ring = ring_of(plane);
      longest = std::max(longest, ring.size());
      needed[plane] = ring.size() >= 3;
      if (needed[plane] && plane >= clipped_box::box_planes) {
        add_facet(plane, ring);
      }
    }
    const int solid = longest == vertex_count_ ? 2 : 3;
    found_.dimension =
        std::min(static_cast<int>(std::min<std::size_t>(vertex_count_, 4)) - 1, solid) +
        dimension_ - 3;
    if (found_.dimension < dimension_) {
      found_ = {
          intersection_status::flat, found_.dimension, std::move(found_.vertices), {}, {0}, {}, {}};
      for (std::size_t plane = 0; plane < entry_.size(); ++plane) {
        needed[plane] = entry_[plane] != none;
      }
    } else {
      found_.status = is_bounded_ ? intersection_status::bounded : intersection_status::unbounded;
      found_.volume = is_bounded_ ? volume() : HUGE_VAL;
    }
    for (std::size_t plane = clipped_box::box_planes; plane < needed.size(); ++plane) {
      if (!needed[plane]) {
        found_.redundant.push_back(plane - clipped_box::box_planes);
      }
    }
    return std::move(found_);
  }

 private:
  static constexpr std::uint32_t none = clipped_box::none;
  static constexpr std::uint32_t top_plane = 4;

  [[nodiscard]] const clipped_box::corner& at(std::uint32_t c) const { return box_->corners()[c]; }

  void join_corners() {
    std::vector<std::uint32_t> links(vertex_of_.size());
    std::ranges::generate(links, [c = 0U]() mutable { return 2 * c++; });
    const disjoint_sets sets{links.data()};
    for (std::uint32_t c = 0; c < links.size(); ++c) {
      for (int k = 0; k < 3 && at(c).cut_by == none; ++k) {
        entry_[at(c).planes[k]] = c;
        const clipped_box::corner& other = at(at(c).across[k]);
        const int apex = (other.place_of(at(c).planes[(k + 1) % 3]) + 1) % 3;
        if (at(c).across[k] > c && box_->touches(at(c), other.planes[apex])) {
          sets.join(c, at(c).across[k]);
        }
      }
    }
    for (std::uint32_t c = 0; c < links.size(); ++c) {
      vertex_of_[c] = at(c).cut_by == none ? sets.find(c) / 2 : none;
      vertex_count_ += vertex_of_[c] == c ? 1 : 0;
    }
  }

  /// Counter-clockwise from outside.
  [[nodiscard]] std::vector<std::uint32_t> ring_of(std::uint32_t plane) const {
    std::vector<std::uint32_t> ring;
    for (std::uint32_t c = entry_[plane]; c != none && (ring.empty() || c != entry_[plane]);
         c = at(c).across[(at(c).place_of(plane) + 1) % 3]) {
      if (ring.empty() || ring.back() != vertex_of_[c]) {
        ring.push_back(vertex_of_[c]);
      }
    }
    ring.resize(ring.size() - (ring.size() > 1 && ring.back() == ring.front() ? 1 : 0));
    return ring;
  }

  [[nodiscard]] bool is_finite_vertex(std::uint32_t v) const {
    return std::ranges::min(at(v).planes) >= (dimension_ == 2 ? top_plane : top_plane + 2);
  }

  [[nodiscard]] point3<fine_ball> located(std::uint32_t v) const {
    const homogeneous_point<fine_ball> rough = box_->position<fine_ball>(at(v));
    const point3<fine_ball> near{rough.at.x / rough.divisor, rough.at.y / rough.divisor,
                                 dimension_ == 2 ? fine_ball{} : rough.at.z / rough.divisor};
    if (is_nearest(near.x) && is_nearest(near.y) && is_nearest(near.z)) {
      return near;
    }
    const homogeneous_point<exact_float> own = box_->position<exact_float>(at(v));
    const evaluator<true> by;
    return {by.nearest(own.at.x, own.divisor), by.nearest(own.at.y, own.divisor),
            dimension_ == 2 ? fine_ball{} : by.nearest(own.at.z, own.divisor)};
  }

  /// Starts a ring after its stretch at infinity, and leaves that out. One with none starts at its
  /// least by `key`.
  template <class Key>
  void open_ring(std::vector<std::uint32_t>& ring, Key key) const {
    const auto is_far = [&](std::uint32_t v) { return !is_finite_vertex(v); };
    const auto gap = std::ranges::find_if(ring, is_far);
    std::ranges::rotate(ring, gap != ring.end() ? gap : std::ranges::min_element(ring, {}, key));
    std::erase_if(ring, is_far);
  }

  void number_vertices() {
    if (dimension_ == 2) {
      listed_ = ring_of(top_plane);
    }
    positions_.resize(vertex_of_.size());
    for (std::uint32_t c = 0; c < vertex_of_.size(); ++c) {
      if (vertex_of_[c] == c && is_finite_vertex(c)) {
        positions_[c] = located(c);
        if (dimension_ == 3) {
          listed_.push_back(c);
        }
      }
      is_bounded_ = is_bounded_ && (vertex_of_[c] != c || is_finite_vertex(c));
    }
    const auto key = [&](std::uint32_t v) {
      const auto& [x, y, z] = positions_[v];
      return std::tuple{x.value(), y.value(), z.value(), v};
    };
    if (dimension_ == 2) {
      open_ring(listed_, key);
    } else {
      std::ranges::sort(listed_, {}, key);
    }
    for (const std::uint32_t v : listed_) {
      number_[v] = static_cast<std::uint32_t>(found_.vertices.size());
      const auto [x, y, z, own] = key(v);
      found_.vertices.push_back({x + 0.0, y + 0.0, z + 0.0});
    }
  }

  void add_facet(std::uint32_t plane, std::vector<std::uint32_t> ring) {
    if (dimension_ == 2) {  // A wall's top goes against the result's ring.
      std::ranges::reverse(ring);
      const auto is_low = [&](std::uint32_t v) { return number_[v] == none; };
      std::ranges::rotate(ring, std::ranges::find_if(ring, is_low));
      std::erase_if(ring, is_low);
    } else {
      open_ring(ring, [&](std::uint32_t v) { return number_[v]; });
    }
    for (const std::uint32_t v : ring) {
      found_.facet_vertices.push_back(number_[v]);
    }
    found_.facet_rows.push_back(plane - clipped_box::box_planes);
    found_.facet_offsets.push_back(found_.facet_vertices.size());
  }

  /// The determinant of the steps from the first vertex to these; in 2D, the last is straight up.
  [[nodiscard]] scaled_float spanned(std::span<const std::uint64_t> numbers) const {
    const auto of_steps = [&]<class Num>(const Num& one, auto step) {
      return dot(cross_product(step(0), step(1)),
                 dimension_ == 3 ? step(2) : point3<Num>{{}, {}, one});
    };
    const fine_ball rough = of_steps(fine_ball{1}, [&](int k) {
      return positions_[listed_[numbers[k]]] - positions_[listed_[0]];
    });
    if (rough.is_within(0x1p-50)) {
      return scaled_float::of(rough.middle, 0);
    }
    const auto apex = box_->position<exact_float>(at(listed_[0]));
    scaled_float divisor = scaled(1);
    const exact_float found = of_steps(exact_float{1}, [&](int k) {
      const auto own = box_->position<exact_float>(at(listed_[numbers[k]]));
      divisor = divisor * (own.divisor * apex.divisor).rounded();
      return (apex.divisor * own.at) - (own.divisor * apex.at);
    });
    return found.rounded() / divisor;
  }

  /// No term is negative.
  [[nodiscard]] double volume() const {
    scaled_float sum;
    for (std::size_t f = 0; f < found_.facet_rows.size(); ++f) {
      const std::span ring{found_.facet_vertices.data() + found_.facet_offsets[f],
                           found_.facet_vertices.data() + found_.facet_offsets[f + 1]};
      for (std::size_t k = dimension_ - 1; k < ring.size() && ring[0] != 0 && ring[1] != 0; ++k) {
        sum = sum + (dimension_ == 2 ? spanned(ring)
                                     : spanned(std::array{ring[0], ring[k - 1], ring[k]}));
      }
    }
    return (sum / scaled(dimension_ == 2 ? 2.0 : 6.0)).rounded();
  }

  const clipped_box* box_;
  int dimension_;
  std::vector<std::uint32_t> entry_;      ///< A corner in each plane.
  std::vector<std::uint32_t> vertex_of_;  ///< Each corner.
  std::size_t vertex_count_ = 0;          ///< Those at infinity too.
  std::vector<point3<fine_ball>> positions_;
  std::vector<std::uint32_t> listed_;  ///< The result's vertices,
  std::vector<std::uint32_t> number_;  ///< and each one's place there.
  bool is_bounded_ = true;
  halfspace_intersection found_;
};

template <std::size_t Width>
halfspace_intersection intersect(cpu& executor, std::span<const std::array<double, Width>> given) {
  constexpr const char* name = "intersect_halfspaces";
  constexpr std::size_t most_rows = std::size_t{1} << 29;
  return host_call(name, [&] {
    if (given.size() > most_rows) {
      throw out_of_memory{name + (" takes at most " + std::to_string(most_rows)) + " rows"};
    }
    std::vector<half_space_row> rows;
    rows.reserve(given.size() + clipped_box::box_planes);
    for (const std::array<double, Width>& own : given) {
      rows.push_back({{own[0], own[1], Width == 4 ? own[2] : 0}, own.back()});
      if (!is_finite(rows.back().normal) || !is_finite(own.back())) {
        throw_non_finite(name, "row", rows.size() - 1);
      }
    }
    const clipped_box box{executor, std::move(rows)};
    if (box.contradiction().empty()) {
      return intersection_builder{box, given.size(), Width - 1}.finish();
    }
    halfspace_intersection nothing;
    for (std::uint64_t row = 0; row < given.size(); ++row) {
      if (std::ranges::count(box.contradiction(), row + clipped_box::box_planes) == 0) {
        nothing.redundant.push_back(row);
      }
    }
    return nothing;
  });
}

}  // namespace
}  // namespace detail

halfspace_intersection intersect_halfspaces(cpu& executor,
                                            std::span<const std::array<double, 4>> rows) {
  return detail::intersect(executor, rows);
}

halfspace_intersection intersect_halfspaces(cpu& executor,
                                            std::span<const std::array<double, 3>> rows) {
  return detail::intersect(executor, rows);
}

}  // namespace taut
