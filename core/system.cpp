#include <taut/core/system.hpp>

#include <hwy/targets.h>

namespace taut {

std::string_view version() {
  return TAUT_VERSION;
}

std::string_view vector_instructions() {
  return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

}  // namespace taut
