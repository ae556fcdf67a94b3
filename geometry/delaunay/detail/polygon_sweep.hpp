// The triangles of a small polygon whose rings neither touch nor cross, by one thread's sweep
// (Hertel and Mehlhorn), with Lawson's flips after each ear.
//
// Between each two edges that the sweep is inside of, a chain parts what is triangulated from what
// is not. The first two edges to cross are neighbours until the next vertex of either, or the next
// one between them. That vertex is on the wrong side of one, so no other test is needed.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/geometry/delaunay/detail/wall_mesh.hpp>

namespace taut::detail {

class polygon_sweep {
 public:
  /// Each of a polygon's vertices takes at most three chain nodes, and as many triangles.
  TAUT_INLINE static constexpr std::size_t quads_for(std::size_t vertices) {
    return (19 * vertices) + 4;
  }

  TAUT_INLINE polygon_sweep(quad* memory, std::uint32_t room, point_format format,
                            axis_scales scales)
      : vertices_{reinterpret_cast<vertex_words<2>*>(memory)},
        corners_{reinterpret_cast<ring_corner*>(memory + room)},
        edges_{reinterpret_cast<swept_edge*>(memory + (std::size_t{2} * room))},
        nodes_{reinterpret_cast<chain_node*>(memory + (std::size_t{3} * room))},
        buckets_{reinterpret_cast<std::uint32_t*>(memory + (std::size_t{6} * room) + 1)},
        walls_{{memory + (std::size_t{7} * room) + 2, nullptr, 0},
               {vertices_, format, scales},
               {nullptr, 0}},
        first_triangle_{(3 * room) + 1},
        next_triangle_{first_triangle_} {
    walls_.mesh.corners(0) = no_corners();
  }

  /// Of the points that read(row) gives. One that repeats the last or the first is left out, and
  /// its entry in `vertex_of` says so. Returns false unless it has three others, all finite.
  template <class Read>
  TAUT_INLINE bool add_ring(std::uint32_t begin, std::uint32_t end, Read read,
                            std::int32_t* vertex_of) {
    const point_format& format = walls_.tests.format;
    const std::uint32_t first = size_;
    for (std::uint32_t row = begin; row < end; ++row) {
      vertices_[size_] = read(row);
      const mesh_point own = walls_.tests.point(size_);
      const auto repeats = [&](mesh_index v) {
        return size_ > first && format.coincide(own, walls_.tests.point(v));
      };
      if (!format.is_finite(own)) {
        return false;
      }
      const bool closes = row + 1 == end && repeats(first);
      const mesh_index same =
          closes
              ? first
              : (repeats(size_ - 1) ? size_ - 1 : size_);  // NOLINT(*-nested-conditional-operator)
      if (same == size_) {
        corners_[size_] = {row, size_ - 1, size_ + 1, 0};
        ++size_;
      }
      vertex_of[row] = static_cast<std::int32_t>(corners_[same].row);
    }
    if (size_ < first + 3) {
      return false;
    }
    corners_[first].before = size_ - 1;
    corners_[size_ - 1].after = first;
    return true;
  }

  /// Returns false if rings touch or cross.
  TAUT_INLINE bool triangulate() {
    bool holds = sort_vertices();
    for (std::uint32_t k = 0; holds && k < size_; ++k) {
      const mesh_index q = order()[k];
      const ring_corner own = corners_[q];
      const int earlier =
          (corners_[own.before].rank < k ? 1 : 0) + (corners_[own.after].rank < k ? 1 : 0);
      holds = earlier == 0
                  ? open_edges(q, own.before, own.after)
                  : pass(q, earlier, corners_[own.before].rank < k ? own.after : own.before);
    }
    return holds;
  }

  [[nodiscard]] TAUT_INLINE std::uint32_t triangles() const {
    return next_triangle_ - first_triangle_;
  }

  /// The neighbours count from the polygon's first triangle.
  TAUT_INLINE void write(std::int32_t* simplices, std::int32_t* neighbours) const {
    for (std::uint32_t k = 0; k < 3 * triangles(); ++k) {
      const half_facet e = (4 * (first_triangle_ + (k / 3))) + (k % 3);
      simplices[k] = static_cast<std::int32_t>(corners_[walls_.apex(e)].row);
      neighbours[k] =
          detail::max(static_cast<std::int32_t>((walls_.mesh.twin(e) / 4) - first_triangle_), -1);
    }
  }

