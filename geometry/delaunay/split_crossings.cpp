// Segments that cross, as paths that do not.
//
// A round makes walls of as many pieces as it can. Each of the others lists the walls that it
// crosses, and both bend through one point: the rounded crossing, or an end of one of them that is
// within a tolerance of the other. Bent pieces may cross anew, so rounds follow.
//
// It ends. The tolerance grows, so from some round on no point is added. A piece bends only through
// a point in the circle of which it is a diameter, and of two that cross, one has an end in the
// other's: their quadrilateral has an angle that is not acute. In late rounds a piece bends once,
// into two whose squared lengths sum to no more than its own.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include <taut/geometry/delaunay.hpp>
#include <taut/geometry/delaunay/detail/prepared_delaunay.hpp>
#include <taut/geometry/mesh/detail/dual_planes.hpp>
#include <taut/geometry/mesh/detail/evaluator.hpp>

namespace taut {
namespace detail {
namespace {

constexpr const char* splitting = "split_crossings";

using piece = std::array<std::int32_t, 2>;
using row_path = std::vector<std::int32_t>;

piece ordered(piece ends) {
  return {std::min(ends[0], ends[1]), std::max(ends[0], ends[1])};
}

/// What a piece meets in the mesh: its rows from end to end, and each wall with the part of it that
/// crosses that.
struct traced_piece {
  row_path rows;
  std::vector<std::pair<piece, piece>> crossed;
};

std::vector<traced_piece> trace_pieces(cpu& cores, const any_host_points& points,
                                       const std::vector<piece>& pieces,
                                       std::span<const std::int64_t> labels) {
  const grouping groups =
      labels.empty() ? grouping{} : grouping{grouping::by::labels, any_host_integers{labels}};
  const prepared_delaunay<memory_space::host> ready{
      cores,
      points,
      {.points = {},
       .groups = groups,
       .tuning = {},
       .constraints = {constraint_list::by::pairs, any_host_segments{pieces}}},
      splitting};
  call<cpu_backend> on{host_of(cores), host_of(cores), splitting};
  triangulation_groups found;
  const grown_mesh<2> grown = grow_mesh<2>(on, ready.asked, found);
  const auto numbers = vertex_numbers(on.backend, grown.order, points.size);
  const segment_ends ends{ready.asked.constraints, found.all.vertex_of.data(), numbers.data()};
  const wall_mesh walls = grown.walls();
  add_walls(on.backend, walls, grown.pool.used, ends, pieces.size(), {nullptr, 0, 0}, 0);

  std::vector<traced_piece> traced(pieces.size());
  const auto row = [&](mesh_index v) {
    return static_cast<std::int32_t>(grown.order.rows.data()[v]);
  };
  const auto trace = [&](std::size_t s) {
    traced_piece& own = traced[s];
    own.rows = {row(ends(s).from)};
    row_path back{row(ends(s).to)};
    std::size_t named = 0;
    const auto cross = [&](half_facet e) {
      if (walls.marks(e) != 0) {
        own.crossed.push_back({{}, ordered({row(walls.apex(e, 1)), row(walls.apex(e, 2))})});
      }
      return true;
    };
    walls.trace(ends(s), cross, [&](mesh_index from, mesh_index to) {
      (row(from) == own.rows.back() ? own.rows : back).push_back(row(to));
      for (; named < own.crossed.size(); ++named) {
        own.crossed[named].first = ordered({row(from), row(to)});
      }
    });
    own.rows.insert(own.rows.end(), back.rbegin() + 1, back.rend());
  };
  on.backend.for_each(pieces.size(), trace, 64);
  return traced;
}

/// Where two pieces that cross are to meet: at a row, or else at a new point.
struct meeting {
  std::int32_t row = -1;
  point2<double> at{};
};

class crossing_rounder {
 public:
  crossing_rounder(const site_reader& sites, std::span<const double> nearest, int round)
      : sites_{sites},
        nearest_{nearest},
        tolerance_{std::ldexp(1.0, -52 + std::clamp(round - patient_rounds, 0, 1000))} {}

  /// Until then, the tolerance is a rounding or two. Pieces that all cross take some 2 log2 n.
  static constexpr int patient_rounds = 40;

