#include <taut/geometry/kit/generate.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include <taut/geometry/hull_accumulator.hpp>

#include "cli/commands.hpp"
#include "cli/output_choice.hpp"
#include "cli/progress_bar.hpp"
#include "io/bytes/output_file.hpp"
#include "io/bytes/text_list.hpp"

namespace taut::cli {
namespace {

constexpr std::uint64_t chunk_items = 1 << 16;

const input_family& choose_family(const generate_command& command) {
  const input_family* family = nullptr;
  try {
    family = &find_family(command.family, command.dimension);
  } catch (const invalid_input& fault) {
    throw usage_error{fault.what() + (".\n" + describe_families())};
  }
  if (command.signs && family->predicate.empty()) {
    throw usage_error{"--signs is for families of tests; for points, --hull FILE gives the answer"};
  }
  if (!command.hull.empty() && !family->predicate.empty()) {
    throw usage_error{"--hull is for families of points"};
  }
  namespace fs = std::filesystem;
  if (!command.hull.empty() && fs::weakly_canonical(fs::absolute(command.hull)) ==
                                   fs::weakly_canonical(fs::absolute(command.output))) {
    throw usage_error{"the points and their hull need different files"};
  }
  return *family;
}

}  // namespace

std::vector<std::string> coordinate_names(int points, int dimension) {
  std::vector<std::string> names;
  for (int k = 0; k < points * dimension; ++k) {
    names.emplace_back(points == 1 ? 0 : 1, static_cast<char>('a' + (k / dimension)));
    names.back() += static_cast<char>('x' + (k % dimension));
  }
  return names;
}

std::string describe_families() {
  std::string text = "Families of points:";
  for (const input_family& family : input_families()) {
    if (family.predicate.empty()) {
      text += fmt::format("\n  {:14}{}D  {}", family.name, family.dimension, family.description);
    }
  }
  text +=
      fmt::format("\nFamilies of tests are PREDICATE-WAY, such as incircle-near.\n  PREDICATE: {}",
                  io::joined(predicate_names(), " "));
  const std::string first = predicate_names().front();
  for (const input_family& family : input_families()) {
    if (family.predicate == first) {
      text += fmt::format("\n  {:16}{}", family.name.substr(first.size() + 1), family.description);
    }
  }
  return text;
}

void generate_command::run() const {
  const input_family& chosen = choose_family(*this);
  const bool csv = choose_row_format(format, output, row_formats) == "csv";
  require_plain_output(hull);
  const char* const delimiter = csv ? "," : " ";
  const std::size_t size = static_cast<std::size_t>(chosen.points) * chosen.dimension;
  io::output_file out{output};
  if (csv) {
    out.print("{}{}\n", io::joined(coordinate_names(chosen.points, chosen.dimension), ","),
              signs ? ",sign" : "");
  }
  std::optional<progress_bar> bar;
  if (output != "-") {  // A reader down the pipe may show its own.
    bar.emplace(output);
  }
  cpu executor;
  any_hull_accumulator all;
  for (std::uint64_t first = 0, items = 0; first < count; first += items) {
    items = std::min(chunk_items, count - first);
    if (bar) {
      bar->show(first, count, first);
    }
    std::vector<double> coordinates(items * size);
    generate(chosen, count, seed, first, coordinates);
    const auto answers =
        signs ? exact_answers(executor, chosen.predicate, coordinates) : std::vector<std::int8_t>{};
    if (!hull.empty()) {
      all.add(executor, point_buffer{.dimension = chosen.dimension, .values = coordinates});
    }
    for (std::size_t i = 0; i < items; ++i) {
      out.print("{}{}\n", io::joined(std::span{coordinates}.subspan(i * size, size), delimiter),
                signs ? fmt::format("{}{}", delimiter, int{answers[i]}) : "");
    }
  }
  if (!hull.empty()) {
    io::output_file answer{hull};
    data::dataset vertices;
    vertices.dimension = chosen.dimension;
    vertices.points = all.held();
    data::executors on{backend_choice::cpu};
    write_indices(answer, hull_features(vertices, on));
    answer.commit();
  }
  out.commit();
}

}  // namespace taut::cli
