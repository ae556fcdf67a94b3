// The taut program's arguments and exit statuses.
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <map>
#include <new>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include <taut/core/errors.hpp>
#include <taut/core/system.hpp>

#include "cli/commands.hpp"
#include "formats/hull_writers.hpp"

namespace taut::cli {
namespace {

enum exit_status : std::uint8_t { done = 0, bad_usage_or_input = 2, no_device_or_memory = 3 };

/// An option whose value is one of a few words.
template <class Target, class Value>
void add_choice(CLI::App& app, const std::string& name, Target& target,
                const std::map<std::string, Value>& choices, const std::string& help) {
  const auto set = [&target, choices](const std::string& word) { target = choices.at(word); };
  app.add_option_function<std::string>(name, set, help)->check(CLI::IsMember{choices});
}

/// CLI11 alone would wrap -1 round, and read 010 as octal.
CLI::Option* add_count(CLI::App& app, const std::string& name, std::uint64_t& target,
                       const std::string& help) {
  const auto set = [&target, name](const std::string& word) {
    const char* const end = word.data() + word.size();
    const auto [stop, fault] = std::from_chars(word.data(), end, target);
    if (stop != end || fault != std::errc{}) {
      throw CLI::ValidationError{name, word + " is not a whole number from 0 to 2^64 - 1"};
    }
  };
  return app.add_option_function<std::string>(name, set, help)->type_name("N");
}

void add_backend(CLI::App& app, backend_choice& backend) {
  add_choice<backend_choice, backend_choice>(app, "--backend", backend,
                                             {{"auto", backend_choice::automatic},
                                              {"cpu", backend_choice::cpu},
                                              {"gpu", backend_choice::gpu}},
                                             "Where to compute; auto, the default, picks by size");
}

void add_table_options(CLI::App& app, formats::table_options& table) {
  using formats::decimal_mark;
  app.add_option("--columns", table.columns, "The coordinates' columns, by name or number from 1")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("A,B");
  add_choice<std::optional<char>, char>(app, "--delimiter", table.delimiter,
                                        {{"comma", ','},
                                         {"semicolon", ';'},
                                         {"tab", '\t'},
                                         {"pipe", '|'},
                                         {"blank", formats::blanks}},
                                        "What separates the cells; found from the text by default");
  add_choice<decimal_mark, decimal_mark>(
      app, "--decimal", table.decimal,
      {{"point", decimal_mark::point}, {"comma", decimal_mark::comma}},
      "The decimal mark; the other may then separate thousands");
}

void add_point_input(CLI::App& app, point_input& input) {
  app.add_option("FILE", input.files, "CSV, TSV or blank-separated text; - is standard input")
      ->required();
  app.add_option("--dim", input.dimension, "2 uses x and y of 3D data")
      ->check(CLI::IsMember{{2, 3}});
  add_table_options(app, input.table);
}

void add_exact_decimal(CLI::App& app, bool& exact_decimal) {
  app.add_flag("--exact-decimal", exact_decimal,
               "Take each number as it is written, not as the nearest double: 0.1 is a tenth");
}

void add_hull(CLI::App& program, hull_command& command) {
  CLI::App& app = *program.add_subcommand("hull", "The exact convex hull of the points in files");
  std::vector<std::string> format_names;
  format_names.reserve(formats::hull_formats.size());
  for (const formats::hull_format& format : formats::hull_formats) {
    format_names.emplace_back(format.name);
  }
  add_point_input(app, command.input);
  add_exact_decimal(app, command.exact_decimal);
  app.add_option("--format", command.format, "By default, the output's extension or else summary")
      ->check(CLI::IsMember{format_names});
  app.add_option("-o,--output", command.output, "Write to this file")->type_name("FILE");
  add_backend(app, command.backend);
  app.footer(
      "Examples:\n  taut hull points.csv\n  taut hull stops.csv --columns lon,lat -o hull.svg");
  app.callback([&command] { command.run(); });
}

void add_sort(CLI::App& program, sort_command& command) {
  CLI::App& app = *program.add_subcommand("sort", "The points in files, by x, then y, then z");
  add_point_input(app, command.input);
  add_choice<sort_method, sort_method>(app, "--method", command.method,
                                       {{"auto", sort_method::automatic},
                                        {"slice", sort_method::slice},
                                        {"odd-even", sort_method::odd_even}},
                                       "All give the same order; auto is the fastest");
  app.add_option("--format", command.format, "By default, the output's extension or else text")
      ->check(CLI::IsMember{{"text", "csv", "indices"}});
  app.add_option("-o,--output", command.output, "Write to this file")->type_name("FILE");
  add_backend(app, command.backend);
  app.footer("Example:\n  taut sort points.csv -o sorted.csv");
  app.callback([&command] { command.run(); });
}

void add_predicate(CLI::App& program, predicate_command& command) {
  CLI::App& app =
      *program.add_subcommand("predicate", "The exact sign of one test a line: 1, 0 or -1");
  app.add_option("NAME", "orient2d: 1 if the points a, b, c turn counter-clockwise")
      ->required()
      ->check(CLI::IsMember{{"orient2d"}});
  app.add_option("FILE", command.file, "ax ay bx by cx cy on each line; - is standard input")
      ->required();
  add_choice<arithmetic, arithmetic>(app, "--arith", command.system,
                                     {{"auto", arithmetic::automatic},
                                      {"multi-modulus", arithmetic::multi_modulus},
                                      {"signed-digit", arithmetic::signed_digit}},
                                     "Force a number system on every test, with no filter");
  app.add_flag("--stages", command.show_stages,
               "Say on standard error how many each stage decided");
  add_table_options(app, command.table);
  add_exact_decimal(app, command.exact_decimal);
  add_backend(app, command.backend);
  app.footer("Example:\n  echo 0 0 1 1 2 2.0000000000000004 | taut predicate orient2d -");
  app.callback([&command] { command.run(); });
}

void add_generate(CLI::App& program, generate_command& command) {
  CLI::App& app = *program.add_subcommand("generate", "Seeded points or tests, one a line");
  app.add_option("FAMILY", command.family, "One of the families below")->required();
  add_count(app, "-n", command.count, "How many")->required();
  add_count(app, "--seed", command.seed, "1 by default");
  app.add_option("--dim", "The points' dimension")->check(CLI::IsMember{{"2"}});
  app.add_option("--format", command.format, "By default, csv for a .csv output or else text")
      ->check(CLI::IsMember{{"text", "csv"}});
  app.add_option("-o,--output", command.output, "Write to this file")->type_name("FILE");
  app.footer(describe_families() + "\n\nExample:\n  taut generate disk -n 1000000 | taut hull -");
  app.callback([&command] { command.run(); });
}

int run(int argc, const char* const* argv) {
  CLI::App program{"Exact computational geometry.", "taut"};
  program.set_version_flag("--version", "taut " + std::string{version()});
  program.require_subcommand(0, 1);
  hull_command hull;
  sort_command sort;
  predicate_command predicate;
  generate_command generate;
  add_hull(program, hull);
  add_sort(program, sort);
  add_predicate(program, predicate);
  add_generate(program, generate);
  program.add_subcommand("info", "The version, vector instructions and GPUs")->callback(print_info);
  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& outcome) {
    return program.exit(outcome) == 0 ? done : bad_usage_or_input;
  }
  if (program.get_subcommands().empty()) {
    throw usage_error{"a command is needed.\n" + program.help()};
  }
  return done;
}

int report(const char* message, exit_status status) {
  static_cast<void>(std::fprintf(stderr, "taut: %s\n", message));
  return status;
}

}  // namespace
}  // namespace taut::cli

int main(int argc, char** argv) {
  using namespace taut::cli;
  try {
    return run(argc, argv);
  } catch (const taut::device_error& fault) {
    return report(fault.what(), no_device_or_memory);
  } catch (const taut::out_of_memory& fault) {
    return report(fault.what(), no_device_or_memory);
  } catch (const std::bad_alloc&) {
    return report("out of host memory", no_device_or_memory);
  } catch (const std::exception& fault) {
    return report(fault.what(), bad_usage_or_input);
  }
}
