#include <taut/geometry/measure.hpp>

#include <array>

#include <taut/geometry/measure/detail/measure_call.hpp>

namespace taut {
namespace detail {

std::vector<hull_measures> run_from_host(gpu& executor, const measure_call& asked) {
  const kept_hulls kept = kept_hulls::of<memory_space::host>(
      executor, measure_call::name, any_host_points{asked.points}, asked.hulls);
  uploader up{executor};
  return run_on_gpu(executor, measure_call{upload(up, kept.vertices.view()), kept.uploaded(up)})
      .to_host();
}

namespace {

template <memory_space Space>
array_in<Space, hull_measures> measures_of(executor_for<Space> executor,
                                           const any_points<Space>& points,
                                           const hull_list& hulls) {
  if (!points.is_wide() && points.frame.is_plain()) {
    return perform<Space>(executor, measure_call{points, hulls});
  }
  return host_call([&] {
    const kept_hulls kept = kept_hulls::of<Space>(executor, measure_call::name, points, hulls);
    const point_buffer exact = as_wide(cores_of(executor), std::array{kept.vertices.view()});
    if (exact.frame.tens != 0 || exact.frame.twos < least_exponent ||
        exact.limbs > measured_limbs) {
      throw invalid_input{
          "measure takes coordinates whose bits lie within the range of doubles, and no power of "
          "ten"};
    }
    return placed<Space>(
        executor,
        run_on_cpu(cores_of(executor), measure_call{exact.view(), kept.list(), exact.frame.twos}));
  });
}

}  // namespace
}  // namespace detail

hull_measures measure(any_executor executor, any_host_points2 points, const hull2& hull) {
  return measure(executor, points, any_host_hulls{hull}).front();
}

hull_measures measure(gpu& executor, any_device_points2 points, const device_hull2& hull) {
  return measure(executor, points, any_device_hulls{hull}).to_host().front();
}

std::vector<hull_measures> measure(any_executor executor, any_host_points2 points,
                                   any_host_hulls hulls) {
  return detail::measures_of<memory_space::host>(executor, points, hulls);
}

device_buffer<hull_measures> measure(gpu& executor, any_device_points2 points,
                                     any_device_hulls hulls) {
  return detail::measures_of<memory_space::device>(executor, points, hulls);
}

}  // namespace taut
