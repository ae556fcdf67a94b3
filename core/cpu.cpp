#include <taut/core/cpu.hpp>

#include <utility>

#include <taut/core/detail/cpu_backend.hpp>
#include <taut/core/detail/host_call.hpp>

namespace taut {

cpu::cpu(unsigned threads)
    : backend_{detail::host_call([&] { return std::make_unique<detail::cpu_backend>(threads); })} {}
cpu::cpu(cpu&&) noexcept = default;
cpu& cpu::operator=(cpu&&) noexcept = default;
cpu::~cpu() = default;

unsigned cpu::threads() const {
  return backend_->threads();
}

std::size_t cpu::peak_scratch_bytes() const {
  return backend_->memory().peak_bytes();
}

void cpu::release_scratch() {
  backend_->memory().clear();
}

void cpu::set_interrupt_check(std::function<void()> check) {
  backend_->set_interrupt_check(std::move(check));
}

}  // namespace taut
