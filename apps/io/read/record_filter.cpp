#include "io/read/record_filter.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string>
#include <utility>

namespace taut::io {
namespace {

/// A bit for each record whose field, in these bits, lies within `width` above `low`.
template <class Stored>
std::uint64_t within(const char* at, std::size_t step, std::size_t count, std::int64_t bits,
                     std::int64_t low, std::uint64_t width) {
  std::uint64_t found = 0;
  at += step * count;
#pragma GCC unroll 4
  for (; count > 0; --count) {
    Stored stored;
    std::memcpy(&stored, at -= step, sizeof stored);
    found = (2 * found) + (static_cast<std::uint64_t>((stored & bits) - low) <= width ? 1 : 0);
  }
  return found;
}

std::uint64_t within(const binary_field& field, const char* records, std::size_t step,
                     std::size_t count, std::int64_t low, std::int64_t high) {
  const bool is_signed = field.type.kind == 'i';
  auto* test = is_signed ? within<std::int32_t> : within<std::uint32_t>;
  if (field.type.size == 1) {
    test = is_signed ? within<std::int8_t> : within<std::uint8_t>;
  } else if (field.type.size == 2) {
    test = is_signed ? within<std::int16_t> : within<std::uint16_t>;
  }
  const std::int64_t unit = std::int64_t{1} << field.first_bit;
  const std::int64_t bits = field.bit_count == 0 ? -1 : ((1 << field.bit_count) - 1) * unit;
  return low > high
             ? 0
             : test(records + field.offset, step, count, bits, low * unit, (high - low) * unit);
}

field_value value_in(const binary_field& field, const char* record, bool as_text,
                     std::string& room) {
  if (as_text || field.type.kind == 'S' || (field.type.kind != 'f' && field.type.size == 8) ||
      field.is_scaled() || field.no_data) {
    return field_value::of(room = text_in(field, record), decimal_mark::point);
  }
  return field_value::of(double_in(field, record));
}

}  // namespace

record_filter::record_filter(const point_filter& filter, std::vector<binary_field> fields,
                             std::size_t record_bytes)
    : filter_{&filter},
      fields_{std::move(fields)},
      step_{record_bytes},
      comparisons_{filter.comparisons} {
  for (point_filter::comparison& own : comparisons_) {
    const binary_field& field = fields_[own.name];
    std::optional<interval>& stored = intervals_.emplace_back();
    if (field.type == binary_type{'f', 4, field.type.big_endian} && !field.is_scaled() &&
        !field.no_data && std::fabs(own.number) < 1e38L) {
      own.number = static_cast<float>(own.number);
    }
    if (own.against != point_filter::comparison::side::number || field.type.size > 4 ||
        field.type.big_endian || field.scale <= 0 ||
        (field.type.kind != 'i' && field.type.kind != 'u')) {
      continue;
    }
    // 0.07 means seven units of 0.01, though neither is quite that as a double.
    constexpr std::int64_t beyond = std::int64_t{1} << 40;
    long double bound =
        std::clamp<long double>((own.number - field.origin) / field.scale, -beyond, beyond);
    bound = field.is_scaled() && std::fabs(bound - std::round(bound)) < 1e-4 ? std::round(bound)
                                                                             : bound;
    const bool outside = (own.orders & point_filter::equal) == 0;
    const unsigned orders = outside ? ~own.orders : own.orders;
    stored = {(orders & point_filter::less) != 0 ? -beyond : std::llround(std::ceil(bound)),
              (orders & point_filter::greater) != 0 ? beyond : std::llround(std::floor(bound)),
              outside};
  }
}

std::uint64_t record_filter::holds(std::size_t k, const char* records, std::size_t count) const {
  using side = point_filter::comparison::side;
  const point_filter::comparison& own = comparisons_[k];
  const binary_field& field = fields_[own.name];
  std::uint64_t found = 0;
  if (const std::optional<interval>& stored = intervals_[k]) {
    found = within(field, records, step_, count, stored->low, stored->high);
    const auto none = static_cast<std::int64_t>(field.no_data.value_or(0));
    const bool may_lack = field.no_data && none > -(std::int64_t{1} << 32) && none >> 32 <= 0;
    return (stored->outside ? ~found : found) &
           ~(may_lack ? within(field, records, step_, count, none, none) : 0);
  }
  std::string room;
  std::string other_room;
  for (std::size_t i = 0; i < count; ++i, records += step_) {
    const field_value other = own.against == side::name
                                  ? value_in(fields_[own.other_name], records, false, other_room)
                                  : field_value{};
    found |=
        (own.holds(value_in(field, records, own.against == side::text, room), other) ? 1ULL : 0)
        << i;
  }
  return found;
}

std::uint64_t record_filter::keeps(const char* records, std::size_t count) const {
  return filter_->keeps([&](std::size_t k) { return holds(k, records, count); }) &
         (~std::uint64_t{0} >> (block - count));
}

}  // namespace taut::io
