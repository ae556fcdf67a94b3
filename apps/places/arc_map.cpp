#include "places/arc_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "places/outlines.hpp"

namespace taut::places {

degrees snapped(degrees at) {
  constexpr double rounding = 1e-11;  // A micrometre.
  const auto onto = [](double angle, double edge) {
    return std::fabs(std::fabs(angle) - edge) < rounding ? std::copysign(edge, angle) : angle;
  };
  return {onto(at.x, 180), onto(at.y, 90)};
}

arc_map::arc_map(degrees low, degrees high)
    : low_{low}, high_{high}, points_{low, {high.x, low.y}, high, {low.x, high.y}} {}

// Two arcs may end on the antimeridian or at a pole in one place that the map has twice. Each end
// is on the frame then, so no region leaks. A line along a pole parts nothing.
void arc_map::add(degrees from, degrees to, std::int32_t left, std::int32_t right, double trust) {
  for (const path& part : arc_parts(snapped(from), snapped(to))) {
    for (std::size_t k = 1; k < part.size(); ++k) {
      const bool is_pole = std::fabs(part[k - 1].y + part[k].y) == 180;
      if (std::array ends{part[k - 1], part[k]}; !is_pole && cut_to_frame(ends[0], ends[1])) {
        const auto first = static_cast<std::int32_t>(points_.size());
        points_.insert(points_.end(), ends.begin(), ends.end());
        borders_.push_back({first, first + 1, left, right, trust});
      }
    }
  }
}

void arc_map::add_outer_pole(double latitude, std::int32_t region) {
  const std::int32_t corner = latitude < 0 ? 0 : 2;
  borders_.push_back({corner, corner + 1, -1, region});
}

void arc_map::add_antimeridian(std::int32_t region) {
  constexpr double certain = 1e30;
  const auto is_on_it = [](degrees at) { return std::fabs(at.x) == 180; };
  if (high_.x - low_.x == 360 && std::ranges::none_of(std::span{points_}.subspan(4), is_on_it)) {
    borders_.insert(borders_.end(), {{1, 2, region, -1, certain}, {3, 0, region, -1, certain}});
  }
}

bool arc_map::cut_to_frame(degrees& from, degrees& to) const {
  for (const auto& [own, other] :
       {std::pair{&degrees::x, &degrees::y}, {&degrees::y, &degrees::x}}) {
    if (std::max(from.*own, to.*own) < low_.*own || std::min(from.*own, to.*own) > high_.*own) {
      return false;
    }
    const degrees start = from;
    const degrees end = to;
    for (degrees* const at : {&from, &to}) {
      if (const double side = std::clamp(at->*own, low_.*own, high_.*own); side != at->*own) {
        const double share = (side - start.*own) / (end.*own - start.*own);
        const auto [least, most] = std::minmax(start.*other, end.*other);
        at->*own = side;
        at->*other = std::clamp(start.*other + (share * (end.*other - start.*other)), least, most);
      }
    }
  }
  return true;
}

region_map arc_map::regions(any_executor on, const region_options& options) && {
  return regions_between(on, std::move(points_), borders_, options);
}

}  // namespace taut::places
