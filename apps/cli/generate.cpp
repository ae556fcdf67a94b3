#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "cli/commands.hpp"
#include "families/families.hpp"
#include "formats/output_file.hpp"

namespace taut::cli {
namespace {

std::span<const families::point> points_of(const families::point& item) {
  return {&item, 1};
}

std::span<const families::point> points_of(const families::triple& item) {
  return item;
}

/// Writes the command's family if it is among `known`, and says whether it was.
template <class Families>
bool write_family(const generate_command& command, const Families& known,
                  std::string_view csv_header) {
  const auto family = std::ranges::find(known, command.family, &Families::value_type::name);
  if (family == known.end()) {
    return false;
  }
  const bool csv = command.format.empty() ? formats::extension_of(command.output) == ".csv"
                                          : command.format == "csv";
  const char* const delimiter = csv ? "," : " ";
  formats::output_file out{command.output};
  if (csv) {
    out.print("{}\n", csv_header);
  }
  for (std::uint64_t i = 0; i < command.count; ++i) {
    const auto item = family->make({.seed = command.seed, .index = i, .count = command.count});
    for (const char* before = ""; const families::point p : points_of(item)) {
      out.print("{}{}{}{}", std::exchange(before, delimiter), p.x, delimiter, p.y);
    }
    out.print("\n");
  }
  out.commit();
  return true;
}

}  // namespace

std::string describe_families() {
  std::string text;
  const auto describe = [&](const char* heading, const auto& known) {
    text += heading;
    for (const auto& family : known) {
      text += fmt::format("\n  {:16}{}", family.name, family.description);
    }
  };
  describe("Families of points:", families::of_points);
  describe("\nFamilies of orient2d tests:", families::of_triples);
  return text;
}

void generate_command::run() const {
  if (!write_family(*this, families::of_points, "x,y") &&
      !write_family(*this, families::of_triples, "ax,ay,bx,by,cx,cy")) {
    throw usage_error{"there is no family \"" + family + "\".\n" + describe_families()};
  }
}

}  // namespace taut::cli
