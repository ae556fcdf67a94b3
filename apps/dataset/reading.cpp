#include "dataset/reading.hpp"

#include <algorithm>
#include <cmath>

#include <taut/geometry/hull_accumulator.hpp>

#include "dataset/breakline_files.hpp"
#include "dataset/central_points.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/letter_case.hpp"
#include "io/bytes/text_list.hpp"
#include "io/read/point_file.hpp"
#include "places/charts.hpp"

namespace taut::data {
namespace {

using io::message;
using io::option;

/// The accumulator holds this many points before it looks for inner ones,
constexpr std::size_t unsettled_points = std::size_t{1} << 18;

/// or this many where 2D chunks come thinned. Little is then left to do once the other threads are
/// idle. In 3D, so few would keep one thread busy for longer than all the others.
constexpr std::size_t unsettled_vertices = std::size_t{1} << 13;

/// Gets the chunks of one file after the other.
class collector final : public io::point_sink {
 public:
  /// With `on`, only what may be a vertex is held.
  collector(const read_request& request, row_groups earlier, executors* on)
      : request_{&request},
        on_{on},
        may_thin_{on != nullptr && !on->on_gpu() && request.options.group_by.empty() &&
                  request.options.stats.empty()},
        systems_{{request.systems.crs, request.systems.to_crs,
                  request.systems.planar || request.exact_decimal}} {
    all_.dimension = std::max(request.options.dimension, 2);
    all_.threads = request.options.threads;
    all_.groups = std::move(earlier);
    all_.groups.names = request.options.group_by;
    if (request.by_file) {
      all_.groups.names.insert(all_.groups.names.begin(), "file");
    }
    all_.stat_names = request.options.stats;
    if (request.exact_decimal) {
      if (request.options.where || request.percent || request.by_file ||
          !request.systems.to_crs.empty()) {
        throw io::file_error{message::of("{} does not work with {}, {}, {} or {}",
                                         option{"exact_decimal"}, option{"where"},
                                         option{"percent"}, option{"by_file"}, option{"to_crs"})};
      }
      all_.decimals = std::make_shared<io::exact_decimals>();
    }
  }

  dataset read(bool settled) && {
    io::read_options options = request_->options;
    options.exact = all_.decimals.get();
    const auto files = io::with_folders_listed(request_->files, options, request_->output);
    const std::set<std::string> exempt =
        request_->with_parts ? exempt_breaklines(files, options) : std::set<std::string>{};
    for (const std::string& file : files) {
      io::byte_source source = request_->open(file);
      file_ = {&source};
      options.where = where_ = exempt.contains(file) ? nullptr : request_->options.where;
      read_points(source, options, *this);
      finish_file();
      if (options.earlier.axis_names.empty()) {
        options.earlier = file_.chosen;
      }
    }
    all_.columns = io::joined(columns_, "; ");
    if (all_.withheld != 0) {
      options.warn(message::of("left out {} withheld point{}; {} takes {}", all_.withheld,
                               all_.withheld == 1 ? "" : "s", option{"keep_withheld"},
                               all_.withheld == 1 ? "it" : "them"));
    }
    all_.system = systems_.system();
    all_.geographic = systems_.is_geographic();
    if (request_->percent) {
      keep_central(*request_->percent);
    }
    check_stats();
    if (on_ != nullptr) {
      // Runs meet in wide integers, which only their vertices are worth. And a hull on the sphere
      // must not depend on which inner points happen to be left.
      if (settled || all_.geographic || held().runs.size() > 1) {
        vertices_.settle(executor());
      }
      all_.points = std::move(vertices_).held();
    } else if (all_.decimals && all_.count != 0) {
      all_.points.runs = {all_.decimals->to_integers(all_.dimension)};
    }
    require_agreement(all_, all_, message::of("{} for all files", option{"columns"}),
                      request_->systems.planar || request_->exact_decimal);
    return std::move(all_);
  }

 private:
  struct file_tally {
    const io::byte_source* source = nullptr;
    io::column_choice chosen{};
    std::string columns = "none";
    std::uint64_t points = 0;
    std::uint64_t rows = 0;
    std::uint64_t rejected = 0;
    std::uint64_t skipped = 0;
    std::uint64_t first_skipped = 0;
  };

