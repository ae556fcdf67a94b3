// A convex polygon as a ring of planes, which starts as large as the box and is cut by one plane
// after another. Its edges always have a positive length, and its corners always turn.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include <taut/geometry/mesh/detail/evaluator.hpp>
#include <taut/geometry/voronoi/detail/hinges.hpp>

namespace taut::detail {

/// An edge, and the corner at its end.
struct ring_node {
  plane_name plane;
  std::uint32_t next;
  std::uint32_t previous;
};

/// How a face is seen along the axis that it faces most: counter-clockwise from u to v.
struct face_view {
  int u = 0;
  int v = 1;
  double stretch = 1;  ///< From its shadow's area to its own.

  template <class Evaluator>
  TAUT_INLINE static face_view of(Evaluator& /*by*/, const dual_planes<2>& /*planes*/,
                                  polygon_name /*name*/) {
    return {};
  }

  template <class Evaluator>
  TAUT_INLINE static face_view of(Evaluator& by, const dual_planes<3>& planes, polygon_name name) {
    ball normal[3];
    planes.read_normal(name.site, name.face, normal);
    if (inner_product(normal, normal).is_within(0x1p-46)) [[likely]] {
      return along(normal[0].value(), normal[1].value(), normal[2].value());
    }
    if constexpr (Evaluator::is_exact) {
      scaled_float parts[3];
      for (int axis = 0; axis < 3; ++axis) {
        parts[axis] = by.rounded(planes.sites.offset<exact_float>(name.face, name.site, axis));
      }
      const int top =
          detail::max(parts[0].exponent, detail::max(parts[1].exponent, parts[2].exponent));
      return along(parts[0].at_scale(top).high, parts[1].at_scale(top).high,
                   parts[2].at_scale(top).high);
    }
    by.is_open = true;
    return {};
  }

 private:
  TAUT_INLINE static face_view along(double x, double y, double z) {
    double most = std::fabs(y) > std::fabs(x) ? y : x;
    int axis = std::fabs(y) > std::fabs(x) ? 1 : 0;
    axis = std::fabs(z) > std::fabs(most) ? 2 : axis;
    most = axis == 2 ? z : most;
    return {(axis + (most > 0 ? 1 : 2)) % 3, (axis + (most > 0 ? 2 : 1)) % 3,
            std::sqrt((x * x) + (y * y) + (z * z)) / std::fabs(most)};
  }
};

/// It needs a node for each side of the box, and one for each other plane. Planes that come in
/// counter-clockwise order take constant time each.
template <int D>
class clipped_ring {
 public:
  TAUT_INLINE clipped_ring(evaluator<true>& by, const dual_planes<D>& planes, polygon_name name,
                           ring_node* nodes)
      : by_{&by}, planes_{&planes}, name_{name}, nodes_{nodes} {
    const face_view view = face_view::of(by, planes, name);
    for (std::uint32_t k = 0; k < 4; ++k) {
      nodes[k] = {side_plane(k % 2 == 0 ? view.v : view.u, k == 1 || k == 2), (k + 1) % 4,
                  (k + 3) % 4};
    }
    for (int side = 0; D == 3 && name.face >= 0 && side < 2; ++side) {
      cut(side_plane(3 - view.u - view.v, side == 1));
    }
  }

  /// Its edges, which are none once it has no area.
  [[nodiscard]] TAUT_INLINE std::uint32_t size() const { return size_; }
  [[nodiscard]] TAUT_INLINE std::uint32_t head() const { return at_; }

  TAUT_OUT_OF_LINE void cut(plane_name plane) {
    if (size_ == 0) {
      return;
    }
    const bool is_level = climb(plane);
    if (const sign side = excess(at_, plane); side != sign::positive) {
      size_ =
          is_level && side == sign::zero ? 0 : size_;  // A face on the box's side is that side's.
      return;
    }
    std::uint32_t first = at_;
    std::uint32_t last = at_;
    std::uint32_t corners = 1;
    for (; corners < size_ && excess(nodes_[first].previous, plane) != sign::negative; ++corners) {
      first = nodes_[first].previous;
    }
    for (; corners < size_ && excess(nodes_[last].next, plane) != sign::negative; ++corners) {
      last = nodes_[last].next;
    }
    size_ = corners == size_ ? 0 : size_ - corners + 2;
    at_ = used_++;
    nodes_[at_] = {plane, nodes_[last].next, first};
    nodes_[nodes_[at_].next].previous = nodes_[first].next = at_;
  }

