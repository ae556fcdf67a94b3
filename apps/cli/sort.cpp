#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <taut/geometry/unique.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output_choice.hpp"
#include "cli/stopwatch.hpp"
#include "io/bytes/output_file.hpp"

namespace taut::cli {
namespace {

/// The CPU's cores sort points about as fast as the bus carries them both ways. Only odd-even
/// transposition is work enough for a GPU, and this many points of it to repay starting one.
constexpr std::size_t gpu_sort_points = std::size_t{1} << 21;

}  // namespace

void sort_command::run() const {
  check();
  const std::string form = choose_row_format(format, output, row_formats);
  data::executors on{backend};
  stopwatch watch{timing};
  const data::dataset points = read_all(on_console(input));
  watch.lap("read");

  const any_executor executor =
      on.pick(method == sort_method::odd_even && points.count >= gpu_sort_points);
  const unique_points order =
      unique ? taut::unique(executor, points.exact())
             : unique_points{sorted_indices(executor, points.exact(), method), {}, {}};
  watch.lap("sort");

  io::output_file out{output};
  if (form == "csv") {
    out.print("index,x,y{}{}\n", points.dimension == 2 ? "" : ",z", unique ? ",count" : "");
  }
  for (std::size_t row = 0; row < order.first.size(); ++row) {
    const std::uint64_t place = order.first[row];
    const auto point = [&](char delimiter) {
      return points.text(place, 0) + delimiter + points.text(place, 1) +
             (points.dimension == 2 ? "" : delimiter + points.text(place, 2));
    };
    if (form == "text") {
      out.print("{}\n", point(' '));
    } else if (form == "csv") {
      out.print("{},{}{}\n", points.points.index(place), point(','),
                unique ? fmt::format(",{}", order.counts[row]) : "");
    } else {
      out.print("{}\n", points.points.index(place));
    }
  }
  out.commit();
  watch.lap("write");
}

}  // namespace taut::cli
