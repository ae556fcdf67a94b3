// From labelled points on the GPU to each label's footprint and smallest rectangle, drawn as SVG on
// standard output. With no GPU, the same calls run on the CPU.
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iostream>
#include <random>
#include <span>
#include <vector>

#include <taut/geometry/measure.hpp>

namespace {

using point = taut::point2<double>;

struct scan {
  std::vector<point> points;
  std::vector<std::int32_t> labels;
};

/// Twelve vehicles at any angle, their returns all mixed up.
scan make_scan() {
  std::mt19937 random{1};
  const auto spread = [&](double size) {
    return size * ((static_cast<double>(random() % 10'000) / 1e4) - 0.5);
  };
  scan made;
  for (int i = 0; i < 720; ++i) {
    const auto label = static_cast<std::int32_t>(random() % 12);
    const int row = label / 6;
    const double along = spread(50 + (3 * label));
    const double across = spread(30);
    made.points.push_back(
        {55 + (100 * (label % 6)) + (along * std::cos(label)) - (across * std::sin(label)),
         55 + (100 * row) + (along * std::sin(label)) + (across * std::cos(label))});
    made.labels.push_back(label);
  }
  return made;
}

struct footprints {
  taut::hull2_groups hulls;
  std::vector<taut::hull_measures> measures;
};

footprints find_footprints(const scan& input) {
  try {
    taut::gpu gpu;
    const taut::device_buffer points{gpu, input.points};
    const taut::device_buffer labels{gpu, input.labels};
    const taut::device_hull2_groups hulls = taut::convex_hulls_by_label(gpu, points, labels);
    const auto measures = taut::measure(gpu, points, hulls);  // All is still on the device.
    return {hulls.to_host(), measures.to_host()};
  } catch (const taut::device_error& absence) {
    std::cerr << absence.what() << "; using the CPU\n";
    taut::cpu cpu;
    const taut::hull2_groups hulls = taut::convex_hulls_by_label(cpu, input.points, input.labels);
    return {hulls, taut::measure(cpu, input.points, hulls)};
  }
}

void draw(std::span<const point> ring, const char* style) {
  std::cout << "<polygon " << style << " points=\"";
  for (const point p : ring) {
    std::cout << p.x << ',' << p.y << ' ';
  }
  std::cout << "\"/>\n";
}

}  // namespace

int main() try {
  const scan input = make_scan();
  const footprints found = find_footprints(input);
  std::cout.precision(4);
  std::cout << R"(<svg xmlns="http://www.w3.org/2000/svg" width="610" height="210">)"
            << R"(<rect width="100%" height="100%" fill="white"/>)" << '\n';
  for (std::size_t g = 0; g < found.hulls.size(); ++g) {
    std::vector<point> ring;
    for (const std::uint64_t index : found.hulls.ring(g)) {
      ring.push_back(input.points[index]);
    }
    draw(ring, R"(fill="#cfe3f3" stroke="#0072b2")");
    draw(found.measures[g].min_rectangle.corners, R"(fill="none" stroke="#d55e00")");
  }
  std::cout << R"(<path stroke="#333" stroke-width="2" stroke-linecap="round" d=")";
  for (const point p : input.points) {
    std::cout << 'M' << p.x << ' ' << p.y << "h0";
  }
  std::cout << "\"/>\n<!-- " << found.hulls.size() << " footprints -->\n</svg>\n";
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
