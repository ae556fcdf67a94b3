#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <taut/geometry/unique.hpp>
#include <taut/sort/sort.hpp>

#include "cli/commands.hpp"
#include "cli/output_choice.hpp"
#include "cli/stopwatch.hpp"
#include "io/bytes/output_file.hpp"
#include "io/bytes/text_list.hpp"

namespace taut::cli {
namespace {

/// The CPU's cores sort points about as fast as the bus carries them both ways. Only odd-even
/// transposition is work enough for a GPU, and this many points of it to repay starting one.
constexpr std::size_t gpu_sort_points = std::size_t{1} << 21;

/// The rows to write, in order; with --unique, also how often each occurs.
template <class Point>
unique_points order_of(const sort_command& command, const point_set& points,
                       std::optional<gpu>& device) {
  const std::vector<double> image = points.exact_image();
  const double* const coordinates = image.empty() ? points.nearest().data() : image.data();
  const std::span keys{reinterpret_cast<const Point*>(coordinates), points.size()};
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
  const std::string form = choose_row_format(format, output, row_formats);
  std::optional<gpu> device = demanded_gpu(backend);
  stopwatch watch{timing};
  const point_set points = input.read(3);
  watch.lap("read");
  if (!device) {
    device =
        helpful_gpu(backend, method == sort_method::odd_even && points.size() >= gpu_sort_points);
  }
  const unique_points order = points.dimension == 2
                                  ? order_of<point2<double>>(*this, points, device)
                                  : order_of<point3<double>>(*this, points, device);
  watch.lap("sort");

  io::output_file out{output};
  if (form == "csv") {
    out.print("index,x,y{}{}\n", points.dimension == 2 ? "" : ",z", unique ? ",count" : "");
  }
  for (std::size_t row = 0; row < order.first.size(); ++row) {
    const std::uint64_t index = points.row(order.first[row]);
    const auto point =
        points.nearest().subspan(order.first[row] * points.dimension, points.dimension);
    if (form == "text") {
      out.print("{}\n", io::joined(point, " "));
    } else if (form == "csv") {
      out.print("{},{}{}\n", index, io::joined(point, ","),
                unique ? fmt::format(",{}", order.counts[row]) : "");
    } else {
      out.print("{}\n", index);
    }
  }
  out.commit();
  watch.lap("write");
}

}  // namespace taut::cli
