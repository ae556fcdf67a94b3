#include <taut/geometry/hull3/detail/serial_growth.hpp>

namespace taut::detail {

serial_growth::serial_growth(cpu_backend& backend, growing_hulls& growing)
    : backend_{&backend},
      pool_{&growing.pool},
      first_(growing.pool.simplices.size(), nowhere),
      next_(growing.conflicts.size()) {
  for (std::size_t k = 0; k < next_.size(); ++k) {
    enlist(growing.conflicts.data()[k].point, growing.conflicts.data()[k].triangle);
  }
  growing.conflicts = {};
}

void serial_growth::enlist(mesh_index point, std::uint32_t triangle) {
  if (triangle != nowhere) {
    next_[point] = std::exchange(first_[triangle], point);
  }
}

void serial_growth::insert(std::uint32_t t, bool at_random) {
  const mesh_index apex = bidder(pool_->view.bids[t]);
  const claim mine = make_claim(++inserted_, t);
  pool_->view.claim_cavity(mine, apex);
  const std::uint32_t size = pool_->view.horizon(mine);
  const std::uint32_t cone = extend(*backend_, *pool_, size);
  first_.resize(pool_->simplices.size(), nowhere);

  const hull_mesh hulls = pool_->view;
  retired_.clear();
  hulls.build_cone<false>(mine, apex, cone, size,
                          [&](std::uint32_t old) { retired_.push_back(old); });
  for (std::uint32_t k = 0; k < size; ++k) {
    hulls.link(cone + k);
  }
  for (const std::uint32_t old : retired_) {
    hulls.bids[old] = 0;
    for (mesh_index point = first_[old]; point != nowhere; ++moves_) {
      const mesh_index following = next_[point];
      enlist(point, hulls.find_conflict(point, cone, at_random));
      point = following;
    }
  }
}

void serial_growth::finish(const hull3_tuning& tuning) {
  const std::size_t points = next_.size();
  const std::size_t usual_moves = 3 * points * bit_width(points);
  const std::size_t usual_triangles = 6 * points;
  // Points move only to new triangles, so one pass meets them all.
  for (std::uint32_t t = 0; t < pool_->used; ++t) {
    if (pool_->view.bids[t] != 0) {
      insert(t, moves_ >= tuning.patience * usual_moves ||
                    pool_->used > tuning.patience * usual_triangles);
    }
  }
}

}  // namespace taut::detail
