#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <vector>

#include <taut/geometry/kit/detail/named_predicates.hpp>
#include <taut/geometry/kit/detail/test_families.hpp>

#include "cli/commands.hpp"
#include "formats/file_error.hpp"
#include "formats/output_file.hpp"

namespace taut::cli {
namespace {

/// The CPU's filter reads tests faster than the bus carries them. Only with a number system forced
/// is there work enough for a GPU, and this many tests of it to repay starting one.
constexpr std::size_t gpu_tests = std::size_t{1} << 21;

struct test_file {
  std::vector<double> coordinates;
  std::vector<double> claims;  ///< The last column, for --check.
};

test_file read_tests(const predicate_command& command, std::size_t size,
                     formats::exact_decimals* exact) {
  const formats::table table{formats::read_text_file(command.file), command.table};
  test_file read;
  if (table.empty()) {
    return read;
  }
  const std::size_t wanted = size + (command.check ? 1 : 0);
  formats::column_list chosen = table.all_columns(wanted);
  if (chosen.size() != wanted) {
    throw formats::file_error{
        table.name(),
        "{} takes {} numbers a line (each point's coordinates in turn{}), not {}; {}",
        command.name,
        wanted,
        command.check ? ", then the answer to check" : "",
        chosen.size(),
        chosen.size() == wanted + 1 && !command.check ? "--check compares a last column of answers"
                                                      : "--columns picks them from a wider table"};
  }
  if (command.check) {
    table.read({chosen.back()}, read.claims, std::cerr);
    chosen.pop_back();
  }
  table.read(chosen, read.coordinates, std::cerr, exact);
  return read;
}

/// Lists the claims that are wrong. Of a claimed sign, only the sign counts.
bool compare(formats::output_file& out, const std::vector<double>& claims,
             const std::vector<std::int8_t>& answers, bool as_signs) {
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const double claim = claims.at(i);
    if ((as_signs ? static_cast<int>(detail::sign_of(claim)) : claim) != answers[i]) {
      out.print("test {}: the file has {}, but the exact answer is {}\n", i, claim,
                int{answers[i]});
      ++wrong;
    }
  }
  out.print("{} of {} answers are wrong\n", wrong, answers.size());
  return wrong == 0;
}

}  // namespace

std::vector<std::string> predicate_names() {
  std::vector<std::string> names;
  names.reserve(families::predicate_figures.size());
  for (const families::predicate_figure& figure : families::predicate_figures) {
    names.emplace_back(figure.name);
  }
  return names;
}

bool predicate_command::run() const {
  std::optional<gpu> device = demanded_gpu(backend);
  const detail::test_arrays shape = detail::named_predicate(name);
  const std::size_t size = static_cast<std::size_t>(shape.points) * shape.dimension;
  formats::exact_decimals decimals{size};
  const test_file read = read_tests(*this, size, exact_decimal ? &decimals : nullptr);
  std::vector<std::int8_t> answers(read.coordinates.size() / size);
  if (!device) {
    device = helpful_gpu(backend, system != arithmetic::automatic && answers.size() >= gpu_tests);
  }

  const formats::scaled_integers integers = decimals.to_integers();
  detail::test_arrays tests =
      exact_decimal
          ? tests_in_rows(name, integers.words.data(), answers.size(), answers.data(),
                          detail::coordinate_kind::wide, integers.limbs)
          : detail::tests_in_rows(name, read.coordinates.data(), answers.size(), answers.data());
  tests.system = system;
  const stage_counts counts = with_executor(device, [&](auto& executor) {
    return run_tests(executor, tests, detail::host_memory_tag{});
  });

  formats::output_file out{"-"};
  const bool right = !check || compare(out, read.claims, answers, name != "segments");
  for (std::size_t i = 0; !check && i < answers.size(); ++i) {
    out.print("{}\n", int{answers[i]});
  }
  out.commit();
  if (show_stages) {
    fmt::print(stderr, "filter {}, residues {}, wide {}\n", counts.filter, counts.residues,
               counts.wide);
  }
  return right;
}

}  // namespace taut::cli
