#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include <taut/geometry/point.hpp>
#include <taut/sort/sort.hpp>

#include "cli/commands.hpp"
#include "formats/output_file.hpp"

namespace taut::cli {
namespace {

/// The CPU's cores sort points about as fast as the bus carries them both ways. Only odd-even
/// transposition is work enough for a GPU, and this many points of it to repay starting one.
constexpr std::size_t gpu_points = std::size_t{1} << 21;

std::string choose_format(const sort_command& command) {
  if (!command.format.empty()) {
    return command.format;
  }
  const std::string extension = formats::extension_of(command.output);
  if (extension == ".csv" || extension == ".indices") {
    return extension.substr(1);
  }
  if (extension.empty() || extension == ".txt" || extension == ".xyz") {
    return "text";
  }
  throw usage_error{"no output format has the extension " + extension + ": name one with --format"};
}

template <class Point>
std::vector<std::uint64_t> order_of(const point_set& points, std::optional<gpu>& device,
                                    sort_method method) {
  const std::span keys{reinterpret_cast<const Point*>(points.coordinates.data()), points.size()};
  std::vector<std::uint64_t> order(keys.size());
  if (device) {
    argsort(*device, keys, order, method);
  } else {
    cpu host;
    argsort(host, keys, order, method);
  }
  return order;
}

}  // namespace

void sort_command::run() const {
  input.check(output);
  const std::string form = choose_format(*this);
  std::optional<gpu> device = demanded_gpu(backend);
  const point_set points = input.read(3);
  if (!device) {
    device = helpful_gpu(backend, method == sort_method::odd_even && points.size() >= gpu_points);
  }
  const std::vector<std::uint64_t> order = points.dimension == 2
                                               ? order_of<point2<double>>(points, device, method)
                                               : order_of<point3<double>>(points, device, method);

  formats::output_file out{output};
  if (form == "csv") {
    out.print("index,x,y{}\n", points.dimension == 2 ? "" : ",z");
  }
  for (const std::uint64_t index : order) {
    const auto point =
        std::span{points.coordinates}.subspan(index * points.dimension, points.dimension);
    if (form == "text") {
      out.print("{}\n", fmt::join(point, " "));
    } else if (form == "csv") {
      out.print("{},{}\n", index, fmt::join(point, ","));
    } else {
      out.print("{}\n", index);
    }
  }
  out.commit();
}

}  // namespace taut::cli
