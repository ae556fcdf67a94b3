// The sorts of arrays in host memory.
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <taut/core/detail/compile_call.hpp>
#include <taut/sort/detail/argsort.hpp>
#include <taut/sort/detail/host_passes.hpp>
#include <taut/sort/detail/sort_calls.hpp>

namespace taut::detail {
template int run_sort(cpu_backend&, const sort_job&);
template void run_argsort(cpu_backend&, const argsort_job&);

void require_one_for_each_key(std::size_t keys, std::size_t others, const char* name) {
  if (keys != others) {
    throw invalid_input{"sort: there are " + std::to_string(keys) + " keys, but " +
                        std::to_string(others) + " " + name};
  }
}

int run_from_host(gpu& executor, const sort_job& job) {
  uploader up{executor};
  sort_job there = job;
  there.keys = up(std::span{static_cast<std::byte*>(job.keys), job.size * job.key_bytes}).data();
  there.values =
      up(std::span{static_cast<std::byte*>(job.values), job.size * job.value_bytes}).data();
  if (job.offsets) {
    there.offsets = up(*job.offsets);
  }
  const int levels = run_on_gpu(executor, there);
  download(executor, job.keys, there.keys, job.size * job.key_bytes);
  download(executor, job.values, there.values, job.size * job.value_bytes);
  return levels;
}

std::monostate run_from_host(gpu& executor, const argsort_job& job) {
  uploader up{executor};
  argsort_job there = job;
  there.keys =
      up(std::span{static_cast<const std::byte*>(job.keys), job.size * job.key_bytes}).data();
  device_buffer<std::uint64_t> order{executor, job.size};
  there.order = order.data();
  run_on_gpu(executor, there);
  download(executor, job.order, there.order, job.size * sizeof(std::uint64_t));
  return {};
}

TAUT_COMPILE_CALL(sort_job);
TAUT_COMPILE_CALL(argsort_job);

}  // namespace taut::detail
