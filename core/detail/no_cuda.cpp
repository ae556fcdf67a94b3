// The device layer of a build without a CUDA toolkit.
#include <taut/core/detail/device_context.hpp>
#include <taut/core/detail/host_call.hpp>
#include <taut/core/errors.hpp>
#include <taut/core/system.hpp>

namespace taut {

void detail::throw_no_cuda() {
  throw device_error{"no GPU: this build of taut has no CUDA support"};
}

std::shared_ptr<detail::device_context> detail::open_device(
    std::optional<int> /*device*/, std::optional<CUstream_st*> /*stream*/,
    const std::shared_ptr<device_memory_resource>& /*memory*/) {
  throw_no_cuda();
}

detail::profiler_range::profiler_range(const char* /*name*/) noexcept {}
detail::profiler_range::~profiler_range() = default;

std::vector<device_info> devices() {
  detail::throw_no_cuda();
}

int current_device() {
  detail::throw_no_cuda();
}

}  // namespace taut
