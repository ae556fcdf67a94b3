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

std::vector<double> read_tests(const predicate_command& command, formats::exact_decimals* exact) {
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
    table.read(chosen, coordinates, std::cerr, exact);
  }
  return coordinates;
}

}  // namespace

void predicate_command::run() const {
  std::optional<gpu> device = demanded_gpu(backend);
  formats::exact_decimals decimals{test_coordinates};
  const std::vector<double> coordinates = read_tests(*this, exact_decimal ? &decimals : nullptr);
  std::vector<sign> signs(coordinates.size() / test_coordinates);
  if (!device) {
    device = helpful_gpu(backend, system != arithmetic::automatic && signs.size() >= gpu_tests);
  }

  // corner(k) is the view of every test's point k.
  const auto decide = [&](auto corner) {
    cpu host;
    return device ? orient2d(*device, corner(0), corner(1), corner(2), signs, system)
                  : orient2d(host, corner(0), corner(1), corner(2), signs, system);
  };
  stage_counts counts;
  if (exact_decimal) {
    const formats::scaled_integers integers = decimals.to_integers();
    counts = decide([&](std::size_t k) { return integers.points(2 * k, test_coordinates); });
  } else if (!signs.empty()) {
    counts = decide([&](std::size_t k) {
      return point2_view{&coordinates[2 * k], &coordinates[(2 * k) + 1], signs.size(),
                         test_coordinates};
    });
  }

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
