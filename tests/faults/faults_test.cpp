// Every public call, with each allocation failing in turn, and from many threads at once.
#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include <taut/core/detail/cpu_backend.hpp>

#include "faults/failing_memory.hpp"
#include "faults/public_calls.hpp"
#include "support/runner.hpp"
#include "support/streams.hpp"

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

namespace taut::testing {
namespace {

/// TBB's workers start one another, perhaps long after the call that first wanted them, and
/// allocate as they do. This returns once all are there, so that none of that meets the gate.
void start_workers(detail::cpu_backend& host) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{10};
  std::atomic<unsigned> arrived = 0;
  const auto await_the_others = [&](std::size_t /*worker*/) {
    for (++arrived; arrived < host.threads() && std::chrono::steady_clock::now() < deadline;) {
      std::this_thread::yield();
    }
  };
  host.for_each(host.threads(), await_the_others, detail::cpu_backend::serial_work);
}

/// What goes wrong when the allocation after `allowed` others fails. Sets `reached` if there is
/// one.
template <class Executor>
std::string fault_after(const public_call& call, Executor& executor, allocation_gate& gate,
                        std::int64_t allowed, const std::any& wanted, bool& reached) {
  executor.release_scratch();
  const std::array before{host_gate().live(), gate.live()};
  bool failed = false;
  gate.fail_after(allowed);
  try {
    call.run();
  } catch (const out_of_memory&) {
    failed = true;
  } catch (const std::exception& fault) {
    reached = gate.disarm();
    return std::string{"the error is "} + fault.what();
  }
  reached = gate.disarm();
  if (failed && !call.is_intact()) {
    return "the input has changed";
  }
  if (failed) {
    call.run();
  }
  if (!call.same(call.take(), wanted)) {
    return failed ? "the next call is wrong" : "the call went on, and is wrong";
  }
  executor.release_scratch();
  return std::array{host_gate().live(), gate.live()} == before ? "" : "memory has leaked";
}

template <class Executor>
void fail_in_turn(const std::vector<public_call>& calls, Executor& executor,
                  allocation_gate& gate) {
  detail::cpu_backend host{0};
  start_workers(host);
  std::int64_t failures = 0;
  for (const public_call& call : calls) {
    call.run();
    const std::any wanted = call.take();
    std::string fault;
    std::int64_t allowed = 0;
    for (bool reached = true; reached && fault.empty(); ++allowed) {
      fault = fault_after(call, executor, gate, allowed, wanted, reached);
      failures += reached ? 1 : 0;
    }
    CAPTURE(call.name, allowed, fault);
    CHECK(fault.empty());
  }
  CHECK(failures > 5 * std::ssize(calls));
}

/// work(check) runs on each thread. check(calls) holds their results to the CPU's.
template <class Work>
void compare_from_threads(Work work) {
  cpu host;
  std::map<std::string, std::any> wanted;
  for (const public_call& call : calls_on_host(host)) {
    call.run();
    wanted[call.name] = call.take();
  }
  std::array<std::string, 6> faults;
  {
    std::vector<std::jthread> threads;
    for (std::size_t t = 0; t < faults.size(); ++t) {
      const auto check = [&, t](std::vector<public_call> calls) {
        std::ranges::rotate(calls, calls.begin() + (t / 2 * 7));
        for (const public_call& call : calls) {
          call.run();
          faults.at(t) += call.same(call.take(), wanted.at(call.name)) ? "" : call.name + "; ";
        }
      };
      threads.emplace_back(work, check);
    }
  }
  for (const std::string& fault : faults) {
    CAPTURE(fault);
    CHECK(fault.empty());
  }
}

TEST_CASE("CPU calls survive the failure of each allocation", "[cpu][memory]") {
  cpu executor;
  fail_in_turn(calls_on_host(executor), executor, host_gate());
}

TEST_CASE("GPU calls survive the failure of each allocation on the device", "[gpu][memory]") {
  allocation_gate gate;
  gpu executor;
  guard_device_memory(executor, gate);
  fail_in_turn(calls_on_device(executor), executor, gate);
  fail_in_turn(calls_from_host(executor), executor, gate);
}

TEST_CASE("GPU calls survive the failure of each allocation on the host", "[gpu][memory]") {
  gpu executor;
  fail_in_turn(calls_on_device(executor), executor, host_gate());
  fail_in_turn(calls_from_host(executor), executor, host_gate());
}

TEST_CASE("a cpu executor that cannot be made is out_of_memory", "[cpu][memory]") {
  const auto make = [] {
    host_gate().fail_after(0);
    return cpu{};
  };
  CHECK_THROWS_AS(make(), out_of_memory);
  host_gate().disarm();
}

TEST_CASE("CPU calls work from many threads at once", "[cpu][threads]") {
  compare_from_threads([](auto check) {
    cpu executor;
    check(calls_on_host(executor));
  });
}

TEST_CASE("GPU calls work from many threads and streams at once", "[gpu][threads]") {
  compare_from_threads([](auto check) {
    gpu executor{this_threads_stream()};
    check(calls_on_device(executor));
    check(calls_from_host(executor));
  });
}

// A kernel that reads too early goes wrong only now and then, and only on a crowded GPU.
TEST_CASE("hulls stay right while many streams repeat them", "[gpu][threads][repeated]") {
  compare_from_threads([](auto check) {
    gpu executor{this_threads_stream()};
    std::vector<public_call> repeated;
    for (const public_call& call : calls_on_device(executor)) {
      if (call.name.starts_with("hull of ")) {
        repeated.insert(repeated.end(), 100, call);
      }
    }
    check(repeated);
  });
}

}  // namespace
}  // namespace taut::testing

int main(int argc, char** argv) {
  return taut::testing::run_tests(argc, argv, [](const std::string& backend, bool /*brief*/) {
    return backend == "gpu" ? std::make_shared<taut::gpu>() : nullptr;
  });
}