  void start(const io::column_choice& chosen) override {
    file_.columns = io::joined(chosen.axis_names, ", ");
    file_.chosen = chosen;
    check_dimension(chosen.dimension());
    if (request_->options.columns.empty()) {
      all_.kinds.note_order(file_.source->name(), chosen);
    }
    const auto is_z = [](io::operand own) { return own.is_axis && own.place == 2; };
    all_.values_take_z =
        request_->use == number_use::values && std::ranges::any_of(chosen.summed, is_z);
    if (request_->use != number_use::stats &&
        std::ranges::any_of(chosen.summed, [&](io::operand own) {
          return own.is_axis && !(all_.values_take_z && is_z(own));
        })) {
      throw io::file_error{file_.source->name(),
                           "{} names one of the coordinates, {}: say which those are with {} or {}",
                           option_for(request_->use),
                           file_.columns,
                           option{"columns"},
                           option{"dim", "2"}};
    }
    if (all_.axis_names.empty()) {
      all_.axis_names = chosen.axis_names;
    }
    all_.dimension = chosen.dimension();
    kept_layout_ = all_.kept.layout_of(chosen, request_->options);
    systems_.start_file(file_.source->name(), chosen);
    if (on_ != nullptr && all_.count == 0) {
      const point_list earlier = std::move(vertices_).held();
      vertices_ = any_hull_accumulator{
          may_thin_ && all_.dimension == 2 ? unsettled_vertices : unsettled_points, selector()};
      vertices_.merge(executor(), earlier);
    }
  }

  [[nodiscard]] bool pictured() const { return request_->pictured && all_.dimension == 2; }
  [[nodiscard]] bool thins() const {
    return may_thin_ && !pictured() && !file_.chosen.names_each_row;
  }

  [[nodiscard]] bool wants_only_vertices() const override {
    return thins() && !systems_.needs_every_point() && !request_->decodes_all;
  }

  [[nodiscard]] any_hull_accumulator::selector selector() const {
    return systems_.may_be_geographic() ? places::possible_vertices : extreme_points;
  }

  void prepare(io::point_chunk& read, io::point_chunk& ready) const override {
    request_->interrupt_check();
    restore_long_integers(std::exchange(read.long_integers, {}), read.points);
    if (where_ && !read.is_filtered) {
      apply_filter(*where_, file_.chosen, read);
    }
    for (std::size_t k = 0; k < file_.chosen.summed.size() && request_->use == number_use::stats;
         ++k) {
      if (const io::operand own = file_.chosen.summed[k];
          !own.is_axis && all_.dimension == 2 && io::same_letters(all_.stat_names[k], "z")) {
        systems_.transform_heights(read, own.place, file_.chosen.decimal);
      }
    }
    systems_.prepare(read);
    if (thins()) {
      ready = read.thinned(selector()(io::this_thread_alone(), read.points, {}));
    } else {
      std::swap(read, ready);
    }
  }

  void take(io::point_chunk& ready) override {
    if (ready.refusal) {
      throw io::file_error{file_.source->name(), "row {}: {}", file_.rows + ready.refusal->row,
                           ready.refusal->reason};
    }
    if (file_.skipped == 0 && !ready.gaps.empty()) {
      file_.first_skipped = file_.rows + ready.gaps.front();
    }
    const std::size_t size = ready.points.size();
    file_.skipped += ready.gaps.size();
    const std::uint64_t count = size + ready.dropped - ready.withheld - ready.rejected;
    systems_.take(ready);
    if (pictured() && !all_.decimals) {
      add_to_picture(nearest_doubles(io::this_thread_alone(), ready.points));
    }
    file_.points += count;
    file_.rejected += ready.rejected;
    all_.count += count;
    all_.withheld += ready.withheld;
    all_.rejected += ready.rejected;

    const bool is_drained = request_->drain && !has_edges(ready);
    for (std::size_t k = 0; request_->with_parts && !is_drained && k < ready.parts.size(); ++k) {
      all_.parts.push_back({held().extent + ready.parts[k].first, ready.parts[k].kind});
    }
    point_list chunk{.extent = ready.rows()};
    for (std::size_t i = 0; i < size && chunk.extent != size; ++i) {
      chunk.indices.push_back(ready.row(i));
    }
    take_fields(ready, count, chunk);
    const std::size_t earlier_values = all_.values.size();
    if (!all_.stat_names.empty()) {
      const auto values =
          summed_values(file_.chosen, ready, file_.source->name(), file_.rows, request_->use);
      if (request_->percent || request_->use != number_use::stats) {
        all_.values.insert(all_.values.end(), values.begin(), values.end());
      } else {
        add_stats(values, chunk.labels);
      }
    }
    file_.rows += chunk.extent;
    chunk.runs.push_back(std::move(ready.points));
    if (on_ != nullptr) {
      vertices_.merge(executor(), chunk);
    } else if (is_drained) {
      drain(chunk, earlier_values);
    } else {
      all_.points.append(chunk);
    }
    ready.points = std::move(chunk.runs.front());  // The reader fills its memory again.
    all_.kept.thin(held());
    request_->interrupt_check();
    request_->progress(*file_.source, file_.points);
  }

