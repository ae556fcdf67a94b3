#include "io/read/binary_fields.hpp"

#include <cmath>
#include <limits>

#include <fmt/core.h>

namespace taut::io {
namespace {

double from_half(std::uint64_t bits) {
  const auto exponent = static_cast<int>((bits >> 10) & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) {
    size = fraction == 0 ? HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
  }
  return (bits >> 15) != 0 ? -size : size;
}

}  // namespace

std::uint64_t binary_type::bits(std::string_view bytes) const {
  std::uint64_t value = 0;
  for (std::size_t k = 0; k < size; ++k) {
    value = (value << 8) | static_cast<unsigned char>(bytes[big_endian ? k : size - 1 - k]);
  }
  return value;
}

std::int64_t integer_in(const binary_field& field, const char* record) {
  const std::uint64_t bits = field.type.bits({record + field.offset, field.type.size});
  if (field.bit_count != 0) {
    return static_cast<std::int64_t>((bits >> field.first_bit) & ((1U << field.bit_count) - 1));
  }
  const std::size_t spare = field.type.kind == 'i' ? 64 - (8 * field.type.size) : 0;
  return static_cast<std::int64_t>(bits << spare) >> spare;
}

double double_in(const binary_field& field, const char* record) {
  if (field.type.kind != 'f') {
    const std::int64_t whole = integer_in(field, record);
    const auto bits = static_cast<std::uint64_t>(whole);
    return field.is_uint64() ? static_cast<double>(bits) : static_cast<double>(whole);
  }
  const std::uint64_t bits = field.type.bits({record + field.offset, field.type.size});
  if (field.type.size == 2) {
    return from_half(bits);
  }
  return field.type.size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                              : std::bit_cast<double>(bits);
}

std::string text_in(const binary_field& field, const char* record) {
  if (field.type.kind == 'S') {
    const std::string_view text{record + field.offset, field.type.size};
    return std::string{text.substr(0, text.find('\0'))};
  }
  const double value = double_in(field, record);
  const std::int64_t whole = field.type.kind == 'f' ? 0 : integer_in(field, record);
  if (field.no_data && field.type.kind == 'f') {
    const auto none = std::bit_cast<double>(*field.no_data);
    if (value == none ||
        (field.type.size == 4 && std::fabs(value - none) <= 0x1p-24 * std::fabs(none))) {
      return "";
    }
  } else if (field.no_data == static_cast<std::uint64_t>(whole)) {
    return "";
  }
  if (field.is_scaled()) {
    return fmt::format("{}", std::fma(value, field.scale, field.origin));
  }
  if (field.type.kind == 'f') {
    return field.type.size == 8 ? fmt::format("{}", value)
                                : fmt::format("{}", static_cast<float>(value));
  }
  return field.is_uint64() ? std::to_string(static_cast<std::uint64_t>(whole))
                           : std::to_string(whole);
}

}  // namespace taut::io
