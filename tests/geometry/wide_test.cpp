// Orientation and hulls on wide coordinates, against CGAL on exact rationals.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <taut/arith/decimal.hpp>
#include <taut/geometry/hull2/detail/wide_hull_call.hpp>
#include <taut/geometry/predicates.hpp>
#include <taut/geometry/predicates/detail/register_product.hpp>
#include <taut/geometry/predicates/detail/tensor_product.hpp>

#include "support/cgal_oracle.hpp"
#include "support/checks.hpp"
#include "support/fibers.hpp"
#include "support/wide_inputs.hpp"

namespace taut::testing {
namespace {

/// The points from `first` on, every `step`th one, in a copy of the input's words at `words`.
template <class View>
View view_of(const wide_input& input, const std::uint64_t* words, std::size_t first = 0,
             std::size_t step = 1) {
  const std::size_t limbs = input.limbs;
  return input.words.empty()
             ? View{}
             : View{words + (2 * first * limbs), words + (((2 * first) + 1) * limbs),
                    input.text.size() / step, 2 * step * limbs, input.limbs};
}

/// Each three points in a row are a test. If `shifted`, they start one limb past an aligned place.
batch_result orientations(const wide_input& input, arithmetic system, bool shifted = false) {
  std::vector<std::uint64_t> words(shifted ? 1 : 0);
  words.insert(words.end(), input.words.begin(), input.words.end());
  batch_result found{.signs = std::vector(input.text.size() / 3, static_cast<sign>(99)),
                     .counts = {}};
  const auto run = [&]<class View>(auto& executor, View, const std::uint64_t* at, auto& signs) {
    const auto corner = [&](std::size_t k) {
      return view_of<View>(input, at + (shifted ? 1 : 0), k, 3);
    };
    found.counts = orient2d(executor, corner(0), corner(1), corner(2), signs, system);
  };
  if (subject::current().kind() == backend_kind::gpu) {
    gpu& executor = subject::current().device();
    device_buffer signs{executor, found.signs};
    run(executor, device_wide_point2_view{}, device_buffer{executor, words}.data(), signs);
    found.signs = signs.to_host();
  } else {
    cpu executor;
    run(executor, wide_point2_view{}, words.data(), found.signs);
  }
  return found;
}

void require_same_signs(const wide_input& input, const std::vector<sign>& got) {
  const std::vector<sign> want = cgal_rational_orientations(input.text);
  REQUIRE(got.size() == want.size());
  const auto i = static_cast<std::size_t>(std::ranges::mismatch(got, want).in1 - got.begin());
  if (i < got.size()) {
    CAPTURE(i, input.text[3 * i], input.text[(3 * i) + 1], input.text[(3 * i) + 2]);
    REQUIRE(got[i] == want[i]);
  }
}

TEST_CASE("wide orientations equal CGAL's at every width", "[wide][executor]") {
  for (const int limbs :
       {1, 2, 3, 4, 5, 7, 8, 9, 14, 15, 16, 17, 31, 32, 33, 64, 65, 96, 97, 127, 128}) {
    for (const auto family : wide_families) {
      if (subject::current().brief() && family != "near line") {
        continue;
      }
      CAPTURE(limbs, family);
      const wide_input input =
          wide_points(family, limbs, std::size_t{3} * (8 + (600 / limbs)), limbs);
      require_same_signs(input, orientations(input, arithmetic::automatic).signs);
      require_same_signs(input, orientations(input, arithmetic::automatic, true).signs);
      for (const arithmetic system : {arithmetic::signed_digit, arithmetic::multi_modulus}) {
        CAPTURE(system);
        const batch_result forced = orientations(input, system);
        require_same_signs(input, forced.signs);
        REQUIRE(forced.counts == stage_counts{.wide = forced.signs.size()});
      }
    }
  }
}

TEST_CASE("large batches of wide tests equal CGAL's", "[wide][executor][large]") {
  const bool on_gpu = subject::current().kind() == backend_kind::gpu;
  const wide_input input = wide_points("near line", 9, on_gpu ? 600'003 : 30'003, 1);
  const batch_result found = orientations(input, arithmetic::automatic);
  require_same_signs(input, found.signs);
  CHECK(found.counts.filter + found.counts.wide == found.signs.size());
}

TEST_CASE("the filter on leading digits decides what is not degenerate", "[wide][executor]") {
  for (const int limbs : {2, 120}) {
    CAPTURE(limbs);
    const auto decided = [&](std::string_view family) {
      return orientations(wide_points(family, limbs, 600, 2), arithmetic::automatic).counts.filter;
    };
    CHECK(decided("disk") == 200);
    CHECK(decided("far cluster") > 180);
    CHECK(decided("parabola") == 0);
  }
}

template <int Limbs>
void check_registers(int limbs) {
  for (const auto family : wide_families) {
    CAPTURE(Limbs, limbs, family);
    const wide_input input = wide_points(family, limbs, 900, 3);
    const auto points =
        view_of<wide_point2_view>(input, input.words.data()).plane<detail::limb_span>();
    std::vector<sign> signs;
    for (std::size_t i = 0; i < points.size; i += 3) {
      signs.push_back(
          detail::orientation_in_registers<Limbs>(points[i], points[i + 1], points[i + 2], false));
    }
    require_same_signs(input, signs);
  }
}

template <int Blocks>
void check_tensors(int limbs, std::size_t tests) {
  using warp = fiber_group<32>;
  const auto bench = std::make_unique_for_overwrite<detail::tensor_orientation<Blocks, warp>>();
  for (const auto* const family : {"awkward", "near line", "range ends", "mixed widths"}) {
    CAPTURE(Blocks, limbs, family);
    const wide_input input = wide_points(family, limbs, 3 * tests, limbs);
    const auto points =
        view_of<wide_point2_view>(input, input.words.data()).plane<detail::limb_span>();
    std::vector<sign> signs(tests);
    run_fibers(warp::size, [&] {
      bench->clear();
      for (std::size_t i = 0; i < tests; ++i) {
        signs[i] = bench->decide(points[3 * i], points[(3 * i) + 1], points[(3 * i) + 2]);
      }
    });
    require_same_signs(input, signs);
  }
}

TEST_CASE("the GPU's products are exact when the host plays them", "[wide][host]") {
  check_registers<2>(1);
  check_registers<2>(2);
  check_registers<8>(7);
  check_registers<8>(8);
  check_tensors<2>(14, 10);
  check_tensors<2>(16, 10);
  check_tensors<3>(32, 10);
  check_tensors<5>(33, 3);
  check_tensors<5>(45, 3);
  check_tensors<5>(64, 3);
}

hull2 hull_of(const wide_input& input, const detail::hull2_tuning& tuning,
              detail::length_unit unit) {
  subject& tested = subject::current();
  const detail::wide_hull_call on_host{view_of<wide_point2_view>(input, input.words.data()), tuning,
                                       unit};
  cpu executor;
  const hull2 on_cpu = run_on_cpu(executor, on_host);
  if (tested.kind() == backend_kind::gpu) {
    const device_buffer words{tested.device(), input.words};
    const detail::wide_hull_call on_device{view_of<device_wide_point2_view>(input, words.data()),
                                           tuning, unit};
    REQUIRE(run_on_gpu(tested.device(), on_device).to_host() == on_cpu);
    REQUIRE(run_from_host(tested.device(), on_host) == on_cpu);
  } else if (tested.kind() == backend_kind::test) {
    detail::test_backend backend{input.words.size()};
    REQUIRE(run_on_test_backend(backend, on_host) == on_cpu);
  }
  return on_cpu;
}

/// The unit is such that the measures of the widest hulls are finite.
void require_right_hull(const wide_input& input, const detail::hull2_tuning& tuning) {
  const int exponent = input.limbs < 8 ? 0 : -19 * input.limbs;
  const hull2 got = hull_of(input, tuning, {.tens = exponent});
  const hull2 want = cgal_rational_hull(input.text, exponent);
  CAPTURE(got, want);
  REQUIRE(agrees(got, want));
}

TEST_CASE("wide hulls equal CGAL's on exact rationals", "[wide][backend]") {
  std::uint64_t seed = 0;
  for (const int limbs : {1, 2, 3, 17, 128}) {
    for (const auto family : wide_families) {
      for (const std::size_t count : {0, 1, 2, 3, 33, limbs < 8 ? 1000 : 100}) {
        if (!subject::current().brief() || (count > 33 && limbs == 2 && family == "disk")) {
          CAPTURE(limbs, family, count, ++seed);
          require_right_hull(wide_points(family, limbs, count, seed),
                             seed % 4 == 0 ? detail::hull2_tuning{} : eager_tuning);
        }
      }
    }
  }
}

TEST_CASE("culled wide hulls equal CGAL's", "[wide][backend][large]") {
  for (const auto family : wide_families) {
    CAPTURE(family);
    require_right_hull(wide_points(family, 3, 25'000, 1), {});
  }
}

TEST_CASE("a wide hull of nothing but vertices takes less scratch memory than its input",
          "[wide][host][large]") {
  constexpr std::uint64_t count = 100'000;
  std::vector<std::uint64_t> words;
  for (std::uint64_t x = 0; x < count; ++x) {
    words.insert(words.end(), {x, 0, 0, x * x});
  }
  cpu executor;
  const wide_point2_view points{words.data(), words.data() + 2, count, 4, 2};
  CHECK(convex_hull(executor, points).indices.size() == count);
  CHECK(executor.peak_scratch_bytes() < words.size() * sizeof(words[0]));
}

TEST_CASE("the cull drops most wide points, but none that is one unit outside", "[wide][host]") {
  const wide_input input = wide_points("disk", 4, 100'000, 1);
  detail::test_backend backend{1};
  const auto points =
      view_of<wide_point2_view>(input, input.words.data()).plane<detail::limb_span>();
  CHECK(cull_wide(backend, points, {}).size() < 5000);

  // Rounding hides that unit, and puts the point's image on the edge.
  const auto wide = from_string<wide_int<256>>;
  const std::string zeros(70, '0');
  std::vector<point2<wide_int<256>>> square;
  for (int i = 0; i < 20'000; ++i) {
    square.push_back({wide(std::to_string(i % 7) + zeros), wide(std::to_string(i % 5) + zeros)});
  }
  square.push_back({wide("3" + zeros), wide(fmt::format("4{:070}", 1))});
  cpu executor;
  CHECK(convex_hull(executor, square).indices == std::vector<std::uint64_t>{0, 20, 34, 20'000, 14});
}

TEMPLATE_TEST_CASE("arrays of wide_int points go in as they are", "[wide][executor]", wide_int<64>,
                   wide_int<640>) {
  const std::vector<point2<TestType>> a{{0, 0}, {4, 0}, {2, 1}, {4, -3}, {0, 0}};
  const std::vector<point2<TestType>> b(5, {8, 0});
  const std::vector<point2<TestType>> c(5, {-1, 0});
  const hull2 want{{0, 3, 1, 2}, 2, 8, 8 + (2 * std::sqrt(5.0))};
  const std::vector want_signs{sign::zero, sign::zero, sign::negative, sign::positive, sign::zero};
  const auto check = [&](auto& executor) {
    std::vector<sign> signs(5);
    orient2d(executor, a, b, c, signs);
    CHECK(signs == want_signs);
    CHECK(agrees(convex_hull(executor, a), want));
  };
  if (subject::current().kind() == backend_kind::gpu) {
    gpu& executor = subject::current().device();
    check(executor);
    const device_buffer points{executor, a};
    CHECK(agrees(convex_hull(executor, points).to_host(), want));
    device_buffer<sign> signs{executor, 5};
    device_buffer status{executor, std::vector<std::uint64_t>{99}};
    orient2d.async(executor, points, device_buffer{executor, b}, device_buffer{executor, c}, signs,
                   status);
    CHECK(signs.to_host() == want_signs);
    CHECK(status.to_host().front() == 0);
  } else {
    cpu executor;
    check(executor);
  }
}

TEST_CASE("a view in space reads each axis from its own limbs", "[wide][executor]") {
  // The corners of a tetrahedron of side 2^64, and the point (1, 1, 1) second.
  const std::vector<std::uint64_t> words{0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0,
                                         0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1};
  const auto view = [&]<class View>(View /*kind*/, const std::uint64_t* at) {
    return View{at, at + 10, at + 20, 5, 2, 2};
  };
  cpu host;
  const hull3 hull = convex_hull(host, view(wide_point3_view{}, words.data()));
  CHECK(hull.indices == std::vector<std::uint64_t>{0, 2, 3, 4});
  CHECK(hull.volume == Approx(0x1p192 / 6));
  if (subject::current().kind() == backend_kind::gpu) {
    gpu& device = subject::current().device();
    const device_buffer there{device, words};
    CHECK(convex_hull(device, view(device_wide_point3_view{}, there.data())).to_host() == hull);
  }
}

TEST_CASE("widths past the limit, or that differ, are refused", "[wide][host]") {
  const std::vector<std::uint64_t> words(300);
  const auto view = [&](int limbs) {
    return wide_point2_view{words.data(), words.data(), 1, 1, limbs};
  };
  CHECK_THROWS_WITH(view(129), "a wide coordinate has from 1 to 128 limbs (8192 bits), not 129");
  CHECK_THROWS_AS(view(0), invalid_input);
  cpu executor;
  std::vector<sign> signs(1);
  CHECK_THROWS_AS(orient2d(executor, view(2), view(2), view(3), signs), invalid_input);
}

}  // namespace
}  // namespace taut::testing