  [[nodiscard]] bool has_edges(const io::point_chunk& ready) const {
    const auto is_curve = [](io::part_start own) { return own.kind >= io::part_kind::line; };
    return request_->with_parts && (std::ranges::any_of(ready.parts, is_curve) ||
                                    (!all_.parts.empty() && is_curve(all_.parts.back())));
  }

  /// The chunk's values are the last ones.
  void drain(point_list& chunk, std::size_t earlier_values) {
    dataset some;
    some.dimension = all_.dimension;
    some.threads = all_.threads;
    some.stat_names = all_.stat_names;
    some.values.assign(all_.values.begin() + static_cast<std::ptrdiff_t>(earlier_values),
                       all_.values.end());
    all_.values.resize(earlier_values);
    some.points = std::move(chunk);
    request_->drain(some, all_.points.extent);
    all_.points.extent += some.points.extent;
    chunk = std::move(some.points);
  }

  /// A point's first fields are its group's keys, and the next are kept. With those that were
  /// dropped, there are `count`.
  void take_fields(const io::point_chunk& ready, std::uint64_t count, point_list& chunk) {
    const std::size_t keys = request_->options.group_by.size();
    std::string file;
    if (request_->by_file) {
      io::append_field(file, file_.source->name());
    }
    if (request_->by_file && keys == 0 && count != 0) {
      chunk.labels.assign(ready.points.size(), all_.groups.add(file, count));
    }
    const auto cut_fields = [](std::string_view& rest, std::size_t many) {
      const std::string_view all = rest;
      for (; many > 0; --many) {
        io::cut_field(rest);
      }
      return all.substr(0, all.size() - rest.size());
    };
    for (std::size_t i = 0; i < ready.fields.size(); ++i) {
      std::string_view rest = ready.fields[i];
      if (const std::string_view own = cut_fields(rest, keys); keys != 0) {
        chunk.labels.push_back(file.empty() ? all_.groups.add(own)
                                            : all_.groups.add(file + std::string{own}));
      }
      const std::uint64_t row = held().extent + chunk.index(i);
      if (file_.chosen.names_each_row) {
        cut_fields(rest, file_.chosen.field_names.size() - keys);
        const std::size_t layout =
            all_.kept.layout_of(io::cut_field(rest), io::decimal_mark::point);
        all_.kept.add(row, layout, rest);
      } else {
        all_.kept.add(row, kept_layout_, cut_fields(rest, file_.chosen.kept_fields));
      }
    }
  }

  /// A map's projection is known only at the end, so it keeps evenly many of the points themselves.
  void add_to_picture(std::span<const double> coordinates) {
    constexpr std::size_t most_sampled = std::size_t{1} << 20;
    all_.density.add(coordinates, 2);
    for (std::size_t i = 0; systems_.may_be_geographic() && 2 * i < coordinates.size(); ++i) {
      if ((all_.count + i) % sample_step_ == 0) {
        all_.sample.push_back({coordinates[2 * i], coordinates[(2 * i) + 1]});
      }
      if (all_.sample.size() == most_sampled) {
        std::erase_if(all_.sample, [&](const point2<double>& own) {
          return (&own - all_.sample.data()) % 2 != 0;
        });
        sample_step_ *= 2;
      }
    }
  }

  /// Of a coordinate, they must be what their name says.
  void check_stats() const {
    const std::vector<io::operand>& summed = file_.chosen.summed;
    for (std::size_t k = 0; k < all_.stats.size() && !summed.empty(); ++k) {
      const auto [is_axis, axis] = summed[k % summed.size()];
      const std::string& name = all_.stat_names[k % summed.size()];
      if (is_axis && axis < 2 && !request_->systems.to_crs.empty() &&
          !io::same_letters(name, axis == 0 ? "x" : "y")) {
        throw io::file_error{message::of("{} changes {}, so {} calls it {}", option{"to_crs"}, name,
                                         option{"stats"}, axis == 0 ? "x" : "y")};
      }
      if (is_axis && axis == 0 && all_.geographic &&
          all_.stats[k].greatest - all_.stats[k].least > 180) {
        throw io::file_error{
            message::of("{}: longitudes that go round the globe's seam have no least or mean; take "
                        "the bounds and the centroid, or give {}",
                        option{"stats"}, option{"planar"})};
      }
    }
  }

