// A batch of operations on numbers in memory, with their type reduced to a count of lanes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

#include <taut/arith/basic_number.hpp>
#include <taut/core/cpu.hpp>
#include <taut/core/detail/arrays.hpp>
#include <taut/core/detail/atomics.hpp>
#include <taut/core/detail/call.hpp>
#include <taut/core/gpu.hpp>

namespace taut::detail {

/// The widest numbers that the GPU's batches are compiled for.
constexpr int most_batch_lanes = 1024;

enum class operation : std::uint8_t { add, subtract, multiply, compare, sign };

struct elementwise {
  operation op;
  ring_extent used;
  const void* a;
  const void* b;  ///< `a` again, for a sign.
  void* out;      ///< Numbers, or signs.
  std::size_t size;

  /// Element `i`, in a ring at least as wide as `used`, by all threads of its group. An overflow
  /// goes to `fault`.
  template <class Ring>
  TAUT_INLINE void apply(std::size_t i, first_index& fault) const {
    using word = Ring::word;
    const std::size_t at = i * (used.lanes + 1);
    const auto x = checked<Ring>::load(static_cast<const word*>(a) + at, used.lanes);
    const auto y = op == operation::sign
                       ? checked<Ring>{}
                       : checked<Ring>::load(static_cast<const word*>(b) + at, used.lanes);
    bool overflowed = x.overflowed() || y.overflowed();
    if (op == operation::compare || op == operation::sign) {
      const sign found = overflowed ? sign::zero : checked_compare(x, y, used);
      if (Ring::group::rank() == 0) {
        static_cast<sign*>(out)[i] = found;
      }
    } else {
      const checked<Ring> result =
          op == operation::multiply
              ? checked_multiply(x, y, used)
              : checked_add(x, {op == operation::add ? y.value : -y.value, y.bound}, used);
      result.store(static_cast<word*>(out) + at, used.lanes);
      overflowed = result.overflowed();
    }
    if (overflowed && Ring::group::rank() == 0) {
      fault.report(i);
    }
  }
};

/// Throws invalid_input unless all three are equal.
void require_equal_lengths(operation op, std::size_t a, std::size_t b, std::size_t out);

/// Throws overflow_error if there is a fault.
void require_no_overflow(operation op, first_index fault);

const char* name_of(operation op);

struct elementwise_call {
  template <memory_space>
  using result = first_index;  ///< The first overflow.
  static constexpr bool synchronizes = false;

  const char* name;
  elementwise batch;  ///< Its fraction terms, if it has any, are in host memory.
  /// On the CPU, does the part of the batch from `begin` up to `end`.
  void (*apply)(elementwise batch, std::size_t begin, std::size_t end,
                first_index& fault) = nullptr;
};

template <class Ring>
void apply_range(elementwise batch, std::size_t begin, std::size_t end, first_index& fault) {
  batch.used = Ring::whole();  // As a constant that the loops can be built round.
  for (std::size_t i = begin; i < end; ++i) {
    batch.apply<Ring>(i, fault);
  }
}

template <class Array, class Executor>
concept numbers_for = array_for<Array, Executor> && stored_number<element_of<Array>>;

template <class Executor, class A, class B, class Out>
void run_batch(Executor& executor, operation op, const A& a, const B& b, Out& out) {
  using ring = ring_t<element_of<A>>;
  static_assert(sizeof(element_of<A>) == (ring::lane_count + 1) * sizeof(typename ring::word));
  require_equal_lengths(op, std::size(a), std::size(b), std::size(out));
  const elementwise batch{op,           ring::whole(),  std::data(a),
                          std::data(b), std::data(out), std::size(a)};
  if constexpr (std::same_as<Executor, gpu>) {
    static_assert(ring::lane_count <= most_batch_lanes, "the GPU's batches take up to 1,024 lanes");
    require_no_overflow(op, run_on_gpu(executor, elementwise_call{name_of(op), batch}));
  } else {
    require_no_overflow(
        op, run_on_cpu(executor, elementwise_call{name_of(op), batch, apply_range<ring>}));
  }
}

}  // namespace taut::detail
