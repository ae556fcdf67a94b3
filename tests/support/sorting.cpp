#include "support/sorting.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <span>

#include <taut/core/detail/hash.hpp>

#include "support/catch.hpp"
#include "support/placed_bytes.hpp"

namespace taut::testing {
namespace {

/// Fails unless item i of `placed` is now item order[i] of `source`.
void require_permuted(placed_bytes& placed, const void* source, std::size_t item_bytes,
                      const std::vector<std::uint64_t>& order) {
  const std::byte* const now = placed.fetch().data();
  const auto* const items = static_cast<const std::byte*>(source);
  std::size_t first_wrong = item_bytes == 0 ? order.size() : 0;
  while (first_wrong < order.size() &&
         std::memcmp(now + (first_wrong * item_bytes), items + (order[first_wrong] * item_bytes),
                     item_bytes) == 0) {
    ++first_wrong;
  }
  REQUIRE(first_wrong == order.size());
}

/// A sort_job or an argsort_job whose arrays lie in the memory of the back end under test.
template <class Job>
sort_outcome run_job(const Job& job) {
  const auto levels = []([[maybe_unused]] auto result) {
    if constexpr (std::same_as<Job, detail::sort_job>) {
      return result;
    }
    return 0;
  };
  subject& tested = subject::current();
  if (tested.kind() == backend_kind::gpu) {
    if (job.size >= 100'000) {  // It restarts the peak, but takes too long to do every time.
      tested.device().release_scratch();
    }
    return {levels(run_on_gpu(tested.device(), job)), tested.device().peak_scratch_bytes()};
  }
  if (tested.kind() == backend_kind::cpu) {
    cpu executor;
    return {levels(run_on_cpu(executor, job)), executor.peak_scratch_bytes()};
  }
  detail::test_backend backend{job.size};
  return {levels(run_on_test_backend(backend, job)), backend.peak_bytes()};
}

sort_outcome require_argsort(const detail::sort_job& job, const void* keys, const sort_case& how,
                             const std::vector<std::uint64_t>& want) {
  std::vector<std::uint64_t> numbers(job.size);
  std::iota(numbers.begin(), numbers.end(), std::uint64_t{0});
  placed_bytes order{numbers.data(), 8 * job.size};
  detail::argsort_job asked{
      job.size,   keys,      job.key_bytes, job.format, order.data<std::uint64_t>(),
      job.method, how.tuning};
  asked.narrow_size = how.wide_indices ? 0 : asked.narrow_size;
  const sort_outcome outcome = run_job(asked);
  require_permuted(order, numbers.data(), 8, want);
  return outcome;
}

}  // namespace

sort_outcome require_sorts(const untyped_keys& keys, const sort_case& how) {
  detail::sort_job job = keys.job;
  if (subject::current().brief() && how.method == sort_method::odd_even && job.size > 300 &&
      !how.always) {
    return {0, 0};
  }
  CAPTURE(job.size, job.key_bytes, how.value_bytes, how.method, how.tuning.capacity, how.argsort);
  std::vector<std::uint64_t> want(job.size);
  std::iota(want.begin(), want.end(), std::uint64_t{0});
  const auto bounds = how.offsets.empty() ? std::vector<std::uint64_t>{0, job.size} : how.offsets;
  for (std::size_t s = 0; s + 1 < bounds.size(); ++s) {
    std::stable_sort(want.data() + bounds[s], want.data() + bounds[s + 1], std::ref(keys.less));
  }

  placed_bytes sorted{job.keys, job.size * job.key_bytes,
                      static_cast<std::size_t>(how.misalignment) * job.format.word_bytes()};
  if (how.argsort) {
    return require_argsort(job, sorted.data(), how, want);
  }
  std::vector<std::uint64_t> noise((job.size * how.value_bytes / 8) + 1);
  std::ranges::generate(noise, [i = std::uint64_t{0}]() mutable { return detail::hash(i++); });
  placed_bytes values{noise.data(), job.size * how.value_bytes,
                      static_cast<std::size_t>(how.value_bytes == 0 ? 0 : how.misalignment)};
  placed_bytes offsets{how.offsets.data(), 8 * how.offsets.size()};
  job.keys = sorted.data();
  job.values = values.data();
  job.value_bytes = how.value_bytes;
  job.tuning = how.tuning;
  if (!how.offsets.empty()) {
    job.offsets.emplace(offsets.data<std::uint64_t>(), how.offsets.size());
  }
  const sort_outcome outcome = run_job(job);
  require_permuted(sorted, keys.job.keys, job.key_bytes, want);
  require_permuted(values, noise.data(), how.value_bytes, want);
  return outcome;
}

}  // namespace taut::testing
