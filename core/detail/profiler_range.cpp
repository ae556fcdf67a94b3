#include <nvtx3/nvToolsExt.h>

#include <taut/core/detail/host_call.hpp>

namespace taut::detail {
namespace {

nvtxDomainHandle_t own_domain() {
  static nvtxDomainRegistration* const domain = nvtxDomainCreateA("taut");
  return domain;
}

}  // namespace

profiler_range::profiler_range(const char* name) noexcept {
  nvtxEventAttributes_t event{};
  event.version = NVTX_VERSION;
  event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  event.messageType = NVTX_MESSAGE_TYPE_ASCII;
  event.message.ascii = name;
  nvtxDomainRangePushEx(own_domain(), &event);
}

profiler_range::~profiler_range() {
  nvtxDomainRangePop(own_domain());
}

}  // namespace taut::detail
