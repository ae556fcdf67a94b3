// Alpha shapes, concave hulls and other unions of simplices, on any back end.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <taut/geometry/outline.hpp>
#include <taut/geometry/outline/detail/boundary.hpp>
#include <taut/geometry/outline/detail/chosen_simplices.hpp>

namespace taut::detail {

struct outline_call {
  template <memory_space Space>
  using result = basic_outline<Space>;

  enum class by : std::uint8_t { radius, ratio, labels };

  static const char* name_for(by kind) {
    return std::array{"alpha_shape", "concave_hull", "dissolve"}.at(static_cast<int>(kind));
  }

  mesh_input input;
  by kind;
  std::optional<double> value{};
  const char* name = name_for(kind);

  [[nodiscard]] outline_call uploaded(uploader& up) const {
    return {input.uploaded(up), kind, value};
  }
};

device_outline to_device(gpu& executor, const outline& found);

struct starts_part {
  const std::int64_t* keys;
  std::size_t count;

  TAUT_INLINE bool operator()(std::size_t i) const {
    return i == 0 || i == count || keys[i - 1] >> 32 != keys[i] >> 32;
  }
};

/// Each polygon's outer ring moves before its others, which keep their order.
template <backend Backend>
void write_polygons(call<Backend>& on, const site_reader& sites, boundary_list<2> edges,
                    scratch<half_facet>& facets, segment_list parts,
                    basic_outline<Backend::space>& found) {
  Backend& backend = on.backend;
  const auto ring_array = order_rings(backend, edges, facets);
  edges.facets = facets.data();
  const segment_list rings{ring_array.data(), ring_array.size() - 1, edges.count};
  const auto sign_array = allocate<double>(backend, rings.count);
  const auto outer_array = allocate_zeroed<std::uint64_t>(backend, parts.count);
  double* const signs = sign_array.data();
  std::uint64_t* const outer = outer_array.data();
  measure_stretches<2>(backend, {sites, edges, rings, nullptr, signs, true});
  std::uint64_t* const first_rings = found.offsets.data();
  transform(backend, parts.count + 1, first_rings, [=] TAUT_LAMBDA(std::size_t p) {
    return p == parts.count ? rings.count : rings.find(parts.begin(p));
  });
  backend.for_each(rings.count, [=] TAUT_LAMBDA(std::size_t r) {
    const std::size_t p = parts.find(rings.begin(r));
    if (signs[r] > 0 || r == first_rings[p]) {
      atomic_max(outer[p], r);
    }
  });
  found.ring_offsets = on.template make<std::uint64_t>(rings.count + 1);
  found.indices = on.template make<std::int32_t>(edges.count);
  std::uint64_t* const offsets = found.ring_offsets.data();
  std::int32_t* const indices = found.indices.data();
  backend.for_each(
      edges.count + 1,
      [=] TAUT_LAMBDA(std::size_t i) {
        if (i == edges.count) {
          offsets[rings.count] = i;
          return;
        }
        const std::size_t p = parts.find(i);
        const std::size_t r = rings.find(i);
        std::uint64_t place = i + (r < outer[p] ? rings.size(outer[p]) : 0);
        place -= r == outer[p] ? rings.begin(r) - parts.begin(p) : 0;
        indices[place] = edges.corner(edges.facets[i], 0);
        if (i == rings.begin(r)) {
          offsets[r == outer[p] ? first_rings[p] : r + (r < outer[p] ? 1 : 0)] = place;
        }
      },
      8);
}

template <backend Backend>
void write_surfaces(call<Backend>& on, boundary_list<3> faces, segment_list parts,
                    basic_outline<Backend::space>& found) {
  transform(on.backend, parts.count + 1, found.offsets.data(),
            [=] TAUT_LAMBDA(std::size_t p) { return parts.begin(p); });
  found.ring_offsets = on.template make<std::uint64_t>(faces.count + 1);
  found.indices = on.template make<std::int32_t>(3 * faces.count);
  transform(on.backend, faces.count + 1, found.ring_offsets.data(),
            [] TAUT_LAMBDA(std::size_t r) { return 3 * r; });
  transform(on.backend, 3 * faces.count, found.indices.data(), [=] TAUT_LAMBDA(std::size_t i) {
    return faces.corner(faces.facets[i / 3], static_cast<int>(i % 3));
  });
}

/// Turns the simplices' roots into their parts' numbers. A closed surface has no boundary, and so
/// is no part.
template <int D, backend Backend>
void name_parts(Backend& backend, boundary_list<D> boundary, segment_list parts,
                const std::int32_t* labels, basic_outline<Backend::space>& found) {
  const auto name_array = allocate_zeroed<std::int32_t>(backend, boundary.rows.count);
  std::int32_t* const names = name_array.data();
  std::int32_t* const part_of = found.part_of.data();
  transform(backend, parts.count, found.labels.data(), [=] TAUT_LAMBDA(std::size_t p) {
    const std::int64_t root = boundary.keys[parts.begin(p)] >> 32;
    names[root] = static_cast<std::int32_t>(p + 1);
    return labels[root];
  });
  transform(backend, boundary.rows.count, part_of,
            [=] TAUT_LAMBDA(std::size_t t) { return part_of[t] < 0 ? -1 : names[part_of[t]] - 1; });
}

template <int D, backend Backend>
void trace_parts(call<Backend>& on, const mesh_input& input, const std::int32_t* labels,
                 basic_outline<Backend::space>& found) {
  Backend& backend = on.backend;
  find_roots(backend, input.rows, labels, found.part_of.data());
  boundary_list<D> boundary{input.rows, found.part_of.data()};
  const selection chosen = select(backend, (D + 1) * input.rows.count, boundary);
  const auto keys = allocate<std::int64_t>(backend, chosen.size);
  auto facets = allocate<half_facet>(backend, chosen.size);
  boundary = {input.rows, boundary.roots, keys.data(), facets.data(), chosen.size};
  for_each_member(backend, chosen, [=] TAUT_LAMBDA(std::size_t i, std::uint64_t place) {
    boundary.facets[place] = static_cast<half_facet>((4 * (i / (D + 1))) + (i % (D + 1)));
    boundary.keys[place] = boundary.key(boundary.facets[place]);
  });
  sort_by_key(backend, keys.data(), facets.data(), chosen.size);
  const auto starts =
      select_indices(backend, chosen.size + 1, starts_part{keys.data(), chosen.size});
  const segment_list parts{starts.data(), starts.size() - 1, chosen.size};

  found.offsets = on.template make<std::uint64_t>(parts.count + 1);
  found.sizes = on.template make<double>(parts.count);
  found.labels = on.template make<std::int32_t>(parts.count);
  measure_stretches<D>(backend, {input.sites, boundary, parts, nullptr, found.sizes.data()});
  if constexpr (D == 2) {
    write_polygons(on, input.sites, boundary, facets, parts, found);
  } else {
    write_surfaces(on, boundary, parts, found);
  }
  name_parts(backend, boundary, parts, labels, found);
}

template <int D, backend Backend>
void outline_in(call<Backend>& on, const outline_call& asked,
                basic_outline<Backend::space>& found) {
  const mesh_input& input = asked.input;
  scratch<std::int32_t> labels;
  if (asked.kind == outline_call::by::radius) {
    found.radius = asked.value ? *asked.value : choose_radius<D>(on.backend, input);
    labels = allocate<std::int32_t>(on.backend, input.rows.count);
    for_each_settled(on.backend, input.rows.count,
                     alpha_test<D>{input.planes<D>(), input.rows, found.radius, labels.data()});
  } else if (asked.kind == outline_call::by::ratio) {
    labels = concave_labels(on.backend, input, asked.value.value_or(0));
  }
  trace_parts<D>(on, input, input.labels.empty() ? labels.data() : input.labels.data(), found);
}

template <backend Backend>
basic_outline<Backend::space> run(call<Backend>& on, outline_call asked) {
  require_mesh(on, asked.input);
  simplex_rows& rows = asked.input.rows;
  basic_outline<Backend::space> found;
  found.part_of = on.template make<std::int32_t>(rows.count);
  if (rows.width <
      (asked.kind == outline_call::by::radius ? asked.input.sites.points.dimension + 1 : 3)) {
    transform(on.backend, rows.count, found.part_of.data(),
              [] TAUT_LAMBDA(std::size_t /*t*/) { return -1; });
    rows.count = 0;
  }
  rows.width == 4 ? outline_in<3>(on, asked, found) : outline_in<2>(on, asked, found);
  return found;
}

}  // namespace taut::detail
