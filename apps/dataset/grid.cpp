#include "dataset/grid.hpp"

#include <algorithm>
#include <utility>

#include "dataset/mesh_features.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/spill_file.hpp"
#include "places/charts.hpp"

namespace taut::data {
namespace {

/// Longitudes are cut at their widest gap.
survey_piece unwound_piece(const survey& all) {
  std::vector<places::degrees> positions = all.held.positions();
  std::ranges::copy(all.breaklines.positions(), std::back_inserter(positions));
  const places::chart own = all.geographic ? places::chart::of(positions, false) : places::chart{};
  for (std::size_t k = 0; all.geographic && k < positions.size(); ++k) {
    positions[k].x = own.unwound(positions[k].x);
  }
  return piece_of(positions);
}

class tiled_grid {
 public:
  tiled_grid(const grid_request& request, executors& on, const grid_target& target)
      : request_{&request},
        on_{&on},
        target_{&target},
        budget_{request.memory},
        spilled_{request.spill_folder} {}

  grid_report make() {
    survey_ = read_survey(
        *request_, on_->pick(), false,
        [this](const sample_list& some, auto places) { spilled_.add(some.only(places).packed()); });
    if (survey_.geographic && !survey_.pieces.empty()) {
      throw io::file_error{io::message::of(
          "longitudes and latitudes are not cut into tiles, and these are over {} points: give {} "
          "with a map's system, or more {}",
          budget_.points, io::option{"to_crs"}, io::option{"memory"})};
    }
    std::vector<survey_piece> all = survey_.pieces;
    all.push_back(unwound_piece(survey_));
    report_.cells = raster_over(all, request_->resolution);
    target_->start(report_.cells, survey_);
    const tile_plan plan{survey_.pieces, report_.cells, budget_};
    steps_ = plan.parts.size() + plan.windows.size();
    survey_.pieces.empty() ? make_at_once(plan) : make_by_tiles(plan);
    return report_;
  }

 private:
  void make_at_once(const tile_plan& plan) {
    const any_executor on = executor_for_mesh(survey_.count, *on_, 2);
    const surface whole{on, std::move(survey_.breaklines), std::move(survey_.held),
                        request_->options,
                        survey_.geographic && survey_.system ? &*survey_.system : nullptr};
    for (const raster& window : plan.windows) {
      target_->put(window, whole.at(on, window));
      request_->progress(++done_, steps_);
    }
  }

  void make_by_tiles(const tile_plan& plan) {
    const any_executor on = executor_for_mesh(survey_.count, *on_, 2);
    sample_list fringe;
    for (const map_box& part : plan.parts) {
      fringe.append(fringe_of(on, survey_.breaklines, within(reach_of(part, plan.radius)), part,
                              plan.radius));
      require_room(fringe.size() + survey_.breaklines.size(), budget_);
      request_->progress(++done_, steps_);
    }
    for (const raster& window : plan.windows) {
      target_->put(window, window_values(on, survey_.breaklines, fringe,
                                         within(reach_of(window, plan.radius)), window, plan.radius,
                                         request_->options));
      request_->progress(++done_, steps_);
    }
    report_.tiles = plan.windows.size();
    report_.fringe = fringe.size();
  }

  sample_list within(const map_box& box) {
    sample_list near;
    for (std::size_t k = 0; k < survey_.pieces.size(); ++k) {
      if (const map_box& own = survey_.pieces[k].box; own.meets(box)) {
        const sample_list some = sample_list::unpacked(spilled_.at(k));
        const bool is_inside = box.holds({own.west, own.south}) && box.holds({own.east, own.north});
        is_inside ? near.append(some) : near.append(some.part(box));
      }
    }
    return near;
  }

  const grid_request* request_;
  executors* on_;
  const grid_target* target_;
  tile_budget budget_;
  io::spill_file spilled_;
  survey survey_;
  grid_report report_;
  std::size_t steps_ = 0;
  std::size_t done_ = 0;
};

}  // namespace

survey read_survey(
    const grid_request& request, any_executor on, bool spills_all,
    const std::function<void(const sample_list&, std::span<const std::uint64_t>)>& spill) {
  const tile_budget budget{request.memory};
  static_cast<void>(raster_over({}, request.resolution, false));
  survey found;
  const auto spill_held = [&] {
    const std::size_t before = found.pieces.size();
    for_each_piece(found.held, budget, [&](const survey_piece& own, auto places) {
      found.pieces.push_back(own);
      spill(found.held, places);
    });
    found.held = {};
    static_cast<void>(
        raster_over(std::span{found.pieces}.subspan(before), request.resolution, false));
  };
  static_cast<sample_summary&>(found) =
      read_samples(request.samples, on, [&](const sample_list& chunk) {
        found.held.append(chunk);
        if (found.held.size() > budget.points) {
          spill_held();
        }
      });
  if (spills_all || !found.pieces.empty()) {
    spill_held();
  }
  return found;
}

void require_room(std::size_t shared_points, tile_budget budget) {
  constexpr std::size_t negligible = std::size_t{1} << 17;
  if (shared_points > std::max(budget.points / 4, negligible)) {
    throw io::file_error{
        io::message::of("each tile needs the breaklines and the points along gaps, which are {} "
                        "already: give more {}",
                        shared_points, io::option{"memory"})};
  }
}

grid_report make_grid(const grid_request& request, executors& on, const grid_target& target) {
  return tiled_grid{request, on, target}.make();
}

}  // namespace taut::data