  void add_stats(std::span<const double> values, std::span<const std::uint64_t> labels) {
    const std::size_t each = all_.stat_names.size();
    all_.stats.resize(each * all_.group_count());
    for (std::size_t k = 0; k < values.size(); ++k) {
      all_.stats[(each * (labels.empty() ? 0 : labels[k / each])) + (k % each)].add(values[k]);
    }
  }

  void keep_central(double percent) {
    const std::vector<std::uint64_t> places = central_points(
        all_.nearest(), all_.dimension, all_.geographic, all_.points.labels, percent);
    all_.hold_only(places);
    all_.rejected += std::exchange(all_.count, places.size()) - places.size();
    std::ranges::fill(all_.groups.counts, 0);
    for (const std::uint64_t label : all_.points.labels) {
      ++all_.groups.counts[label];
    }
    const std::size_t each = all_.stat_names.size();
    for (std::size_t k = 0; k < each * places.size(); ++k) {
      all_.values[k] = all_.values[(each * places[k / each]) + (k % each)];
    }
    all_.values.resize(each * places.size());
    add_stats(all_.values, all_.points.labels);
  }

  void finish_file() {
    const io::byte_source& source = *file_.source;
    if (file_.skipped != 0) {
      request_->options.warn(
          message::of("{}: left out {} of {} rows for invalid coordinates, first row {}",
                      source.name(), file_.skipped, file_.rows, file_.first_skipped));
    }
    if (file_.points == 0) {
      request_->options.warn(file_.rejected == 0 ? message{source.name() + " has no points"}
                                                 : message::of("{} has no points that pass {}",
                                                               source.name(), option{"where"}));
    }
    all_.parts.push_back({held().extent, io::part_kind::points});
    all_.kinds.degrees = systems_.file_has_named_degrees() ? source.name() : all_.kinds.degrees;
    systems_.finish_file();
    if (std::ranges::find(columns_, file_.columns) == columns_.end()) {
      columns_.push_back(file_.columns);
    }
    all_.bytes += std::max<std::uint64_t>(source.progress().total, source.progress().done);
  }

  void check_dimension(int dimension) const {
    if (!all_.axis_names.empty() && dimension != all_.dimension) {
      throw io::file_error{file_.source->name(),
                           "columns {} make {}D points, but those before were {}D{}",
                           file_.columns,
                           dimension,
                           all_.dimension,
                           request_->options.takes_z
                               ? message{": heights must be in every file, or in none"}
                               : io::flatten_advice(": ")};
    }
  }

  [[nodiscard]] const point_list& held() const {
    return on_ != nullptr ? vertices_.held() : all_.points;
  }
  any_executor executor() { return on_->for_hull(held().size(), all_.dimension); }

  const read_request* request_;
  executors* on_;
  bool may_thin_;
  std::shared_ptr<const io::point_filter> where_;  ///< For the file in hand.
  system_tally systems_;
  any_hull_accumulator vertices_;
  std::uint64_t sample_step_ = 1;
  std::size_t kept_layout_ = 0;
  dataset all_;
  file_tally file_;
  std::vector<std::string> columns_;  ///< Each distinct choice of them.
};

}  // namespace

dataset read_all(const read_request& request, row_groups earlier) {
  dataset read = collector{request, std::move(earlier), nullptr}.read(false);
  if (request.pictured && read.decimals && read.dimension == 2) {
    read.density.add(read.nearest(), 2);
  }
  return read;
}

dataset read_vertices(const read_request& request, executors& on, bool settled) {
  // Doubles cannot tell which decimals are inside, and a mean is known only at the end.
  if (!request.exact_decimal && !request.percent) {
    return collector{request, {}, &on}.read(settled);
  }
  dataset read = read_all(request);
  if (read.geographic) {
    read.hold_only(places::possible_vertices(on.pick().host(), read.exact(), read.points.labels));
  }
  return read;
}

}  // namespace taut::data
