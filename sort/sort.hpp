// Stable sorts, ascending. Every executor and method gives the same result, to the bit.
//
// A key is a float, a double, or a signed or unsigned integer of 32 or 64 bits; or a point of two
// or three of those, in lexicographic order: point2, point3, or any struct of just x, y and z.
// -0 ties with 0. All NaNs tie, and come after infinity. No key's bits are changed.
//
// The arrays of a call all lie in one memory. Contiguous host ranges go with either executor; a gpu
// copies them there and back. device_spans and device_buffers go with a gpu. Each call waits for
// the stream. Scratch memory is at most 1.25 times the keys and the values or indices.
//
// After invalid_input or out_of_memory, the keys and values are as they were.
#pragma once

#include <cstdint>

#include <taut/core/errors.hpp>
#include <taut/sort/detail/sort_calls.hpp>
#include <taut/sort/sort_method.hpp>

namespace taut {

/// Sorts `keys` in place.
template <class Executor, detail::keys_for<Executor> Keys>
void sort(Executor& executor, Keys&& keys, sort_method method = sort_method::automatic) {
  detail::perform<detail::space_of<Keys>>(executor, detail::job_for(keys, method));
}

/// Sorts `keys`, and moves `values` along with them. A value is any trivially copyable type of up
/// to 64 bytes. Throws invalid_input if the lengths differ.
template <class Executor, detail::keys_for<Executor> Keys, detail::values_beside<Keys> Values>
void sort_pairs(Executor& executor, Keys&& keys, Values&& values,
                sort_method method = sort_method::automatic) {
  detail::perform<detail::space_of<Keys>>(executor, detail::job_for(keys, values, method));
}

/// Leaves `keys` alone, and makes order[i] the index of the key that a sort would put at i.
/// `order` has 64-bit integers. Throws invalid_input if the lengths differ.
template <class Executor, detail::keys_for<Executor> Keys, detail::indices_beside<Keys> Order>
void argsort(Executor& executor, const Keys& keys, Order&& order,
             sort_method method = sort_method::automatic) {
  detail::perform<detail::space_of<Keys>>(executor, detail::argsort_job_for(keys, order, method));
}

/// Sorts each segment of `keys` on its own: those from offsets[s] up to offsets[s + 1].
///
/// `offsets` has 64-bit integers, which go from 0 to the number of keys and never fall. Otherwise
/// the call throws invalid_input, whose index() is the first offset at fault.
template <class Executor, detail::keys_for<Executor> Keys, detail::indices_beside<Keys> Offsets>
void segmented_sort(Executor& executor, Keys&& keys, const Offsets& offsets,
                    sort_method method = sort_method::automatic) {
  detail::perform<detail::space_of<Keys>>(
      executor, detail::segmented(detail::job_for(keys, method), offsets));
}

/// The same, with values as in sort_pairs.
template <class Executor, detail::keys_for<Executor> Keys, detail::values_beside<Keys> Values,
          detail::indices_beside<Keys> Offsets>
void segmented_sort_pairs(Executor& executor, Keys&& keys, Values&& values, const Offsets& offsets,
                          sort_method method = sort_method::automatic) {
  detail::perform<detail::space_of<Keys>>(
      executor, detail::segmented(detail::job_for(keys, values, method), offsets));
}

}  // namespace taut
