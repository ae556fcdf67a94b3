#include "cli/backend_choice.hpp"

#include <taut/core/errors.hpp>

namespace taut::cli {

std::optional<gpu> demanded_gpu(backend_choice choice) {
  return choice == backend_choice::gpu ? std::optional<gpu>{std::in_place} : std::nullopt;
}

std::optional<gpu> helpful_gpu(backend_choice choice, bool repays_start) {
  if (choice != backend_choice::automatic || !repays_start) {
    return std::nullopt;
  }
  try {
    return gpu{};
  } catch (const error&) {
    return std::nullopt;
  }
}

}  // namespace taut::cli