  /// The `sources` are the segments that the pieces are of.
  [[nodiscard]] meeting operator()(std::array<piece, 2> pieces,
                                   std::array<piece, 2> sources) const {
    meeting best;
    double least = INFINITY;
    double scale = 0;
    for (int k = 0; k < 4; ++k) {
      const piece other = pieces.at(1 - (k / 2));
      const std::int32_t end = pieces.at(k / 2).at(k % 2);
      const auto at_end = [&]<class Num>(const Num& /*kind*/, std::int32_t row, int axis) {
        return sites_.offset<Num>(row, end, axis);
      };
      if (const double own = distance(end, other);
          (best.row < 0 || own < least) && angle_sign(other, at_end) != sign::positive) {
        best.row = end;
        least = own;
        scale = std::max(std::fabs(nearest(end).x), std::fabs(nearest(end).y));
      }
    }
    if (least <= tolerance_ * scale || tolerance_ >= 1) {
      return best;
    }
    for (const auto& lines : {sources, pieces}) {
      const std::optional<point2<double>> at = crossing_of(lines);
      const auto at_point = [&]<class Num>(const Num& /*kind*/, std::int32_t row, int axis) {
        return sites_.coordinate<Num>(row, axis) - Num{axis == 0 ? at->x : at->y};
      };
      if (at && angle_sign(pieces[0], at_point) == sign::negative &&
          angle_sign(pieces[1], at_point) == sign::negative && is_near(*at, pieces)) {
        return {-1, *at};
      }
    }
    return best;
  }

  [[nodiscard]] point2<double> nearest(std::int32_t row) const {
    return {nearest_[std::size_t{2} * row], nearest_[(std::size_t{2} * row) + 1]};
  }

 private:
  /// Negative if a point lies within the circle on the piece. offset(Num, row, axis) goes from that
  /// point to an end.
  template <class Offset>
  static sign angle_sign(piece ends, Offset offset) {
    return evaluator<true>{}.sign_of([&](const auto& zero) {
      return (offset(zero, ends[0], 0) * offset(zero, ends[1], 0)) +
             (offset(zero, ends[0], 1) * offset(zero, ends[1], 1));
    });
  }

  template <class Num>
  [[nodiscard]] Num cross_of(piece u, piece v) const {
    const auto step = [&](piece ends, int axis) {
      return sites_.offset<Num>(ends[1], ends[0], axis);
    };
    return (step(u, 0) * step(v, 1)) - (step(u, 1) * step(v, 0));
  }

  /// From the piece's line.
  [[nodiscard]] double distance(std::int32_t row, piece ends) const {
    const evaluator<true> exact;
    const auto step = [&](int axis) {
      return exact.value_of([&]<class Num>(const Num& /*kind*/) {
        return sites_.offset<Num>(ends[1], ends[0], axis);
      });
    };
    const scaled_float area = exact.value_of(
        [&]<class Num>(const Num& /*kind*/) { return cross_of<Num>(ends, {ends[0], row}); });
    return std::fabs((area / length_of(step(0), step(1))).rounded());
  }

  [[nodiscard]] std::optional<point2<double>> crossing_of(std::array<piece, 2> lines) const {
    const auto divisor = cross_of<exact_float>(lines[0], lines[1]);
    const auto share = cross_of<exact_float>({lines[0][0], lines[1][0]}, lines[1]);
    const auto along = [&](int axis) {
      return evaluator<true>{}
          .nearest((sites_.coordinate<exact_float>(lines[0][0], axis) * divisor) +
                       (sites_.offset<exact_float>(lines[0][1], lines[0][0], axis) * share),
                   divisor)
          .value();
    };
    const point2<double> at{along(0), along(1)};
    return divisor.sign() != sign::zero && is_finite(at) ? std::optional{at} : std::nullopt;
  }

  /// Whether a point is as near to both pieces as the roundings of their ends allow.
  [[nodiscard]] bool is_near(point2<double> at, std::array<piece, 2> pieces) const {
    return std::ranges::all_of(pieces, [&](piece ends) {
      const auto step = [&](point2<double> to) {
        return point2{static_cast<long double>(to.x) - nearest(ends[0]).x,
                      static_cast<long double>(to.y) - nearest(ends[0]).y};
      };
      const point2<long double> way = step(nearest(ends[1]));
      const long double size =
          std::max({std::fabs(at.x), std::fabs(at.y)}) + std::hypot(way.x, way.y);
      return std::fabs(cross(way, step(at))) <= 0x1p-48L * size * std::hypot(way.x, way.y);
    });
  }

