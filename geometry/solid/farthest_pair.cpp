#include <taut/geometry/solid/detail/farthest_pair.hpp>

#include <algorithm>
#include <mutex>
#include <numeric>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/hash.hpp>

namespace taut::detail {
namespace {

/// Boxes round halves of halves of the vertices. Node k has the children 2 k and 2 k + 1.
class distance_tree {
 public:
  distance_tree(const placed_vertices& vertices, vector3 centre)
      : vertices_{&vertices},
        centre_{centre},
        order_(vertices.end - vertices.begin),
        nodes_(4 * divide_up(order_.size(), leaf)) {
    std::iota(order_.begin(), order_.end(), vertices.begin);
    build(1, 0, order_.size());
  }

  /// Offers every pair with the vertex at this place that may be the best.
  void search(exact_evaluator& by, std::size_t place, farthest_pair& best) const {
    visit(by, order_[place], 1, 0, order_.size(), best);
  }

 private:
  static constexpr std::size_t leaf = 16;

  struct node : box3 {
    double square;  ///< Of the furthest from the centre.
  };

  [[nodiscard]] vector3 at(std::size_t v) const { return (*vertices_)[v] - centre_; }

  // NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm.
  void build(std::size_t k, std::size_t begin, std::size_t end) {
    node own{{at(order_[begin]), at(order_[begin])}, 0};
    for (std::size_t i = begin; i < end; ++i) {
      const vector3 p = at(order_[i]);
      own = {own.with({p, p}), std::max(own.square, dot(p, p))};
    }
    nodes_[k] = own;
    if (end - begin > leaf) {
      const vector3 sides = own.high - own.low;
      int axis = 0;
      while (component(sides, axis) != largest_component(sides)) {
        ++axis;
      }
      const std::size_t middle = (begin + end) / 2;
      std::ranges::nth_element(order_.data() + begin, order_.data() + middle, order_.data() + end,
                               {}, [&](std::size_t v) { return component((*vertices_)[v], axis); });
      build(2 * k, begin, middle);
      build((2 * k) + 1, middle, end);
    }
  }

  /// |p - q|^2 is 2 |p|^2 + 2 |q|^2 - |p + q|^2, which bounds it far better on a round hull than
  /// the box's furthest corner does.
  [[nodiscard]] static double bound(vector3 p, const node& own) {
    double corner = 0;
    double mirrored = 2 * (dot(p, p) + own.square);
    for (int axis = 0; axis < 3; ++axis) {
      const double low = component(own.low, axis);
      const double high = component(own.high, axis);
      const double x = component(p, axis);
      const double far = std::max(x - low, high - x);
      const double near = x + std::clamp(-x, low, high);
      corner += far * far;
      mirrored -= near * near;
    }
    return std::min(corner, mirrored);
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  void visit(exact_evaluator& by, std::size_t v, std::size_t k, std::size_t begin, std::size_t end,
             farthest_pair& best) const {
    if (bound(at(v), nodes_[k]) < best.square - (4 * farthest_pair::doubt)) {
      return;
    }
    if (end - begin > leaf) {
      visit(by, v, 2 * k, begin, (begin + end) / 2, best);
      visit(by, v, (2 * k) + 1, (begin + end) / 2, end, best);
      return;
    }
    for (std::size_t i = begin; i < end; ++i) {
      if (v < order_[i]) {
        best.offer(by, *vertices_, v, order_[i]);
      }
    }
  }

  const placed_vertices* vertices_;
  vector3 centre_;
  std::vector<std::size_t> order_;
  std::vector<node> nodes_;
};

}  // namespace

farthest_pair search_pairs(cpu_backend& host, const placed_vertices& vertices, vector3 centre) {
  const distance_tree tree{vertices, centre};
  const std::size_t count = vertices.end - vertices.begin;
  exact_evaluator by;
  farthest_pair best{vertices.begin, vertices.begin};
  // A few from all over give a bound; in their own order they might each beat the one before.
  for (std::size_t k = 0; k < 64; ++k) {
    tree.search(by, hash(k) % count, best);
  }
  std::mutex guard;
  const auto search_some = [&, start = best](std::size_t begin, std::size_t end) {
    exact_evaluator own_by;
    farthest_pair own = start;
    for (std::size_t place = begin; place < end; ++place) {
      tree.search(own_by, place, own);
    }
    const std::scoped_lock lock{guard};
    best.offer(own_by, vertices, own.first, own.second);
  };
  host.for_each_range(count, search_some, 64);
  return best;
}

}  // namespace taut::detail
