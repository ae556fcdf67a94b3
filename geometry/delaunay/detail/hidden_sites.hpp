// What weights add to a triangulation's growth: points that are no vertices, or cease to be.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/select.hpp>
#include <taut/geometry/delaunay.hpp>
#include <taut/geometry/delaunay/detail/insertion_pass.hpp>
#include <taut/geometry/points/detail/ordered_keys.hpp>

namespace taut::detail {

/// Whether a vertex that a pass has put off would replace the simplex that holds it.
struct is_visible {
  insertion_pass<3> pass;

  TAUT_INLINE bool operator()(std::size_t k) const {
    const growing_mesh<3>& all = pass.all;
    const inserter<3, lone_thread, false> walker{all.mesh, all.tests, {}, {}, all.starts, 0};
    const mesh_index q = pass.put_off[k];
    std::uint32_t t = all.start_for(q, pass.height);
    walker.walk(t, q, {}, nowhere, rigour::exact);
    return vertex_tests<3>::conflicts_exactly(all.tests, all.mesh.corners(t), q);
  }
};

/// A team cannot tell a hidden point from one whose simplex others have just replaced, and puts
/// both off. This takes the hidden ones from that list, while the mesh is at rest.
template <backend Backend>
void drop_hidden(Backend& backend, const insertion_pass<3>& pass, pass_tally& left) {
  const auto places = select_indices(backend, left.put_off, is_visible{pass});
  const auto kept = gather_rows<mesh_index>(backend, pass.put_off, places.data(), places.size());
  transform(backend, kept.size(), pass.put_off, element_at<mesh_index>{kept.data()});
  const auto hidden = static_cast<std::uint32_t>(left.put_off - kept.size());
  left.put_off -= hidden;
  left.contended -= detail::min(left.contended, hidden);
}

/// Each vertex becomes the first of its heaviest repeats, and the lighter ones are hidden.
template <backend Backend>
void choose_heaviest(Backend& backend, const double* weights, std::size_t count,
                     const scratch<mesh_index>& vertices, std::int32_t* vertex_of) {
  const auto key_array = allocate_zeroed<std::uint64_t>(backend, count);
  const auto row_array = allocate_zeroed<first_index>(backend, count);
  std::uint64_t* const heaviest = key_array.data();
  first_index* const chosen = row_array.data();
  backend.for_each(count, [=] TAUT_LAMBDA(std::size_t i) {
    contested_max(heaviest[vertex_of[i]], key_of_double(weights[i]));
  });
  backend.for_each(count, [=] TAUT_LAMBDA(std::size_t i) {
    if (key_of_double(weights[i]) == heaviest[vertex_of[i]]) {
      chosen[vertex_of[i]].report(i);
    } else {
      vertex_of[i] = -1;
    }
  });
  transform(backend, count, vertex_of, [=] TAUT_LAMBDA(std::size_t i) {
    return vertex_of[i] < 0 ? -1 : static_cast<std::int32_t>(chosen[vertex_of[i]].index());
  });
  mesh_index* const rows = vertices.data();
  transform(backend, vertices.size(), rows, [=] TAUT_LAMBDA(std::size_t v) {
    return static_cast<mesh_index>(chosen[rows[v]].index());
  });
}

/// Hides the points whose vertices are in no simplex.
template <backend Backend>
void report_hidden(Backend& backend, basic_triangulation<Backend::space>& found) {
  const auto flags = allocate_zeroed<std::uint8_t>(backend, found.vertex_of.size());
  std::uint8_t* const is_corner = flags.data();
  const std::int32_t* const corners = found.simplices.values.data();
  std::int32_t* const vertex_of = found.vertex_of.data();
  backend.for_each(found.simplices.values.size(),
                   [=] TAUT_LAMBDA(std::size_t k) { atomic_store(is_corner[corners[k]], 1); });
  transform(backend, flags.size(), vertex_of, [=] TAUT_LAMBDA(std::size_t i) {
    return vertex_of[i] >= 0 && is_corner[vertex_of[i]] != 0 ? vertex_of[i] : -1;
  });
}

}  // namespace taut::detail
