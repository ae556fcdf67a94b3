// Sorting and de-duplication.
#include <cstddef>
#include <type_traits>
#include <utility>

#include <taut/geometry/unique.hpp>
#include <taut/sort/sort.hpp>

#include "python/native/bindings.hpp"

namespace taut::python {
namespace {

/// A sort_job or an argsort_job for `keys`, or for a contiguous copy of them at `data`.
template <class Job, class Data>
Job job_on(const array& keys, Data* data) {
  const int dimension = dimension_of(keys);
  Job job;
  job.size = keys.shape(0);
  job.keys = data;
  job.key_bytes = dimension * static_cast<int>(keys.itemsize());
  job.format = with_coordinate_type(points_of(keys).kind, [&](auto type) {
    return detail::format_of_numbers<decltype(type)>(dimension);
  });
  return job;
}

nb::object sorted_keys(executor& on, const array& keys) {
  return on.run(keys, [&]<class Memory>(const Memory& memory) {
    owned_array copies = gathered(memory, keys, nullptr, keys.shape(0));
    call_sort(memory.on, job_on<detail::sort_job>(keys, copies.data),
              std::bool_constant<is_device<Memory>>{});
    return copies;
  });
}

nb::object sorting_order(executor& on, const array& keys) {
  return on.run(keys, [&]<class Memory>(const Memory& memory) {
    const bool packed = points_of(keys).interleaved(dimension_of(keys));
    const owned_array copies =
        packed ? owned_array{} : gathered(memory, keys, nullptr, keys.shape(0));
    auto order = memory.template make<std::uint64_t>(keys.shape(0));
    auto job = job_on<detail::argsort_job>(keys, packed ? keys.data() : copies.data);
    job.order = order.data();
    call_argsort(memory.on, job, std::bool_constant<is_device<Memory>>{});
    return integer_result(memory, std::move(order));
  });
}

nb::dict distinct_points(executor& on, const array& points) {
  return on.run(points, [&]<class Memory>(const Memory& memory) {
    using tag = Memory::tag;
    const detail::point_layout layout = points_of(points);
    auto found = dimension_of(points) == 2 ? unique(memory.on, detail::any_points<2, tag>{layout})
                                           : unique(memory.on, detail::any_points<3, tag>{layout});
    named_results results;
    results.emplace_back("points",
                         gathered(memory, points, found.first.data(), found.first.size()));
    results.emplace_back("first", integer_result(memory, std::move(found.first)));
    results.emplace_back("inverse", integer_result(memory, std::move(found.inverse)));
    results.emplace_back("counts", integer_result(memory, std::move(found.counts)));
    return results;
  });
}

}  // namespace

void bind_sorts(nb::class_<executor>& calls) {
  calls.def("sort", sorted_keys).def("argsort", sorting_order).def("unique", distinct_points);
}

}  // namespace taut::python
