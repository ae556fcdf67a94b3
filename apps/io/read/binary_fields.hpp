// The fields of binary records.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace taut::io {

static_assert(std::endian::native == std::endian::little);

/// The little-endian number at `offset`.
template <class T>
T number_at(std::string_view bytes, std::size_t offset) {
  std::array<char, sizeof(T)> raw{};
  bytes.copy(raw.data(), raw.size(), offset);
  return std::bit_cast<T>(raw);
}

struct binary_type {
  char kind = 'f';  ///< 'f', 'i' or 'u' for a float, a signed or an unsigned integer; 'S' for text.
  std::size_t size = 8;
  bool big_endian = false;

  /// The bytes of the number at the front, as an unsigned integer.
  [[nodiscard]] std::uint64_t bits(std::string_view bytes) const;

  friend bool operator==(const binary_type&, const binary_type&) = default;
};

struct binary_field {
  std::string name;
  std::size_t offset = 0;
  binary_type type;
  int first_bit = 0;  ///< With `bit_count`, the part of an unsigned integer that is the field.
  int bit_count = 0;
  double scale = 1;
  double origin = 0;

  /// The value that stands for none, as the bits of a 64-bit number of the field's kind.
  std::optional<std::uint64_t> no_data{};

  [[nodiscard]] bool is_scaled() const { return scale != 1 || origin != 0; }
  [[nodiscard]] bool is_uint64() const { return type.kind == 'u' && type.size == 8; }
};

/// As it is stored. A uint64_t comes as the int64_t with the same bits.
std::int64_t integer_in(const binary_field& field, const char* record);

/// The double nearest to what is stored.
double double_in(const binary_field& field, const char* record);

/// What the field means, with its scale; empty if it has no data.
std::string text_in(const binary_field& field, const char* record);

}  // namespace taut::io
