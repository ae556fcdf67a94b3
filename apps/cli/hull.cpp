#include "cli/commands.hpp"
#include "cli/output_choice.hpp"

namespace taut::cli {
namespace {

/// The options that set a budget, as they were given, or nothing.
std::string budget_of(const hull_command& given) {
  std::string text;
  if (given.max_vertices) {
    text = fmt::format("--max-vertices {}", *given.max_vertices);
  }
  if (given.max_faces) {
    text += fmt::format("{}--max-faces {}", text.empty() ? "" : " ", *given.max_faces);
  }
  return text;
}

void refuse_solid_options(const hull_command& given, const data::dataset& flat) {
  for (const auto& [name, is_set] : {std::pair{"--max-vertices", given.max_vertices.has_value()},
                                     {"--max-faces", given.max_faces.has_value()},
                                     {"--tolerance", given.tolerance.has_value()},
                                     {"--structure", given.structure}}) {
    if (is_set) {
      throw usage_error{fmt::format(
          "columns {} make 2D points, and {} is for 3D hulls: --dim 3 or --columns adds a z",
          flat.columns, name)};
    }
  }
}

}  // namespace

void hull_command::check_for(std::string_view form) const {
  const bool grouped = input.is_grouped();
  if (input.exact_decimal && grouped) {
    throw usage_error{"--exact-decimal does not work with --group-by or --by-file"};
  }
  if (!input.options.keep.empty() && (grouped || form != "csv")) {
    throw usage_error{"--keep is for the vertices of one hull, with --format csv"};
  }
  const std::string budget = budget_of(*this);
  if (!budget.empty() && (form == "indices" || !input.options.keep.empty())) {
    throw usage_error{"the vertices under " + budget +
                      " are no rows of the input, so they have no indices and no other columns"};
  }
  if (inside && budget.empty()) {
    throw usage_error{"--inside needs --max-vertices or --max-faces"};
  }
  if (tolerance && !(*tolerance >= 0)) {
    throw usage_error{"--tolerance is a length, of 0 or more"};
  }
  if (structure && form != "json") {
    throw usage_error{"--structure is for --format json"};
  }
}

void hull_command::run() const {
  const io::output_format chosen = choose_format(format, output);
  check_for(chosen.name);
  const bool grouped = input.is_grouped();
  data::solid_options options{
      .tolerance = tolerance,
      .structure = structure,
      .outlined = chosen.dimension == 2 || (grouped && chosen.name == "csv")};
  std::string budget = budget_of(*this);
  if (!budget.empty()) {
    options.budget = {max_vertices.value_or(polytope_budget::unlimited),
                      max_faces.value_or(polytope_budget::unlimited), inside};
    budget += grouped ? ", " : ": ";
  }
  write_features("hull", [&](const data::dataset& read, data::executors& on) {
    if (read.dimension == 2) {
      refuse_solid_options(*this, read);
    }
    try {
      return hull_features(read, on, options);
    } catch (const invalid_input& fault) {
      throw usage_error{budget + fault.what()};
    }
  });
}

}  // namespace taut::cli