  site_reader sites_;
  std::span<const double> nearest_;
  double tolerance_;  ///< Beside the coordinates' size.
};

class path_splitter {
 public:
  /// With a label for each point, only segments of one label meet.
  path_splitter(cpu& cores, const any_host_points& points, std::vector<piece> segments,
                std::vector<std::int64_t> labels = {})
      : cores_{&cores},
        given_{points},
        labels_{std::move(labels)},
        segments_{std::move(segments)},
        pieces_{segments_},
        owners_(pieces_.size()) {
    require_binary(splitting, points.frame);
    std::iota(owners_.begin(), owners_.end(), std::size_t{0});
  }

  segment_paths split() && {
    for (int round = 0; bend(round); ++round) {
    }
    return paths();
  }

 private:
  /// Replaces each piece by the steps of path_of(its number). One of no length stays.
  template <class Path>
  void refine(Path path_of) {
    std::vector<piece> pieces;
    std::vector<std::size_t> owners;
    for (std::size_t s = 0; s < pieces_.size(); ++s) {
      const row_path& rows = path_of(s);
      for (std::size_t k = rows.size() == 1 ? 0 : 1; k < rows.size(); ++k) {
        pieces.push_back({rows[k == 0 ? 0 : k - 1], rows[k]});
        owners.push_back(owners_[s]);
      }
    }
    pieces_ = std::move(pieces);
    owners_ = std::move(owners);
  }

  /// Returns false if nothing crosses.
  bool bend(int round) {
    const point_buffer joined =
        crossings_.empty() ? point_buffer{}
                           : concatenate(*cores_, std::array{given_, any_host_points{crossings_}});
    const any_host_points points = crossings_.empty() ? given_ : joined.view();
    const std::vector<traced_piece> traced = trace_pieces(*cores_, points, pieces_, labels_);
    refine([&](std::size_t s) -> const row_path& { return traced[s].rows; });
    std::vector<std::pair<piece, piece>> crossed;
    for (const traced_piece& own : traced) {
      crossed.insert(crossed.end(), own.crossed.begin(), own.crossed.end());
    }
    if (crossed.empty()) {
      return false;
    }
    std::ranges::sort(crossed);
    crossed.erase(std::ranges::unique(crossed).begin(), crossed.end());
    std::vector<double> nearest = nearest_doubles(*cores_, points);
    const std::map<piece, bent_piece> bent =
        bends_for(crossed, {site_reader::of(splitting, points, points.frame), nearest, round});
    for (std::size_t k = (nearest.size() / 2) - given_.size; k < crossings_.size(); ++k) {
      nearest.insert(nearest.end(), {crossings_[k].x, crossings_[k].y});
    }
    refine([&](std::size_t s) {
      const auto found = bent.find(ordered(pieces_[s]));
      return found == bent.end() ? row_path{pieces_[s][0], pieces_[s][1]}
                                 : bent_path(pieces_[s], found->second.rows, nearest, round);
    });
    return true;
  }

  struct bent_piece {
    piece source{-1, -1};
    row_path rows{};
  };

  std::map<piece, bent_piece> bends_for(std::span<const std::pair<piece, piece>> crossed,
                                        const crossing_rounder& rounder) {
    std::map<piece, bent_piece> bent;
    for (const auto& [one, other] : crossed) {
      bent.try_emplace(one);
      bent.try_emplace(other);
    }
    for (std::size_t s = pieces_.size(); s-- > 0;) {
      if (const auto found = bent.find(ordered(pieces_[s])); found != bent.end()) {
        found->second.source = segments_[owners_[s]];
      }
    }
    std::vector<meeting> meetings(crossed.size());
    const auto meet = [&](std::size_t k) {
      const auto [one, other] = crossed[k];
      meetings[k] = rounder({one, other}, {bent.at(one).source, bent.at(other).source});
    };
    host_of(*cores_).for_each(crossed.size(), meet, 1024);
    for (std::size_t k = 0; k < crossed.size(); ++k) {
      const std::int32_t row =
          meetings[k].row >= 0 ? meetings[k].row : add_point(meetings[k].at, crossed[k].first[0]);
      for (const piece own : {crossed[k].first, crossed[k].second}) {
        if (row != own[0] && row != own[1]) {
          bent.at(own).rows.push_back(row);
        }
      }
    }
    return bent;
  }

  /// In the group of the row `beside`.
  std::int32_t add_point(point2<double> at, std::int32_t beside) {
    require_int32_count(splitting, "points", given_.size + crossings_.size() + 1);
    crossings_.push_back(at);
    if (!labels_.empty()) {
      labels_.push_back(labels_[beside]);
    }
    return static_cast<std::int32_t>(given_.size + crossings_.size() - 1);
  }