 private:
  struct ring_corner {
    std::uint32_t row;
    mesh_index before;
    mesh_index after;
    std::uint32_t rank;
  };

  /// One that has the inside above it also has the last node of the chain there.
  struct swept_edge {
    mesh_index from;
    mesh_index to;
    std::uint32_t last;
  };

  /// Node n also has slot n, whose first facet is the twin of the edge up from it. Flips keep that
  /// current. Node 0 is none, and its facet is the twin of every wall.
  struct chain_node {
    mesh_index vertex;
    std::uint32_t down;
    std::uint32_t up;
  };

  TAUT_INLINE static quad no_corners() { return {{nowhere, nowhere, nowhere, nowhere}}; }

  [[nodiscard]] TAUT_INLINE std::uint32_t* order() const { return buckets_ + size_ + 1; }

  /// Into as many buckets by x, and then by insertion. Returns false if two are equal.
  TAUT_INLINE bool sort_vertices() {
    const vertex_tests<2>& tests = walls_.tests;
    const auto x_of = [&](mesh_index v) {
      return tests.format.offset(tests.point(v), tests.point(0)).x;
    };
    double low = 0;
    double high = 0;
    for (mesh_index v = 0; v < size_; ++v) {
      low = detail::min(low, x_of(v));
      high = detail::max(high, x_of(v));
      buckets_[v + 1] = 0;
    }
    buckets_[0] = 0;
    const double scale = size_ / (high - low);
    for (mesh_index v = 0; v < size_; ++v) {
      const double place = (x_of(v) - low) * scale;
      corners_[v].rank = place < size_ ? static_cast<std::uint32_t>(place) : size_ - 1;
      ++buckets_[corners_[v].rank + 1];
    }
    for (std::uint32_t b = 1; b < size_; ++b) {
      buckets_[b] += buckets_[b - 1];
    }
    for (mesh_index v = 0; v < size_; ++v) {
      order()[buckets_[corners_[v].rank]++] = v;
    }
    for (std::uint32_t k = 0; k < size_; ++k) {
      const mesh_index v = order()[k];
      std::uint32_t place = k;
      for (; place > 0; --place) {
        const sign side = tests.format.compare(tests.point(order()[place - 1]), tests.point(v));
        if (side == sign::zero) {
          return false;
        }
        if (side == sign::negative) {
          break;
        }
        corners_[order()[place] = order()[place - 1]].rank = place;
      }
      corners_[order()[place] = v].rank = place;
    }
    return true;
  }

  [[nodiscard]] TAUT_INLINE sign side_of(std::uint32_t edge, mesh_index q) const {
    return walls_.orientation(edges_[edge].from, edges_[edge].to, q);
  }

  /// With a wall for its edge up, and for that from the node below.
  TAUT_INLINE std::uint32_t add_node(mesh_index vertex, std::uint32_t down, std::uint32_t up) {
    const std::uint32_t node = ++used_nodes_;
    nodes_[node] = {vertex, down, up};
    nodes_[up].down = nodes_[down].up = node;
    walls_.mesh.corners(node) = no_corners();
    walls_.mesh.twin(4 * node) = walls_.mesh.twin(4 * down) = 0;
    return node;
  }

  TAUT_INLINE void join(half_facet a, half_facet b) const {
    walls_.mesh.twin(a) = b;
    walls_.mesh.twin(b) = a;
  }

  /// While node q, at an end of its chain, sees the edge beyond its own.
  TAUT_INLINE void cut_ears(std::uint32_t q, bool upwards) {
    while (true) {
      const std::uint32_t middle = upwards ? nodes_[q].up : nodes_[q].down;
      const std::uint32_t far = upwards ? nodes_[middle].up : nodes_[middle].down;
      if (middle == 0 || far == 0) {
        return;
      }
      const std::uint32_t low = upwards ? q : far;
      const std::uint32_t high = upwards ? far : q;
      const quad corners{
          {nodes_[low].vertex, nodes_[high].vertex, nodes_[middle].vertex, unlocked}};
      if (walls_.orientation(corners.at[0], corners.at[1], corners.at[2]) != sign::positive) {
        return;
      }
      const std::uint32_t t = next_triangle_++;
      walls_.mesh.corners(t) = corners;
      walls_.mesh.twins(t).at[3] = 0;
      join(4 * t, walls_.mesh.twin(4 * middle));
      join((4 * t) + 1, walls_.mesh.twin(4 * low));
      join((4 * t) + 2, 4 * low);
      nodes_[low].up = high;
      nodes_[high].down = low;
      walls_.restore_delaunay((4 * t) + (upwards ? 0 : 1));
    }
  }

