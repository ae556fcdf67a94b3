// The program's commands, apart from the parsing of its arguments.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <taut/geometry/predicates/stages.hpp>
#include <taut/sort/sort_method.hpp>

#include "cli/backend_choice.hpp"
#include "cli/point_input.hpp"
#include "cli/usage_error.hpp"
#include "formats/table.hpp"

namespace taut::cli {

struct hull_command {
  point_input input;
  bool exact_decimal = false;
  std::string format;  ///< Empty leaves it to the output's extension.
  std::string output = "-";
  backend_choice backend = backend_choice::automatic;

  void run() const;
};

struct sort_command {
  point_input input;
  sort_method method = sort_method::automatic;
  std::string format;  ///< Empty leaves it to the output's extension.
  std::string output = "-";
  backend_choice backend = backend_choice::automatic;

  void run() const;
};

struct predicate_command {
  std::string file;
  formats::table_options table;
  bool exact_decimal = false;
  arithmetic system = arithmetic::automatic;
  bool show_stages = false;
  backend_choice backend = backend_choice::automatic;

  void run() const;
};

struct generate_command {
  std::string family;
  std::uint64_t count = 0;
  std::uint64_t seed = 1;
  std::string format;  ///< Empty leaves it to the output's extension.
  std::string output = "-";

  void run() const;
};

/// The families that `generate` knows, a line each.
std::string describe_families();

void print_info();

}  // namespace taut::cli
