#include <cstddef>
#include <cstdio>
#include <iostream>
#include <vector>

#include <taut/geometry/orient2d.hpp>

#include "cli/commands.hpp"
#include "formats/file_error.hpp"
#include "formats/output_file.hpp"

namespace taut::cli {
namespace {

constexpr std::size_t test_coordinates = 6;

/// The CPU's filter reads tests faster than the bus carries them. Only with a number system forced
/// is there work enough for a GPU, and this many tests of it to repay starting one.
constexpr std::size_t gpu_tests = std::size_t{1} << 23;

std::vector<double> read_tests(const predicate_command& command) {
  const formats::table table{formats::read_text_file(command.file), command.table};
  std::vector<double> coordinates;
  if (!table.empty()) {
    const formats::column_list chosen = table.all_columns();
    if (chosen.size() != test_coordinates) {
      throw formats::file_error{table.name(),
                                "orient2d takes 6 numbers a line (ax ay bx by cx cy), not {}; "
                                "--columns picks six from a wider table",
                                chosen.size()};
    }
    table.read(chosen, coordinates, std::cerr);
  }
  return coordinates;
}

}  // namespace

void predicate_command::run() const {
  std::optional<gpu> device = demanded_gpu(backend);
  const std::vector<double> coordinates = read_tests(*this);
  std::vector<sign> signs(coordinates.size() / test_coordinates);
  if (!device) {
    device = helpful_gpu(backend, system != arithmetic::automatic && signs.size() >= gpu_tests);
  }

  const auto corner = [&](std::size_t k) {
    return signs.empty() ? point2_view<double>{}
                         : point2_view{&coordinates[2 * k], &coordinates[(2 * k) + 1], signs.size(),
                                       test_coordinates};
  };
  const auto decide = [&](auto& executor) {
    return orient2d(executor, corner(0), corner(1), corner(2), signs, system);
  };
  cpu host;
  const stage_counts counts = device ? decide(*device) : decide(host);

  formats::output_file out{"-"};
  for (const sign s : signs) {
    out.print("{}\n", static_cast<int>(s));
  }
  out.commit();
  if (show_stages) {
    fmt::print(stderr, "filter {}, residues {}, wide {}\n", counts.filter, counts.residues,
               counts.wide);
  }
}

}  // namespace taut::cli
