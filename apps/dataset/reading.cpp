#include "dataset/reading.hpp"

#include <algorithm>
#include <cmath>

#include <taut/geometry/hull_accumulator.hpp>

#include "io/bytes/file_error.hpp"
#include "io/bytes/text_list.hpp"
#include "io/read/point_file.hpp"

namespace taut::data {
namespace {

using io::message;
using io::option;

/// The accumulator holds this many points before it looks for inner ones,
constexpr std::size_t unsettled_points = std::size_t{1} << 18;

/// or this many where chunks come thinned. Little is then left to do once the other threads are
/// idle.
constexpr std::size_t unsettled_vertices = std::size_t{1} << 13;

/// Gets the chunks of one file after the other.
class collector final : public io::point_sink {
 public:
  /// With `on`, only what may be a vertex is held.
  collector(const read_request& request, row_groups earlier, executors* on)
      : request_{&request},
        on_{on},
        may_thin_{on != nullptr && !on->on_gpu() && request.options.group_by.empty()},
        vertices_{may_thin_ ? unsettled_vertices : unsettled_points} {
    all_.dimension = std::max(request.options.dimension, 2);
    all_.threads = request.options.threads;
    all_.groups = std::move(earlier);
    all_.groups.names = request.options.group_by;
    if (request.exact_decimal) {
      all_.decimals = std::make_shared<io::exact_decimals>();
    }
  }

  dataset read(bool settled) && {
    io::read_options options = request_->options;
    options.exact = all_.decimals.get();
    for (const std::string& file : request_->files) {
      io::byte_source source = request_->open(file);
      file_ = {&source};
      read_points(source, options, *this);
      finish_file();
      if (options.earlier.axis_names.empty()) {
        options.earlier = file_.chosen;
      }
      if (!all_.axis_names.empty() && options.keep == std::vector<std::string>{"all"}) {
        options.keep = all_.kept_names;  // Later files must have the first one's columns.
      }
    }
    all_.columns = io::joined(columns_, "; ");
    if (all_.withheld != 0) {
      options.warn(message::of("left out {} withheld point{}; {} takes {}", all_.withheld,
                               all_.withheld == 1 ? "" : "s", option{"keep_withheld"},
                               all_.withheld == 1 ? "it" : "them"));
    }
    if (on_ != nullptr) {
      // Runs meet in wide integers, which only their vertices are worth.
      if (settled || held().runs.size() > 1) {
        vertices_.settle(executor());
      }
      all_.points = std::move(vertices_).held();
    } else if (all_.decimals && all_.count != 0) {
      all_.points.runs = {all_.decimals->to_integers(all_.dimension)};
    }
    return std::move(all_);
  }

 private:
  struct file_tally {
    const io::byte_source* source = nullptr;
    io::column_choice chosen{};
    std::string columns = "none";
    std::uint64_t points = 0;
    std::uint64_t skipped = 0;
    std::uint64_t first_skipped = 0;
  };

  void start(const io::column_choice& chosen) override {
    file_.columns = io::joined(chosen.axis_names, ", ");
    file_.chosen = chosen;
    check_dimension(chosen.dimension());
    if (all_.axis_names.empty()) {
      all_.axis_names = chosen.axis_names;
    }
    all_.dimension = chosen.dimension();
    all_.geographic |= chosen.geographic;
    all_.kept_names.assign(chosen.field_names.begin() + std::ssize(all_.groups.names),
                           chosen.field_names.end());
  }

  [[nodiscard]] bool pictured() const { return request_->pictured && all_.dimension == 2; }
  [[nodiscard]] bool wants_only_vertices() const override { return may_thin_ && !pictured(); }

  void prepare(io::point_chunk& read, io::point_chunk& ready) const override {
    request_->interrupt_check();
    restore_long_integers(std::exchange(read.long_integers, {}), read.points);
    if (wants_only_vertices()) {
      ready = read.thinned(extreme_points(io::this_thread_alone(), read.points));
    } else {
      std::swap(read, ready);
    }
  }

  void take(io::point_chunk& ready) override {
    if (file_.skipped == 0 && !ready.gaps.empty()) {
      file_.first_skipped = file_.points + ready.gaps.front();
    }
    const std::size_t size = ready.points.size();
    file_.skipped += ready.gaps.size();
    file_.points += size + ready.dropped;
    all_.count += size + ready.dropped;
    all_.withheld += ready.withheld.size();
    if (pictured() && !all_.decimals) {
      all_.density.add(nearest_doubles(io::this_thread_alone(), ready.points), 2);
    }

    point_list chunk{.extent = ready.rows()};
    for (std::size_t i = 0; i < size && chunk.extent != size; ++i) {
      chunk.indices.push_back(ready.row(i));
    }
    take_fields(ready, chunk);
    chunk.runs.push_back(std::move(ready.points));
    if (on_ != nullptr) {
      vertices_.merge(executor(), chunk);
    } else {
      all_.points.append(chunk);
    }
    ready.points = std::move(chunk.runs.front());  // The reader fills its memory again.
    if (all_.kept.size() > 2 * held().size()) {
      std::erase_if(all_.kept, [&, none = held().size()](const auto& row) {
        return held().place_of(row.first) == none;
      });
    }
    request_->interrupt_check();
    request_->progress(*file_.source, file_.points);
  }