  /// Through the rows in their order along it, which is the same from both ends.
  static row_path bent_path(piece ends, row_path rows, std::span<const double> nearest, int round) {
    rows.resize(round > crossing_rounder::patient_rounds ? std::min<std::size_t>(rows.size(), 1)
                                                         : rows.size());
    const auto step = [&, from = std::size_t{2} * ordered(ends)[0]](std::size_t row) {
      return point2{static_cast<long double>(nearest[2 * row]) - nearest[from],
                    static_cast<long double>(nearest[(2 * row) + 1]) - nearest[from + 1]};
    };
    const point2<long double> way = step(ordered(ends)[1]);
    std::ranges::sort(rows, {},
                      [&](std::int32_t row) { return std::pair{dot(step(row), way), row}; });
    if (ends[0] > ends[1]) {
      std::ranges::reverse(rows);
    }
    rows.insert(rows.begin(), ends[0]);
    rows.push_back(ends[1]);
    return rows;
  }

  /// With only the crossings that are on some path, in the order in which the paths come to them.
  [[nodiscard]] segment_paths paths() const {
    segment_paths found;
    std::vector<std::int32_t> names(crossings_.size(), -1);
    const auto add = [&](std::int32_t row) {
      if (const std::size_t k = row - given_.size; std::cmp_greater_equal(row, given_.size)) {
        if (names[k] < 0) {
          names[k] = static_cast<std::int32_t>(given_.size + found.crossings.size());
          found.crossings.push_back(crossings_[k]);
        }
        row = names[k];
      }
      found.indices.push_back(row);
    };
    for (std::size_t s = 0; s < pieces_.size(); ++s) {
      if (s == 0 || owners_[s] != owners_[s - 1]) {
        found.offsets.push_back(found.indices.size());
        add(pieces_[s][0]);
      }
      if (pieces_[s][0] != pieces_[s][1]) {
        add(pieces_[s][1]);
      }
    }
    found.offsets.push_back(found.indices.size());
    return found;
  }

  cpu* cores_;
  any_host_points given_;
  std::vector<std::int64_t> labels_;
  std::vector<piece> segments_;
  std::vector<piece> pieces_;        ///< Segment by segment, each from its start to its end.
  std::vector<std::size_t> owners_;  ///< Each piece's segment.
  std::vector<point2<double>> crossings_;
};

}  // namespace
}  // namespace detail

segment_paths split_crossings(any_executor executor, any_host_points points,
                              any_host_segments segments) {
  using namespace detail;
  return host_call(splitting, [&] {
    require_segments(host_of(executor), splitting, segments, points.size);
    std::vector<piece> ends(segments.size / 2);
    for (std::size_t k = 0; k < segments.size; ++k) {
      ends[k / 2].at(k % 2) = static_cast<std::int32_t>(segments[k]);
    }
    return path_splitter{executor.host(), points, std::move(ends)}.split();
  });
}

segment_paths split_crossings(any_executor executor, any_host_points points,
                              any_host_integers rings, any_host_integers polygons) {
  using namespace detail;
  return host_call(splitting, [&] {
    call<cpu_backend> on{host_of(executor), host_of(executor), splitting};
    const auto ring_list = find_groups(on, {grouping::by::offsets, rings}, points.size);
    const segment_list loops = ring_list.segments;
    const auto polygon_list = find_groups(on, {grouping::by::offsets, polygons}, loops.count);
    std::vector<piece> edges;
    std::vector<std::int64_t> labels;
    for (std::size_t r = 0; r < loops.count; ++r) {
      labels.resize(loops.begin(r + 1), static_cast<std::int64_t>(polygon_list.segments.find(r)));
      for (std::size_t i = loops.begin(r); i < labels.size(); ++i) {
        edges.push_back(
            {static_cast<std::int32_t>(i),
             static_cast<std::int32_t>(i + 1 < labels.size() ? i + 1 : loops.begin(r))});
      }
    }
    const segment_paths paths =
        path_splitter{executor.host(), points, std::move(edges), std::move(labels)}.split();
    segment_paths found{paths.crossings, {0}, {}};
    for (std::size_t r = 0; r < loops.count; ++r) {
      for (std::size_t s = loops.begin(r); s < loops.begin(r + 1); ++s) {
        found.indices.insert(found.indices.end(), &paths.indices[paths.offsets[s]],
                             &paths.indices[paths.offsets[s + 1] - 1]);
      }
      found.offsets.push_back(found.indices.size());
    }
    return found;
  });
}

}  // namespace taut
