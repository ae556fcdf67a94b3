#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include <taut/geometry/unique.hpp>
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

/// The rows to write, in order; with --unique, also how often each occurs.
template <class Point>
unique_points order_of(const sort_command& command, const point_set& points,
                       std::optional<gpu>& device) {
  const std::span keys{reinterpret_cast<const Point*>(points.coordinates.data()), points.size()};
  return with_executor(device, [&](auto& executor) {
    if (command.unique) {
      return unique(executor, keys);
    }
    unique_points all;
    all.first.resize(keys.size());
    argsort(executor, keys, all.first, command.method);
    return all;
  });
}

}  // namespace

void sort_command::run() const {
  input.check(output, 3);
  const std::string form = choose_format(*this);
  std::optional<gpu> device = demanded_gpu(backend);
  const point_set points = input.read(3);
  if (!device) {
    device = helpful_gpu(backend, method == sort_method::odd_even && points.size() >= gpu_points);
  }
  const unique_points order = points.dimension == 2
                                  ? order_of<point2<double>>(*this, points, device)
                                  : order_of<point3<double>>(*this, points, device);

  formats::output_file out{output};
  if (form == "csv") {
    out.print("index,x,y{}{}\n", points.dimension == 2 ? "" : ",z", unique ? ",count" : "");
  }
  for (std::size_t row = 0; row < order.first.size(); ++row) {
    const std::uint64_t index = order.first[row];
    const auto point =
        std::span{points.coordinates}.subspan(index * points.dimension, points.dimension);
    if (form == "text") {
      out.print("{}\n", fmt::join(point, " "));
    } else if (form == "csv") {
      out.print("{},{}{}\n", index, fmt::join(point, ","),
                unique ? fmt::format(",{}", order.counts[row]) : "");
    } else {
      out.print("{}\n", index);
    }
  }
  out.commit();
}

}  // namespace taut::cli