  /// A point's first fields are its group's keys, and the others are kept.
  void take_fields(const io::point_chunk& ready, point_list& chunk) {
    for (std::size_t i = 0; i < ready.fields.size(); ++i) {
      const std::string_view fields = ready.fields[i];
      std::string_view others = fields;
      for (std::size_t k = 0; k < all_.groups.names.size(); ++k) {
        io::cut_field(others);
      }
      if (all_.grouped()) {
        chunk.labels.push_back(all_.groups.add(fields.substr(0, fields.size() - others.size())));
      }
      if (!all_.kept_names.empty()) {
        all_.kept.emplace_back(held().extent + chunk.index(i), others);
      }
    }
  }

  void finish_file() {
    const io::byte_source& source = *file_.source;
    if (file_.skipped != 0) {
      request_->options.warn(message::of(
          "{}: left out {} of {} rows for invalid coordinates, first row {}", source.name(),
          file_.skipped, file_.skipped + file_.points, file_.first_skipped));
    }
    if (file_.points == 0) {
      request_->options.warn(source.name() + " has no points");
    }
    if (std::ranges::find(columns_, file_.columns) == columns_.end()) {
      columns_.push_back(file_.columns);
    }
    all_.bytes += std::max<std::uint64_t>(source.progress().total, source.progress().done);
  }

  void check_dimension(int dimension) const {
    if (dimension > request_->highest_dimension) {
      throw io::file_error{file_.source->name(),
                           "columns {} make 3D points, and this command takes 2D ones only: use {} "
                           "for the first two, or name two with {}",
                           file_.columns, option{"dim", "2"}, option{"columns"}};
    }
    if (!all_.axis_names.empty() && dimension != all_.dimension) {
      throw io::file_error{
          file_.source->name(), "columns {} make {}D points, but those before were {}D{}",
          file_.columns,        dimension,
          all_.dimension,       io::flatten_advice(": ")};
    }
  }

  [[nodiscard]] const point_list& held() const {
    return on_ != nullptr ? vertices_.held() : all_.points;
  }
  any_executor executor() { return on_->for_hull(held().size(), all_.dimension); }

  const read_request* request_;
  executors* on_;
  bool may_thin_;
  any_hull_accumulator vertices_;
  dataset all_;
  file_tally file_;
  std::vector<std::string> columns_;  ///< Each distinct choice of them.
};

/// Warns if the longitudes of a group lie more than 180 degrees apart.
void warn_of_antimeridian(const dataset& read, const io::read_options& options) {
  struct extent {
    double west = 180;
    double east = -180;
    double latitude = 0;
  };
  std::vector<extent> extents(std::max<std::size_t>(read.groups.keys.size(), 1));
  const std::span degrees = read.nearest();
  for (std::size_t i = 0; 2 * i < degrees.size(); ++i) {
    extent& own = extents[read.grouped() ? read.points.labels[i] : 0];
    own = {std::min(own.west, degrees[2 * i]), std::max(own.east, degrees[2 * i]),
           std::max(own.latitude, std::fabs(degrees[(2 * i) + 1]))};
  }
  // Beyond these bounds, the points are projected or have been moved already.
  const auto crossing = std::ranges::count_if(extents, [](const extent& own) {
    return own.east - own.west > 180 && own.west > -181 && own.east < 181 && own.latitude < 91;
  });
  if (crossing != 0) {
    options.warn(message::of(
        "{} more than 180 degrees of longitude, and may cross the antimeridian. Hulls "
        "are planar: to go that way round, add 360 to the negative longitudes",
        read.grouped() ? fmt::format("{} of the groups span", crossing) : "the points span"));
  }
}

}  // namespace

dataset read_all(const read_request& request, row_groups earlier) {
  dataset read = collector{request, std::move(earlier), nullptr}.read(false);
  if (request.pictured && read.decimals && read.dimension == 2) {
    read.density.add(read.nearest(), 2);
  }
  return read;
}

dataset read_vertices(const read_request& request, executors& on, bool settled) {
  if (request.exact_decimal) {
    return read_all(request);  // Doubles cannot tell which of them are inside.
  }
  dataset read = collector{request, {}, &on}.read(settled);
  if (read.geographic && read.dimension == 2) {
    warn_of_antimeridian(read, request.options);
  }
  return read;
}

}  // namespace taut::data
