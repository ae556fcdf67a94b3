// Maps and permutations of arrays, and checks of their elements, on any back end.
#pragma once

#include <cstddef>
#include <cstdint>

#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/backend.hpp>

namespace taut::detail {

/// target[i] = f(i)
template <backend Backend, class T, class F>
void transform(Backend& backend, std::size_t count, T* target, F f, std::size_t weight = 1) {
  backend.for_each(count, [=] TAUT_LAMBDA(std::size_t i) { target[i] = f(i); }, weight);
}

/// The same into a new array.
template <class T, backend Backend, class F>
scratch<T> tabulate(Backend& backend, std::size_t count, F f, std::size_t weight = 1) {
  auto values = allocate<T>(backend, count);
  transform(backend, count, values.data(), f, weight);
  return values;
}

/// 0, 1, 2...
template <class T, backend Backend>
scratch<T> sequence(Backend& backend, std::size_t count) {
  return tabulate<T>(backend, count, [] TAUT_LAMBDA(std::size_t i) { return static_cast<T>(i); });
}

/// A new array of source[rows[i]]. Both are pointers, or views that can be indexed.
template <class T, backend Backend, class Source, class Rows>
scratch<T> gather_rows(Backend& backend, Source source, Rows rows, std::size_t count) {
  return tabulate<T>(backend, count, [=] TAUT_LAMBDA(std::size_t i) { return source[rows[i]]; });
}

/// target[rows[i]] = f(i), for rows that all differ.
template <backend Backend, class T, class Rows, class F>
void scatter(Backend& backend, std::size_t count, T* target, Rows rows, F f) {
  backend.for_each(count, [=] TAUT_LAMBDA(std::size_t i) { target[rows[i]] = f(i); });
}

/// target[rows[i]] = i
template <backend Backend, class T>
void scatter_places(Backend& backend, std::size_t count, T* target, const T* rows) {
  scatter(backend, count, target, rows,
          [] TAUT_LAMBDA(std::size_t i) { return static_cast<T>(i); });
}

/// The least k in [low, high) for which holds(k), or `high`. All later k must hold too.
template <class Holds>
TAUT_INLINE std::size_t first_that(std::size_t low, std::size_t high, Holds holds) {
  while (low < high) {
    const std::size_t middle = low + ((high - low) / 2);
    if (holds(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

/// The lowest index that any thread reports, and a way to ask for it.
template <backend Backend>
class fault_watch {
 public:
  explicit fault_watch(Backend& backend)
      : backend_{&backend}, memory_{allocate_zeroed<first_index>(backend, 1)} {}

  [[nodiscard]] first_index* get() const { return memory_.data(); }

  /// Waits for the work so far, and calls refuse(index) if there is a fault.
  template <class Refuse>
  void check(Refuse refuse) const {
    if (const first_index fault = backend_->read(get()); fault.found()) {
      refuse(fault.index());
    }
  }

 private:
  Backend* backend_;
  scratch<first_index> memory_;
};

/// Reports each i for which holds(i) is false.
template <class Holds>
struct report_failures {
  Holds holds;
  first_index* fault;

  TAUT_INLINE void operator()(std::size_t i) const {
    if (!holds(i)) {
      fault->report(i);
    }
  }
};

/// Calls refuse(i), which throws, for the first i < count of which holds(i) is false.
template <backend Backend, class Holds, class Refuse>
void require_each(Backend& backend, std::size_t count, Holds holds, Refuse refuse) {
  const fault_watch watch{backend};
  backend.for_each(count, report_failures<Holds>{holds, watch.get()});
  watch.check(refuse);
}

}  // namespace taut::detail
