#include <taut/geometry/hull/detail/rings.hpp>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/executor_access.hpp>

namespace taut::detail {

template <memory_space Space>
kept_hulls kept_hulls::of(executor_for<Space> executor, const char* name,
                          const any_points<Space>& points, const hull_list& hulls) {
  kept_hulls kept;
  kept.shape_ = hulls;
  const std::span indices{hulls.indices, hulls.indices == nullptr ? 0 : hulls.vertices};
  kept.indices_ = fetch_array<Space>(executor, indices);
  kept.offsets_ =
      fetch_array<Space>(executor, hulls.offsets.value_or(std::span<const std::uint64_t>{}));
  kept.parts_ = fetch_array<Space>(executor, hulls.parts.value_or(std::span<const hull3_part>{}));
  if constexpr (Space == memory_space::host) {
    check_hulls(host_of(executor), name, points, hulls);
  }
  kept.vertices =
      hulls.gathered
          ? fetch<Space>(executor, points)
          : fetch<Space>(executor, points,
                         any_integers<Space>{integer_array::of(indices.data(), indices.size())});
  check_hulls(host_of(executor), name, kept.vertices.view(), kept.list());
  return kept;
}

template kept_hulls kept_hulls::of<memory_space::host>(any_executor, const char*,
                                                       const any_host_points&, const hull_list&);
template kept_hulls kept_hulls::of<memory_space::device>(gpu&, const char*,
                                                         const any_device_points&,
                                                         const hull_list&);

hull_list kept_hulls::list() const {
  hull_list own{shape_.dimension,
                shape_.vertices,
                indices_.empty() ? nullptr : indices_.data(),
                {},
                {},
                true};
  if (shape_.offsets) {
    own.offsets = offsets_;
  }
  if (shape_.parts) {
    own.parts = parts_;
  }
  return own;
}

hull_list kept_hulls::uploaded(uploader& up) const {
  hull_list there = list();
  there.indices = up(std::span{indices_}).data();
  if (there.offsets) {
    there.offsets = up(*there.offsets);
  }
  if (there.parts) {
    there.parts = up(*there.parts);
  }
  return there;
}

}  // namespace taut::detail
