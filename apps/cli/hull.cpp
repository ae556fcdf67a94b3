#include "cli/commands.hpp"
#include "cli/output_choice.hpp"

namespace taut::cli {

void hull_command::run() const {
  const io::output_format chosen = choose_format(format, output);
  const std::string_view form = chosen.name;
  const bool grouped = input.is_grouped();
  if (input.exact_decimal && grouped) {
    throw usage_error{"--exact-decimal does not work with --group-by"};
  }
  if (!input.options.keep.empty() && (grouped || form != "csv")) {
    throw usage_error{"--keep is for the vertices of one hull, with --format csv"};
  }
  const bool budgeted = max_vertices || max_faces;
  const std::string budget = (max_vertices ? fmt::format("--max-vertices {}", *max_vertices) : "") +
                             (max_vertices && max_faces ? " " : "") +
                             (max_faces ? fmt::format("--max-faces {}", *max_faces) : "");
  if (budgeted && (form == "indices" || !input.options.keep.empty())) {
    throw usage_error{"the vertices under " + budget +
                      " are no rows of the input, so they have no indices and no other columns"};
  }
  if (inside && !budgeted) {
    throw usage_error{"--inside needs --max-vertices or --max-faces"};
  }
  if (tolerance && !(*tolerance >= 0)) {
    throw usage_error{"--tolerance is a length, of 0 or more"};
  }
  if (structure && form != "json") {
    throw usage_error{"--structure is for --format json"};
  }
  data::solid_options options{.tolerance = tolerance,
                              .structure = structure,
                              .outlined = chosen.dimension == 2 || (grouped && form == "csv")};
  if (budgeted) {
    options.budget = {max_vertices.value_or(polytope_budget::unlimited),
                      max_faces.value_or(polytope_budget::unlimited), inside};
  }
  write_features("hull", [&](const data::dataset& read, data::executors& on) {
    for (const auto& [name, given] : {std::pair{"--max-vertices", max_vertices.has_value()},
                                      {"--max-faces", max_faces.has_value()},
                                      {"--tolerance", tolerance.has_value()},
                                      {"--structure", structure}}) {
      if (given && read.dimension == 2) {
        throw usage_error{fmt::format(
            "columns {} make 2D points, and {} is for 3D hulls: --dim 3 or --columns adds a z",
            read.columns, name)};
      }
    }
    try {
      return hull_features(read, on, options);
    } catch (const invalid_input& fault) {
      throw usage_error{budget + (budgeted ? (grouped ? ", " : ": ") : "") + fault.what()};
    }
  });
}

}  // namespace taut::cli
