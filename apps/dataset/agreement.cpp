#include "dataset/agreement.hpp"

#include "dataset/dataset.hpp"
#include "io/bytes/file_error.hpp"
#include "places/charts.hpp"

namespace taut::data {

void column_kinds::note_order(const std::string& file, const io::column_choice& chosen) {
  if (!chosen.geographic && chosen.axis_names[0] == std::to_string(chosen.axes[0] + 1)) {
    unnamed = file;
  }
  // People write bare pairs latitude first too. In a wider table, other orders are chance.
  if (chosen.axes[0] > chosen.axes[1] &&
      (chosen.geographic || chosen.numeric.size() == chosen.axes.size())) {
    y_first = file;
  }
}

void require_agreement(const dataset& own, const dataset& beside, const io::message& choice,
                       bool planar) {
  if (!own.kinds.unnamed.empty() && !beside.kinds.y_first.empty()) {
    throw io::file_error{own.kinds.unnamed,
                         "there is no header, and {} has y before x, so either may come first: add "
                         "a header, or give {}",
                         beside.kinds.y_first, choice};
  }
  if (!planar && !own.kinds.degrees.empty() && !beside.system &&
      !places::are_degrees(beside.nearest(), beside.dimension, -360)) {
    throw io::file_error{own.kinds.degrees,
                         "its columns are longitudes and latitudes, but other files lie beyond the "
                         "range of degrees: {} takes all as plain numbers",
                         io::option{"planar"}};
  }
}

}  // namespace taut::data