  /// q ends this edge, and so becomes that end of its chain. Returns its node.
  TAUT_INLINE std::uint32_t extend_chain(std::uint32_t edge, mesh_index q) {
    const bool is_lower = edge % 2 == 0;
    std::uint32_t& last = edges_[edge & ~1U].last;
    while (const std::uint32_t next = is_lower ? nodes_[last].down : nodes_[last].up) {
      last = next;
    }
    last = is_lower ? add_node(q, 0, last) : add_node(q, last, 0);
    cut_ears(last, is_lower);
    return last;
  }

  /// A vertex that ends one edge and starts that to `next`, or ends two.
  TAUT_INLINE bool pass(mesh_index q, int ended, mesh_index next) {
    std::uint32_t edge = 0;
    while (edges_[edge].to != q) {
      ++edge;
    }
    const std::uint32_t above = edge + ended;
    if ((edge > 0 && side_of(edge - 1, q) != sign::positive) || edges_[above - 1].to != q ||
        (above < open_ && side_of(above, q) != sign::negative)) {
      return false;
    }
    const std::uint32_t node = extend_chain(edge, q);
    if (ended == 1) {
      edges_[edge].from = q;
      edges_[edge].to = next;
      return true;
    }
    if (edge % 2 == 0) {  // The chain is down to the other edge.
      walls_.mesh.twin(walls_.mesh.twin(4 * node)) = 0;
    } else {  // Two chains become one.
      const std::uint32_t other = extend_chain(edge + 1, q);
      nodes_[nodes_[node].up = nodes_[other].up].down = node;
      join(4 * node, walls_.mesh.twin(4 * other));
    }
    for (open_ -= 2; edge < open_; ++edge) {
      edges_[edge] = edges_[edge + 2];
    }
    return true;
  }

  /// A vertex that starts two edges.
  TAUT_INLINE bool open_edges(mesh_index q, mesh_index one, mesh_index other) {
    const sign turn = walls_.orientation(q, one, other);
    bool touches = turn == sign::zero;
    const auto edge = static_cast<std::uint32_t>(first_that(0, open_, [&](std::size_t k) {
      const sign side = side_of(static_cast<std::uint32_t>(k), q);
      touches = touches || side == sign::zero;
      return side != sign::positive;
    }));
    for (std::uint32_t k = open_; k > edge; --k) {
      edges_[k + 1] = edges_[k - 1];
    }
    open_ += 2;
    edges_[edge] = {q, turn == sign::positive ? one : other, 0};
    edges_[edge + 1] = {q, turn == sign::positive ? other : one, 0};
    if (edge % 2 == 0) {
      edges_[edge].last = add_node(q, 0, 0);
    } else if (!touches) {
      split_chain(edge, q);
    }
    return !touches;
  }

  /// Along an edge from its last vertex to q, which both new chains have.
  TAUT_INLINE void split_chain(std::uint32_t edge, mesh_index q) {
    const std::uint32_t last = edges_[edge - 1].last;
    const std::uint32_t twin = add_node(nodes_[last].vertex, 0, nodes_[last].up);
    if (nodes_[twin].up != 0) {
      join(4 * twin, walls_.mesh.twin(4 * last));
    }
    const std::uint32_t lower = edges_[edge - 1].last = add_node(q, last, 0);
    const std::uint32_t upper = edges_[edge + 1].last = add_node(q, 0, twin);
    join(4 * last, 4 * upper);
    cut_ears(lower, false);
    cut_ears(upper, true);
  }

  vertex_words<2>* vertices_;
  ring_corner* corners_;
  swept_edge* edges_;  ///< Those that the sweep is at, from the lowest up.
  chain_node* nodes_;
  std::uint32_t* buckets_;
  wall_mesh walls_;
  std::uint32_t first_triangle_;
  std::uint32_t next_triangle_;
  std::uint32_t size_ = 0;
  std::uint32_t open_ = 0;
  std::uint32_t used_nodes_ = 0;
};

}  // namespace taut::detail
