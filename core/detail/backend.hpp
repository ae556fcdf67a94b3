// The few primitives that every algorithm is written against.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <taut/core/detail/scratch.hpp>

namespace taut::detail {

/// A place where work runs and its memory lies: cuda_backend, cpu_backend or test_backend.
///
/// The host calls every member. Work may be queued, and runs in the order of the calls; only
/// the reads and the copies wait for it. Pointers are to the back end's own memory.
///
///   space                            the memory_space of its arrays
///   make_result<T>(count)            an array that a user may keep
///   memory()                         the source of scratch arrays
///   zero(pointer, count)             clears elements
///   for_each(count, f, weight = 1)   f(i) for every i, in any order and at once. `weight` is the
///                                    cost of one call, in points read
///   for_each_team(count, task)       task(team, shared, i) for every i. `shared` is an
///                                    uninitialised Task::shared; a GPU gives the team
///                                    Task::threads threads, which all run `task`. It keeps
///                                    any Task::cache_percent of its fast memory as a cache
///   reduce(count, f, op, init, out)  *out = all f(i) joined by `op`, associative and commutative
///   exclusive_scan(values, count)    running sums, in place. Given scan_room(at least count) as a
///                                    third argument, it allocates nothing
///   read(pointer)                    one element
///   read_before(pointer, queue)      the same, but calls queue() first and need not await its work
///   copy_to_host(to, from, count)    several
///   copy_from_host(to, from, count)  the other way
///
/// primitives.hpp, select.hpp, segments.hpp and whole_team.hpp build on these.
///
/// All threads of a team must call its members together, and each ends in a barrier:
///
///   for_each(count, f)               f(i) for every i, in any order and at once
///   any(count, f)                    the same, and whether any call returned true
///   select(count, keep, put)         put(i, place) for every i with keep(i), with places that
///                                    count up from 0 in the order of i. Returns their number
template <class Backend>
concept backend = requires(Backend& b, std::uint64_t* values, std::size_t count) {
  { b.memory() } -> std::convertible_to<scratch_source&>;
  b.zero(values, count);
  b.exclusive_scan(values, count);
  { b.read(values) } -> std::same_as<std::uint64_t>;
  b.copy_to_host(values, values, count);
};

/// The largest count that a team's `select` takes.
constexpr int team_select_limit = 1 << 16;

/// The `shared` of a team task that needs none.
struct nothing_shared {};

template <class T, backend Backend>
scratch<T> allocate(Backend& backend, std::size_t size) {
  return {backend.memory(), size};
}

template <class T, backend Backend>
scratch<T> allocate_zeroed(Backend& backend, std::size_t size) {
  auto array = allocate<T>(backend, size);
  backend.zero(array.data(), size);
  return array;
}

template <backend Backend, class T>
std::vector<T> download(Backend& backend, const scratch<T>& array) {
  std::vector<T> values(array.size());
  backend.copy_to_host(values.data(), array.data(), array.size());
  return values;
}

template <backend Backend, class T>
scratch<T> upload(Backend& backend, const std::vector<T>& values) {
  auto array = allocate<T>(backend, values.size());
  backend.copy_from_host(array.data(), values.data(), values.size());
  return array;
}

}  // namespace taut::detail
