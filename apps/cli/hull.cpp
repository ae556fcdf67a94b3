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
  if (max_vertices && (form == "indices" || !input.options.keep.empty())) {
    throw usage_error{
        "the vertices under --max-vertices are no rows of the input, so they have no indices and "
        "no other columns"};
  }
  write_features("hull", [&](const data::dataset& read, data::executors& on) {
    if (max_vertices && read.dimension == 2) {
      throw usage_error{
          fmt::format("columns {} make 2D points, and --max-vertices is for 3D hulls: --dim 3 or "
                      "--columns adds a z",
                      read.columns)};
    }
    try {
      return hull_features(read, on, max_vertices,
                           chosen.dimension == 2 || (grouped && form == "csv"));
    } catch (const invalid_input& fault) {
      throw usage_error{
          (max_vertices ? fmt::format("--max-vertices {}{}", *max_vertices, grouped ? ", " : ": ")
                        : "") +
          fault.what()};
    }
  });
}

}  // namespace taut::cli