 private:
  [[nodiscard]] TAUT_OUT_OF_LINE sign turn(std::uint32_t edge, plane_name plane) const {
    return by_->sign_of([&]<class Num>(const Num& /*kind*/) {
      return planes_->template turn<Num>(name_.site, name_.with<D>(nodes_[edge].plane, plane));
    });
  }

  [[nodiscard]] TAUT_OUT_OF_LINE sign excess(std::uint32_t corner, plane_name plane) const {
    const plane_set<D> names =
        name_.with<D>(nodes_[corner].plane, nodes_[nodes_[corner].next].plane);
    return by_->sign_of([&]<class Num>(const Num& /*kind*/) {
      return planes_->excess(name_.site, planes_->template meet<Num>(name_.site, names), plane);
    });
  }

  /// Moves to the corner that is furthest beyond the plane, and returns whether all are as far.
  TAUT_INLINE bool climb(plane_name plane) {
    sign ahead = turn(nodes_[at_].next, plane);
    const bool goes_on = ahead == sign::positive;
    for (std::uint32_t left = size_; ahead == sign::positive && left > 0; --left) {
      at_ = nodes_[at_].next;
      ahead = turn(nodes_[at_].next, plane);
    }
    sign behind = goes_on ? sign::positive : turn(at_, plane);
    const bool is_level = ahead == sign::zero && behind == sign::zero;
    for (std::uint32_t left = size_; behind == sign::negative && left > 0; --left) {
      at_ = nodes_[at_].previous;
      behind = turn(at_, plane);
    }
    return is_level;
  }

  evaluator<true>* by_;
  const dual_planes<D>* planes_;
  polygon_name name_;
  ring_node* nodes_;
  std::uint32_t at_ = 0;
  std::uint32_t size_ = 4;
  std::uint32_t used_ = 4;
};

struct ring_head {
  std::uint32_t node;
  std::uint32_t size;
};

/// Some polygons that were cut to the box.
struct clipped_rings {
  scratch<ring_node> nodes;
  scratch<std::uint64_t> rooms;  ///< Each one's first node.
  scratch<ring_head> heads;
};

/// A Source has name(k), and for_each_plane(k, use).
template <int D, class Source>
struct clipping_step {
  dual_planes<D> planes;
  Source source;
  ring_node* nodes;
  const std::uint64_t* rooms;
  ring_head* heads;

  TAUT_INLINE void operator()(evaluator<true>& by, std::size_t k) const {
    clipped_ring<D> ring{by, planes, source.name(k), nodes + rooms[k]};
    source.for_each_plane(k, [&](plane_name plane) { ring.cut(plane); });
    heads[k] = {ring.head(), ring.size()};
  }
};

template <class Source>
struct ring_room {
  Source source;
  std::size_t count;

  TAUT_INLINE std::uint64_t operator()(std::size_t k) const {
    std::uint64_t nodes = 6;
    if (k < count) {
      source.for_each_plane(k, [&](plane_name /*plane*/) { ++nodes; });
    }
    return nodes;
  }
};

template <int D, backend Backend, class Source>
clipped_rings clip_rings(Backend& backend, const dual_planes<D>& planes, Source source,
                         std::size_t count) {
  clipped_rings found;
  found.rooms = tabulate<std::uint64_t>(backend, count + 1, ring_room<Source>{source, count}, 8);
  backend.exclusive_scan(found.rooms.data(), count + 1);
  found.nodes = allocate<ring_node>(backend, backend.read(found.rooms.data() + count));
  found.heads = allocate<ring_head>(backend, count);
  for_each_exactly(backend, nullptr, count,
                   clipping_step<D, Source>{planes, source, found.nodes.data(), found.rooms.data(),
                                            found.heads.data()});
  return found;
}

}  // namespace taut::detail
