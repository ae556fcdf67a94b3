#include "io/points/stored_points.hpp"

#include <cmath>
#include <type_traits>

#include <fmt/core.h>

namespace taut::io {
namespace {

template <class T>
double nearest_double(T stored, double scale, double offset) {
  if constexpr (std::is_same_v<T, std::int64_t>) {
    if (offset == unsigned_offset && scale == 1) {
      return static_cast<double>(static_cast<std::uint64_t>(stored) ^ (std::uint64_t{1} << 63));
    }
  }
  const auto value = static_cast<double>(stored);
  return scale == 1 && offset == 0 ? value : std::fma(value, scale, offset);
}

}  // namespace

std::size_t stored_points::size() const {
  return std::visit([](const auto& own) { return own.size(); }, values) / dimension;
}

bool stored_points::is_like(const stored_points& other) const {
  return dimension == other.dimension && frame == other.frame &&
         values.index() == other.values.index();
}

void stored_points::append(const stored_points& later) {
  std::visit(
      [&]<class Values>(Values& own) {
        const auto& more = std::get<Values>(later.values);
        own.insert(own.end(), more.begin(), more.end());
      },
      values);
}

stored_points stored_points::picked(std::span<const std::uint64_t> places) const {
  stored_points some{.dimension = dimension, .frame = frame, .values = {}};
  std::visit(
      [&]<class T>(const std::vector<T>& own) {
        std::vector<T>& chosen = some.values_as<T>();
        chosen.resize(places.size() * dimension);
        for (std::size_t k = 0; k < places.size(); ++k) {
          for (int axis = 0; axis < dimension; ++axis) {
            chosen[(k * dimension) + axis] = own[(places[k] * dimension) + axis];
          }
        }
      },
      values);
  return some;
}

void stored_points::append_nearest(std::vector<double>& coordinates) const {
  std::visit(
      [&](const auto& own) {
        for (std::size_t at = 0; at < own.size();) {
          for (int axis = 0; axis < dimension; ++axis) {
            coordinates.push_back(nearest_double(own[at++], frame.scale[axis], frame.offset[axis]));
          }
        }
      },
      values);
}

std::string stored_points::text(std::size_t point, int axis) const {
  const double scale = frame.scale.at(axis);
  const double offset = frame.offset.at(axis);
  const std::size_t at = (point * dimension) + axis;
  if (const auto* const whole = std::get_if<std::vector<std::int64_t>>(&values);
      whole != nullptr && scale == 1 && (offset == 0 || offset == unsigned_offset)) {
    const std::int64_t value = (*whole)[at];
    return offset == 0
               ? std::to_string(value)
               : std::to_string(static_cast<std::uint64_t>(value) ^ (std::uint64_t{1} << 63));
  }
  const auto nearest = [&](const auto& own) { return nearest_double(own[at], scale, offset); };
  return fmt::format("{}", std::visit(nearest, values));
}

}  // namespace taut::io
