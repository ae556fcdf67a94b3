#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <vector>

#include <taut/geometry/kit/named_predicates.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output_choice.hpp"
#include "cli/stopwatch.hpp"
#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/output_file.hpp"
#include "io/bytes/text_list.hpp"
#include "io/points/exact_decimals.hpp"
#include "io/table/table.hpp"

namespace taut::cli {
namespace {

/// The CPU's filter reads tests faster than the bus carries them. Only with a number system forced
/// is there work enough for a GPU, and this many tests of it to repay starting one.
constexpr std::size_t gpu_tests = std::size_t{1} << 21;

struct test_file {
  point_buffer coordinates;
  std::vector<double> claims;  ///< The last column, for --check.
  io::exact_decimals spelled{1};
};

/// Those that the header names as `generate` does, or else all; with --check, the answers last.
io::column_list test_columns(const predicate_command& command, const io::table& table,
                             const std::vector<std::string>& names) {
  const std::size_t wanted = names.size() + (command.check ? 1 : 0);
  io::column_list chosen = table.all_columns(wanted);
  if (io::column_list named = table.named_columns(names);
      !named.empty() && command.options.columns.empty()) {
    if (command.check && std::ranges::count(named, chosen.back()) == 0) {
      named.push_back(chosen.back());
    }
    chosen = named;
  }
  if (chosen.size() != wanted) {
    std::string advice = chosen.size() > wanted ? "; --columns picks them from a wider table" : "";
    if (chosen.size() == wanted + 1 && !command.check) {
      advice = "; --check compares a last column of answers";
    }
    throw io::file_error{
        table.name(),           "{} takes {} numbers a line ({}{}), but its first rows have {}{}",
        command.name,           wanted,
        io::joined(names, " "), command.check ? ", then the answer to check" : "",
        chosen.size(),          advice};
  }
  return chosen;
}

test_file read_tests(const predicate_command& command, const std::vector<std::string>& names,
                     int dimension, io::exact_decimals* exact) {
  io::byte_source source{command.file};
  io::open_text(source);
  io::read_options options = command.options;
  options.warn = warn;
  io::table table{source, options};
  test_file read;
  read.coordinates.dimension = dimension;
  if (table.empty()) {
    return read;
  }
  io::column_list chosen = test_columns(command, table, names);
  if (command.check) {
    source.hold_in_memory();  // It is read twice.
    read.claims =
        std::get<std::vector<double>>(table.read({chosen.back()}, 1, &read.spelled).values);
    chosen.pop_back();
  }
  read.coordinates = table.read(chosen, dimension, exact);
  return read;
}

/// Of a number as it was written, which no double need hold.
int sign_of_spelling(std::string_view number) {
  const int size = number.find_first_of("123456789") < number.find_first_of("eE") ? 1 : 0;
  return number.starts_with('-') ? -size : size;
}

/// Lists the claims that are wrong. Of a claimed sign, only the sign counts.
bool compare(io::output_file& out, const test_file& read, const std::vector<std::int8_t>& answers,
             bool as_signs) {
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const double claim = read.claims.at(i);
    if ((as_signs ? sign_of_spelling(read.spelled.spelling(i)) : claim) != answers[i]) {
      out.print("test {}: the file has {}, but the exact answer is {}\n", i,
                read.spelled.spelling(i), int{answers[i]});
      ++wrong;
    }
  }
  out.print("{} of {} answers are wrong\n", wrong, answers.size());
  return wrong == 0;
}

}  // namespace

std::vector<std::string> predicate_names() {
  return io::names_of(named_predicates());
}

bool predicate_command::run() const {
  require_plain_output(output);
  require_output(output, {&file, 1});
  data::executors on{backend};
  const named_predicate& shape = find_predicate(name);
  const std::size_t size = static_cast<std::size_t>(shape.points) * shape.dimension;
  io::exact_decimals decimals{size};
  stopwatch watch{timing};
  test_file read = read_tests(*this, coordinate_names(shape.points, shape.dimension),
                              shape.dimension, exact_decimal ? &decimals : nullptr);
  watch.lap("read");
  std::vector<std::int8_t> answers(read.coordinates.size() / shape.points);
  point_buffer tests = std::move(read.coordinates);
  if (exact_decimal) {
    tests = decimals.to_integers(shape.dimension);  // No sign depends on a test's unit.
  }
  const any_executor executor =
      on.pick(system != arithmetic::automatic && answers.size() >= gpu_tests);
  const stage_counts counts = shape(executor, shape.arrays_of(tests.view()), answers, system);
  watch.lap("test");

  io::output_file out{output};
  const bool right = !check || compare(out, read, answers, name != "segments");
  for (std::size_t i = 0; !check && i < answers.size(); ++i) {
    out.print("{}\n", int{answers[i]});
  }
  out.commit();
  watch.lap("write");
  if (show_stages) {
    fmt::print(stderr, "filter {}, residues {}, wide {}\n", counts.filter, counts.residues,
               counts.wide);
  }
  return right;
}

}  // namespace taut::cli
