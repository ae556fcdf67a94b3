// What `hull` and `measure` share.
#pragma once

#include <optional>
#include <string>

#include "cli/backend_choice.hpp"
#include "cli/point_input.hpp"
#include "formats/group_writers.hpp"

namespace taut::cli {

/// The format that `name` names, or else the output's extension; a summary if there is neither.
formats::output_format choose_format(const std::string& name, const std::string& output);

/// The hull of each group, or of all points if they have none, with its measures.
formats::group_report measure_groups(const point_set& read, std::optional<gpu>& device,
                                     bool all_measures);

}  // namespace taut::cli
