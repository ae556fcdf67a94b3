// The sorts of arrays in host memory.
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>

#include <taut/core/detail/device_allocation.hpp>
#include <taut/core/detail/executor_access.hpp>
#include <taut/core/detail/host_call.hpp>
#include <taut/sort/detail/argsort.hpp>
#include <taut/sort/detail/host_passes.hpp>
#include <taut/sort/detail/sort_calls.hpp>

namespace taut::detail {
namespace {

device_allocation upload(gpu& executor, const void* source, std::size_t bytes) {
  device_allocation copy{executor, bytes, 1};
  copy.upload(source, bytes);
  return copy;
}

}  // namespace

template int run_sort(cpu_backend&, const sort_job&);
template void run_argsort(cpu_backend&, const argsort_job&);

void require_one_for_each_key(std::size_t keys, std::size_t others, const char* name) {
  if (keys != others) {
    throw invalid_input{"sort: there are " + std::to_string(keys) + " keys, but " +
                        std::to_string(others) + " " + name};
  }
}

int call_sort(cpu& executor, const sort_job& job, std::false_type /*on_device*/) {
  return host_call([&] { return run_sort(executor_access::backend(executor), job); });
}

void call_argsort(cpu& executor, const argsort_job& job, std::false_type /*on_device*/) {
  host_call([&] { run_argsort(executor_access::backend(executor), job); });
}

int call_sort(gpu& executor, const sort_job& job, std::false_type /*on_device*/) {
  const std::span<const std::uint64_t> bounds = job.offsets.value_or(std::span<std::uint64_t>{});
  const device_allocation keys = upload(executor, job.keys, job.size * job.key_bytes);
  const device_allocation values = upload(executor, job.values, job.size * job.value_bytes);
  const device_allocation offsets = upload(executor, bounds.data(), bounds.size_bytes());
  sort_job there = job;
  there.keys = keys.data();
  there.values = values.data();
  if (job.offsets) {
    there.offsets.emplace(static_cast<const std::uint64_t*>(offsets.data()), bounds.size());
  }
  const int levels = call_sort(executor, there, std::true_type{});
  keys.download(job.keys, job.size * job.key_bytes);
  values.download(job.values, job.size * job.value_bytes);
  return levels;
}

void call_argsort(gpu& executor, const argsort_job& job, std::false_type /*on_device*/) {
  const device_allocation keys = upload(executor, job.keys, job.size * job.key_bytes);
  const device_allocation order{executor, job.size, sizeof(std::uint64_t)};
  argsort_job there = job;
  there.keys = keys.data();
  there.order = static_cast<std::uint64_t*>(order.data());
  call_argsort(executor, there, std::true_type{});
  order.download(job.order, job.size * sizeof(std::uint64_t));
}

}  // namespace taut::detail
