// A dataset's points as hulls take them: geographic ones in their groups' charts.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "dataset/dataset.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/text_list.hpp"
#include "places/charts.hpp"

namespace taut::data {

class charted_points {
 public:
  /// The dataset must outlive this. With `may_project`, 3D points round a pole throw file_error.
  explicit charted_points(const dataset& read, bool may_project = true) : read_{&read} {
    if (cpu host{read.threads}; read.geographic) {
      charts_ = places::charts_of(host, read.exact(), read.points.labels, read.group_count(),
                                  may_project);
      refuse_polar_solids();
      moved_ = places::charted(host, charts_, read.exact(), read.points.labels);
    }
  }

  /// Other points in the charts of these. They may have further groups.
  charted_points(const dataset& others, const charted_points& like)
      : read_{&others}, charts_{like.charts_} {
    if (cpu host{others.threads}; like.read_->geographic) {
      charts_.resize(std::max(charts_.size(), others.group_count()));
      moved_ = places::charted(host, charts_, others.exact(), others.points.labels);
    }
  }

  [[nodiscard]] any_host_points exact() const { return moved_ ? moved_->view() : read_->exact(); }

  /// Those of `others` that are on an edge of these points' hull, though a chart may not show it.
  [[nodiscard]] std::vector<places::edge_point> edge_points(const dataset& others) const {
    cpu host{others.threads};
    return places::edge_points(host, charts_, read_->exact(), read_->points.labels, others.exact(),
                               others.points.labels);
  }

  /// None unless the points are geographic.
  [[nodiscard]] std::optional<places::chart> chart(std::size_t group) const {
    if (!read_->geographic) {
      return std::nullopt;
    }
    return group < charts_.size() ? charts_[group] : places::chart{};
  }

 private:
  void refuse_polar_solids() const {
    const auto polar =
        std::ranges::find(charts_, places::chart::kind::hemisphere, &places::chart::type);
    if (read_->dimension == 2 || polar == charts_.end()) {
      return;
    }
    const std::string group =
        read_->grouped()
            ? " of group " + io::joined(read_->groups.keys.at(polar - charts_.begin()), ", ")
            : "";
    throw io::file_error{io::message::of(
        "the points{} surround a pole, which no 3D hull of degrees covers: give {} with a polar "
        "map, {} for their outline, or {} for plain numbers",
        group, io::option{"to_crs"}, io::option{"dim", "2"}, io::option{"planar"})};
  }

  const dataset* read_;
  std::vector<places::chart> charts_;
  std::optional<point_buffer> moved_;
};

}  // namespace taut::data
