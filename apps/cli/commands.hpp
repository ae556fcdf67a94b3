// The program's commands, apart from the parsing of its arguments.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include <taut/geometry/predicates/stages.hpp>

#include "cli/backend_choice.hpp"
#include "formats/table.hpp"

namespace taut::cli {

/// The arguments make no sense together.
class usage_error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct hull_command {
  std::vector<std::string> files;
  formats::table_options table;
  bool exact_decimal = false;
  int dimension = 0;   ///< 0 leaves it to the columns.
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
