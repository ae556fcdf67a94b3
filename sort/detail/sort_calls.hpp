// From the public calls' typed arrays to the compiled sort.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <type_traits>

#include <taut/core/detail/arrays.hpp>
#include <taut/sort/detail/sort_job.hpp>

namespace taut::detail {

template <class T>
concept key_number = std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8);

template <class P>
concept key_point2 = key_number<decltype(P::x)> && std::same_as<decltype(P::y), decltype(P::x)> &&
                     std::is_standard_layout_v<P> && std::is_trivially_copyable_v<P>;

template <class P>
concept key_point =
    key_point2<P> &&
    (sizeof(P) == 2 * sizeof(P::x) ||
     (std::same_as<decltype(P::z), decltype(P::x)> && sizeof(P) == 3 * sizeof(P::x)));

template <class Key>
constexpr key_format format_of() {
  if constexpr (key_number<Key>) {
    return format_of_numbers<Key>(1);
  } else {
    using number = decltype(Key::x);
    static_assert(alignof(Key) >= alignof(number), "a point must not be packed");
    const key_format plane = key_format{sizeof(number)}
                                 .then(offsetof(Key, x) / sizeof(number), kind_of<number>())
                                 .then(offsetof(Key, y) / sizeof(number), kind_of<number>());
    if constexpr (sizeof(Key) == 3 * sizeof(number)) {
      return plane.then(offsetof(Key, z) / sizeof(number), kind_of<number>());
    } else {
      return plane;
    }
  }
}

template <class Keys, class Executor>
concept keys_for = std::convertible_to<Executor&, executor_for<space_of<Keys>>> &&
                   (key_number<element_of<Keys>> || key_point<element_of<Keys>>);

template <class Values, class Keys>
concept values_beside =
    array_for<Values, home_of<Keys>> && std::is_trivially_copyable_v<element_of<Values>>;

template <class Indices, class Keys>
concept indices_beside = array_for<Indices, home_of<Keys>> && std::integral<element_of<Indices>> &&
                         sizeof(element_of<Indices>) == 8;

/// Throws invalid_input unless there are as many `others`, which `name` names, as keys.
void require_one_for_each_key(std::size_t keys, std::size_t others, const char* name);

template <class Keys>
sort_job job_for(Keys& keys, sort_method method) {
  return {.size = std::size(keys),
          .keys = std::data(keys),
          .key_bytes = sizeof(element_of<Keys>),
          .format = format_of<element_of<Keys>>(),
          .method = method};
}

template <class Keys, class Values>
sort_job job_for(Keys& keys, Values& values, sort_method method) {
  static_assert(sizeof(element_of<Values>) <= most_value_bytes,
                "a value has at most 64 bytes; for larger ones, use argsort");
  require_one_for_each_key(std::size(keys), std::size(values), "values");
  sort_job job = job_for(keys, method);
  job.values = std::data(values);
  job.value_bytes = sizeof(element_of<Values>);
  return job;
}

template <class Offsets>
sort_job segmented(sort_job job, const Offsets& offsets) {
  job.offsets.emplace(reinterpret_cast<const std::uint64_t*>(std::data(offsets)),
                      std::size(offsets));
  return job;
}

template <class Keys, class Order>
argsort_job argsort_job_for(const Keys& keys, Order& order, sort_method method) {
  require_one_for_each_key(std::size(keys), std::size(order), "places in the order");
  return {.size = std::size(keys),
          .keys = std::data(keys),
          .key_bytes = sizeof(element_of<Keys>),
          .format = format_of<element_of<Keys>>(),
          .order = reinterpret_cast<std::uint64_t*>(std::data(order)),
          .method = method};
}

}  // namespace taut::detail
