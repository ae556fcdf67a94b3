#include "support/subject.hpp"

#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include <taut/geometry/hull2/detail/hull2_call.hpp>

#include "support/batches.hpp"
#include "support/number_types.hpp"

namespace taut::testing {
namespace {

subject*& current_subject() {
  static subject* current = nullptr;
  return current;
}

/// A copy of some points in a given layout, on the device if there is one.
template <coordinate T>
class placed_points {
 public:
  placed_points(const std::vector<point2<T>>& points, layout shape, std::optional<gpu>& device)
      : size_{points.size()},
        x_at_{shape == layout::misaligned ? 1U : 0U},
        y_at_{shape == layout::columns ? size_ : x_at_ + 1},
        stride_{shape == layout::columns ? 1U : 2U},
        values_(x_at_ + (2 * size_)) {
    for (std::size_t i = 0; i < size_; ++i) {
      values_[x_at_ + (i * stride_)] = points[i].x;
      values_[y_at_ + (i * stride_)] = points[i].y;
    }
    if (device) {
      uploaded_ = device_buffer{*device, values_};
    }
  }

  [[nodiscard]] point2_view<T> on_host() const { return view<point2_view<T>>(values_.data()); }
  [[nodiscard]] device_point2_view<T> on_device() const {
    return view<device_point2_view<T>>(uploaded_.data());
  }

 private:
  template <class View>
  [[nodiscard]] View view(const T* values) const {
    return size_ == 0 ? View{} : View{values + x_at_, values + y_at_, size_, stride_};
  }

  std::size_t size_;
  std::size_t x_at_;
  std::size_t y_at_;
  std::size_t stride_;
  std::vector<T> values_;
  device_buffer<T> uploaded_;
};

}  // namespace

subject::subject(const std::string& backend, bool brief) : name_{backend}, brief_{brief} {
  if (backend == "gpu") {
    kind_ = backend_kind::gpu;
    device_.emplace();
  } else if (backend == "test") {
    kind_ = backend_kind::test;
  } else if (backend != "cpu") {
    throw std::invalid_argument{"there is no back end " + backend};
  }
  current_subject() = this;
}

subject::~subject() {
  current_subject() = nullptr;
}

subject& subject::current() {
  return *current_subject();
}

void subject::skip_all(const char* reason) {
  std::cout << "skipped: " << reason << '\n' << std::flush;
  std::_Exit(skipped);
}

gpu& subject::device() {
  if (!device_) {
    throw std::logic_error{"this test needs --backend gpu"};
  }
  return *device_;
}

template <coordinate T>
hull2 subject::hull(const std::vector<point2<T>>& points,
                    const std::optional<detail::hull2_tuning>& tuning, layout shape) {
  const placed_points placed{points, shape, device_};
  hull2 found;
  if (device_) {
    if (points.size() > 20'000) {  // It restarts the peak, but takes too long to do every time.
      device_->release_scratch();
    }
    found = (tuning ? run_on_gpu(*device_, detail::hull2_call{placed.on_device(), *tuning})
                    : convex_hull(*device_, placed.on_device()))
                .to_host();
    scratch_bytes_ = device_->peak_scratch_bytes();
  } else if (kind_ == backend_kind::cpu) {
    host_.release_scratch();
    found = tuning ? run_on_cpu(host_, detail::hull2_call{placed.on_host(), *tuning})
                   : convex_hull(host_, placed.on_host());
    scratch_bytes_ = host_.peak_scratch_bytes();
  } else {
    detail::test_backend backend{++calls_};
    found = run_on_test_backend(
        backend, detail::hull2_call{placed.on_host(), tuning.value_or(detail::hull2_tuning{})});
    scratch_bytes_ = backend.peak_bytes();
  }
  return found;
}

template <coordinate T>
batch_result subject::orientations(const test_batch<T>& tests, arithmetic system, layout shape) {
  const placed_points a{tests.a, shape, device_};
  const placed_points b{tests.b, shape, device_};
  const placed_points c{tests.c, shape, device_};
  constexpr auto unwritten = static_cast<sign>(99);
  batch_result found{.signs = std::vector(tests.a.size(), unwritten), .counts = {}};
  if (device_) {
    device_buffer signs{*device_, found.signs};
    found.counts = orient2d(*device_, a.on_device(), b.on_device(), c.on_device(), signs, system);
    found.signs = signs.to_host();
  } else if (kind_ == backend_kind::cpu) {
    found.counts = orient2d(host_, a.on_host(), b.on_host(), c.on_host(), found.signs, system);
  } else {
    auto all = detail::test_arrays::of<detail::orient2d_formula>();
    std::ranges::copy(std::array<any_host_points2, 3>{a.on_host(), b.on_host(), c.on_host()},
                      all.arrays);
    all.size = found.signs.size();
    all.results = reinterpret_cast<std::int8_t*>(found.signs.data());
    all.system = system;
    found.counts = run_as_on_gpu(all);
  }
  return found;
}

#define TAUT_INSTANTIATE(T)                                                         \
  template hull2 subject::hull(const std::vector<point2<T>>&,                       \
                               const std::optional<detail::hull2_tuning>&, layout); \
  template batch_result subject::orientations(const test_batch<T>&, arithmetic, layout);
TAUT_FOR_EACH_NUMBER_TYPE(TAUT_INSTANTIATE)
#undef TAUT_INSTANTIATE

}  // namespace taut::testing
