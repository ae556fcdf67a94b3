#include <taut/geometry/c_interface.h>

#include <array>
#include <cstdio>
#include <exception>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <utility>
#include <variant>

#include <taut/geometry/convex_hull.hpp>
#include <taut/geometry/delaunay.hpp>

struct taut_executor {
  std::variant<taut::cpu, taut::gpu> own;
};

namespace taut::detail::c_interface {
namespace {

/// Of a fixed size, so that running out of memory can be told too.
thread_local std::array<char, 512> last_error{};

taut_status failed(taut_status status, const char* message) {
  static_cast<void>(std::snprintf(last_error.data(), last_error.size(), "%s", message));
  return status;
}

/// Sets *result to make(), and turns an exception into a status.
template <class Result, class Make>
taut_status give(Result* result, Make make) {
  if (result == nullptr) {
    return failed(TAUT_INVALID_INPUT, "the place for the result is a null pointer");
  }
  *result = {};
  try {
    *result = make();
    return TAUT_OK;
  } catch (const invalid_input& fault) {
    return failed(TAUT_INVALID_INPUT, fault.what());
  } catch (const out_of_memory& fault) {
    return failed(TAUT_OUT_OF_MEMORY, fault.what());
  } catch (const std::bad_alloc&) {
    return failed(TAUT_OUT_OF_MEMORY, "out of host memory");
  } catch (const device_error& fault) {
    return failed(TAUT_DEVICE_ERROR, fault.what());
  } catch (const std::exception& fault) {
    return failed(TAUT_OTHER_ERROR, fault.what());
  }
}

any_executor executor_of(taut_executor* executor) {
  if (executor == nullptr) {
    throw invalid_input{"the executor is a null pointer"};
  }
  return std::visit([](auto& own) { return any_executor{own}; }, executor->own);
}

template <class T>
void require_array(const T* first, std::size_t count, const char* name) {
  if (first == nullptr && count != 0) {
    throw invalid_input{std::string{"the "} + name + " are a null pointer"};
  }
}

any_host_points points_of(const double* points, std::size_t count, int dimension) {
  if (dimension != 2 && dimension != 3) {
    throw invalid_input{"points have 2 or 3 coordinates, not " + std::to_string(dimension)};
  }
  require_array(points, count, "points");
  return any_host_points{point_array::of(points, count, dimension)};
}

using either_hull = std::variant<hull2, hull3>;

taut_hull handed_over(either_hull found) {
  auto owner = std::make_unique<either_hull>(std::move(found));
  taut_hull hull{};
  std::visit(
      [&](const auto& own) {
        hull.dimension = own.dimension;
        hull.vertex_count = own.indices.size();
        hull.vertices = own.indices.data();
        hull.area = own.area;
        if constexpr (requires { own.volume; }) {
          hull.triangle_count = own.triangles.size();
          hull.triangles = reinterpret_cast<const std::uint64_t*>(own.triangles.data());
          hull.volume = own.volume;
        } else {
          hull.perimeter = own.perimeter;
        }
      },
      *owner);
  hull.owner = owner.release();
  return hull;
}

taut_mesh handed_over(triangulation found) {
  auto owner = std::make_unique<triangulation>(std::move(found));
  return {.dimension = owner->dimension,
          .simplex_count = owner->simplices.size(),
          .simplices = owner->simplices.values.data(),
          .neighbours = owner->neighbours.values.data(),
          .vertex_of = owner->vertex_of.data(),
          .owner = owner.release()};
}

template <class Owner, class Result>
void take_back(Result* result) {
  if (result != nullptr) {
    delete static_cast<Owner*>(std::exchange(*result, {}).owner);
  }
}

}  // namespace

extern "C" {

const char* taut_last_error() {
  return last_error.data();
}

taut_status taut_open_cpu(unsigned threads, taut_executor** executor) {
  return give(executor, [&] { return new taut_executor{cpu{threads}}; });
}

taut_status taut_open_gpu(int device, taut_executor** executor) {
  return give(executor, [&] { return new taut_executor{gpu::with_own_stream(device)}; });
}

void taut_close(taut_executor* executor) {
  delete executor;
}

taut_status taut_convex_hull(taut_executor* executor, const double* points, size_t count,
                             int dimension, taut_hull* hull) {
  return give(hull, [&] {
    const any_executor on = executor_of(executor);
    const any_host_points all = points_of(points, count, dimension);
    return dimension == 2 ? handed_over(convex_hull(on, any_host_points2{all}))
                          : handed_over(convex_hull(on, any_host_points3{all}));
  });
}

void taut_free_hull(taut_hull* hull) {
  take_back<either_hull>(hull);
}

taut_status taut_delaunay(taut_executor* executor, const double* points, size_t count,
                          int dimension, taut_mesh* mesh) {
  return give(mesh, [&] {
    return handed_over(delaunay(executor_of(executor), points_of(points, count, dimension)));
  });
}

taut_status taut_constrained_delaunay(taut_executor* executor, const double* points, size_t count,
                                      const int32_t* segments, size_t segment_count,
                                      taut_mesh* mesh) {
  return give(mesh, [&] {
    require_array(segments, segment_count, "segments");
    return handed_over(delaunay(executor_of(executor), points_of(points, count, 2),
                                any_host_segments{std::span{segments, 2 * segment_count}}));
  });
}

void taut_free_mesh(taut_mesh* mesh) {
  take_back<triangulation>(mesh);
}
}

}  // namespace taut::detail::c_interface
