#include "cli/point_input.hpp"

#include <algorithm>
#include <cstdio>
#include <optional>

#include "cli/progress_bar.hpp"
#include "cli/usage_error.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/output_file.hpp"
#include "io/bytes/text_list.hpp"
#include "io/read/point_file.hpp"

namespace taut::cli {
namespace {

/// What the files so far have settled for the later ones.
struct file_series {
  int highest_dimension;
  int dimension = 0;
  std::vector<std::string> columns{};  ///< Each distinct choice of them.
};

/// Stands between one file's reader and the collector.
class file_sink final : public io::point_sink {
 public:
  file_sink(const point_input& input, const io::byte_source& source, file_series& series,
            point_collector& collector)
      : input_{&input},
        source_{&source},
        series_{&series},
        collector_{&collector},
        bar_{source.name()} {}

  void start(const io::point_layout& layout) override {
    columns_ = io::joined(layout.axis_names, ", ");
    check_dimension(layout.dimension());
    point_set& points = collector_->points;
    if (series_->dimension == 0) {
      points.axis_names = layout.axis_names;
    }
    points.dimension = series_->dimension = layout.dimension();
    points.geographic |= layout.geographic;
    points.kept_names.assign(layout.field_names.begin() + std::ssize(points.groups.names),
                             layout.field_names.end());
    collector_->start(layout);
  }

  std::optional<io::interior_sieve> sieve_for(const io::stored_points& sample) override {
    return collector_->sieve_for(sample);
  }

  void prepare(io::point_chunk& read, io::point_chunk& ready) const override {
    collector_->prepare(read, ready);
  }

  void take(io::point_chunk& ready) override {
    if (skipped_ == 0 && !ready.gaps.empty()) {
      first_skipped_ = points_ + ready.gaps.front();
    }
    skipped_ += ready.gaps.size();
    points_ += ready.points.size() + ready.dropped;
    collector_->take(ready);
    if (input_->watch) {
      input_->watch();
    } else {
      bar_.show(source_->progress().done, source_->progress().total, points_);
    }
  }

  void interrupt_with(const std::string& doubt) {
    bar_.erase();
    input_->watch ? input_->options.warn(doubt) : warn(doubt);
  }

  void finish() {
    if (skipped_ != 0) {
      interrupt_with(fmt::format("{}: left out {} of {} rows for invalid coordinates, first row {}",
                                 source_->name(), skipped_, skipped_ + points_, first_skipped_));
    }
    if (points_ == 0) {
      interrupt_with(source_->name() + " has no points");
    }
    if (std::ranges::find(series_->columns, columns_) == series_->columns.end()) {
      series_->columns.push_back(columns_);
    }
  }

 private:
  void check_dimension(int dimension) const {
    if (dimension > series_->highest_dimension) {
      throw io::file_error{source_->name(),
                           "columns {} make 3D points, and this command takes 2D ones only: "
                           "use --dim 2 for the first two, or name two with --columns",
                           columns_};
    }
    if (series_->dimension != 0 && dimension != series_->dimension) {
      throw io::file_error{
          source_->name(),
          "columns {} make {}D points, but those before were {}D: --dim 2 uses x and y", columns_,
          dimension, series_->dimension};
    }
  }

  const point_input* input_;
  const io::byte_source* source_;
  file_series* series_;
  point_collector* collector_;
  progress_bar bar_;
  std::string columns_ = "none";
  std::uint64_t points_ = 0;
  std::uint64_t skipped_ = 0;
  std::uint64_t first_skipped_ = 0;
};

}  // namespace

void warn(const std::string& doubt) {
  fmt::print(stderr, "taut: {}\n", doubt);
}

void warn_if_rounded(const point_set& points) {
  const auto is_long = [](std::int64_t value) {
    return value > std::int64_t{1} << 53 || value < -(std::int64_t{1} << 53);
  };
  for (const io::stored_points& run : points.runs) {
    const auto* const values = std::get_if<std::vector<std::int64_t>>(&run.values);
    for (std::size_t at = 0; values != nullptr && at < values->size(); ++at) {
      const bool is_unsigned = run.frame.offset.at(at % run.dimension) == io::unsigned_offset;
      if (is_long((*values)[at] ^ (is_unsigned ? std::numeric_limits<std::int64_t>::min() : 0))) {
        warn("this command takes integers beyond 2^53 as the nearest doubles");
        return;
      }
    }
  }
}

void require_one_standard_input(const std::string& first, const std::string& second) {
  if (first == "-" && second == "-") {
    throw usage_error{"only one of the two files can be standard input"};
  }
}

void require_output(const std::string& output, std::span<const std::string> inputs) {
  for (const std::string& file : inputs) {
    if (io::overwrites(output, file)) {
      throw usage_error{"the output " + output + " is also an input"};
    }
  }
  io::require_writable(output);
}

void point_input::check(const std::string& output, int highest_dimension) const {
  if (options.dimension > highest_dimension) {
    throw usage_error{"this command takes 2D points only: --dim 2 uses x and y"};
  }
  if (options.columns.size() == 1 || options.columns.size() > 3) {
    throw usage_error{
        "--columns takes the columns of x and y, and of z if there is one, as in "
        "--columns lon,lat"};
  }
  require_output(output, files);
}

std::string point_input::stream(int highest_dimension, point_collector& collector) const {
  point_set& points = collector.points;
  points.dimension = std::max(options.dimension, 2);
  points.groups.names = options.group_by;
  file_series series{highest_dimension};
  io::read_options asked = options;
  std::uint64_t bytes = 0;
  for (const std::string& file : files) {
    io::byte_source source{file};
    file_sink sink{*this, source, series, collector};
    asked.warn = [&sink](const std::string& doubt) { sink.interrupt_with(doubt); };
    io::read_points(source, asked, sink);
    sink.finish();
    bytes += std::max<std::uint64_t>(source.progress().total, source.progress().done);
    if (series.dimension != 0 && options.keep == std::vector<std::string>{"all"}) {
      asked.keep = points.kept_names;  // Later files must have the first one's columns.
    }
  }
  points.columns = io::joined(series.columns, "; ");
  return fmt::format("{:.1f} MB, {} points", static_cast<double>(bytes) / 1e6, points.count);
}

point_set point_input::read(int highest_dimension, io::row_groups earlier) const {
  point_collector collector;
  collector.points.groups = std::move(earlier);
  stream(highest_dimension, collector);
  warn_if_rounded(collector.points);
  return std::move(collector.points);
}

}  // namespace taut::cli
