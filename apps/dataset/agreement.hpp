// Whether the numbers of several files mean the same, as far as their columns' names tell.
#pragma once

#include <string>

#include "io/points/point_stream.hpp"

namespace taut::data {

struct dataset;

/// For each kind of file, the name of one, if there was any.
struct column_kinds {
  std::string unnamed;  ///< Its columns were taken as they came.
  std::string y_first;
  std::string degrees;  ///< Named as longitude and latitude, and within their ranges.

  /// Of a file whose columns the user has not chosen.
  void note_order(const std::string& file, const io::column_choice& chosen);
};

/// Throws file_error if a file of `own` may have y first, as one of `beside` has, or has degrees
/// where those of `beside` cannot. Both may be the same. `choice` would choose `own`'s columns.
void require_agreement(const dataset& own, const dataset& beside, const io::message& choice,
                       bool planar);

}  // namespace taut::data
