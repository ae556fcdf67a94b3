// The libFuzzer target for the reader that TAUT_FUZZ_FORMAT names: a format, "indices", or "any",
// which leaves the format to the content. With TAUT_FUZZ_SEEDS, it writes seeds to that folder.
//
// A reader may only succeed or throw file_error. And it must give the same points and the same
// message whatever the size of its blocks, which sets the parsers that run ahead against the true
// one.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "apps/sample_files.hpp"
#include "dataset/field_values.hpp"
#include "io/bytes/file_error.hpp"
#include "io/points/exact_decimals.hpp"
#include "io/read/index_list.hpp"
#include "io/read/mesh_faces.hpp"
#include "io/read/point_file.hpp"

namespace taut::testing {
namespace {

std::string setting(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

void require(bool holds, const std::string& what) {
  if (!holds) {
    fmt::print(stderr, "{}\n", what);
    std::abort();
  }
}

struct transcript : io::point_sink {
  std::vector<double> coordinates;
  std::vector<std::uint64_t> gaps;
  std::string text;
  std::string refusal;
  io::column_choice chosen;
  std::shared_ptr<const io::point_filter> where;
  std::size_t points = 0;
  std::size_t places = 0;  ///< Counts the points that were dropped too.

  transcript(const std::string& bytes, const io::read_options& options, bool streamed) {
    where = options.where;
    io::byte_source source{"input", bytes};
    if (streamed) {
      source.pass_through([](io::byte_source& all, std::span<char> buffer) {
        return all.skip(all.peek(buffer.size()).copy(buffer.data(), buffer.size()));
      });
    }
    try {
      read_points(source, options, *this);
    } catch (const io::file_error& fault) {
      refusal = fault.what();
    }
  }

  [[nodiscard]] std::string summary() const {
    return fmt::format("coordinates {}, gaps {}, fields {:?}", fmt::join(coordinates, " "),
                       fmt::join(gaps, " "), text);
  }

  void start(const io::column_choice& layout) override { chosen = layout; }

  void take(io::point_chunk& ready) override {
    const auto tested = std::ranges::count(chosen.tested, false, &io::operand::is_axis);
    const bool has_fields = std::ssize(chosen.field_names) > (ready.is_filtered ? tested : 0);
    require(ready.fields.size() == (has_fields ? ready.points.size() : 0), "a point lacks fields");
    restore_long_integers(ready.long_integers, ready.points);
    if (where && !ready.is_filtered) {
      data::apply_filter(*where, chosen, ready);
    }
    std::ranges::copy(nearest_doubles(io::this_thread_alone(), ready.points),
                      std::back_inserter(coordinates));
    for (const std::uint64_t gap : ready.gaps) {
      gaps.push_back(places + gap);
    }
    for (const std::string& fields : ready.fields) {
      text += fields;
    }
    points += ready.points.size();
    places += ready.points.size() + ready.dropped;
  }
};

/// The bits of `choices` pick the options.
void read_both_ways(const std::string& format, const std::string& bytes, unsigned choices) {
  io::read_options options{.format = format, .skip_invalid = (choices & 1) != 0, .threads = 1};
  options.dimension = (choices & 2) != 0 ? 2 : 0;
  options.keep.assign((choices & 4) != 0 ? 1 : 0, "all");
  options.columns = (choices & 24) == 24 ? std::vector<std::string>{"2", "1"} : options.columns;
  const bool streamed = (choices & 32) != 0;
  if (choices % 7 == 0) {
    options.header = choices % 3;
    options.footer = choices % 4;
    options.hash_rows = static_cast<io::hash_rule>(choices % 5 % 3);
    options.quotes = static_cast<io::quote_rule>(choices % 11 % 3);
    options.axis = static_cast<int>(choices % 4) - 1;
  }
  if (choices % 13 == 0) {
    options.where = std::make_shared<io::point_filter>("x > 0 or y <= 1");
  }
  options.block_bytes = 1 << 12;
  const transcript large{bytes, options, streamed};
  options.block_bytes = 1 + (choices >> 6);
  const transcript small{bytes, options, streamed};
  for (const double coordinate : large.coordinates) {
    require(std::isfinite(coordinate) || !large.refusal.empty(), "a coordinate is not finite");
  }
  // Of two faults, a reader that checks in two stages may meet either first.
  require(large.refusal.empty() == small.refusal.empty(), large.refusal + small.refusal);
  require(format != "table" || large.refusal == small.refusal,
          large.refusal + "\n" + small.refusal);
  require(!large.refusal.empty() || (large.coordinates == small.coordinates &&
                                     large.gaps == small.gaps && large.text == small.text),
          fmt::format("the points depend on the size of the blocks:\n{}\n{}", large.summary(),
                      small.summary()));
  if (io::exact_decimals decimals; format == "table" && (choices & 24) == 8) {
    options.exact = &decimals;
    const transcript exact{bytes, options, streamed};
  }
}

void read_with_condition(const std::string& condition) {
  const std::string rows = "x,y,a,b\n0,0,1,oak\n1,0,,\n0,1,-2.5,7\n";
  io::read_options options{.format = "table", .threads = 1};
  std::size_t passed = 0;
  try {
    for (const std::string& each : {condition, "not (" + condition + ")"}) {
      options.where = std::make_shared<io::point_filter>(each);
      passed += transcript{rows, options, false}.points;
    }
  } catch (const io::file_error& fault) {
    require(std::string_view{fault.what()}.find("where") != std::string_view::npos, fault.what());
  }
  require(passed <= 3, "a point passes a condition and its negation");
}

void read_any_faces(const std::string& format, const std::string& bytes) {
  constexpr std::int64_t vertices = 99;
  io::byte_source source{"input", bytes};
  try {
    const std::vector<std::int64_t> corners = read_faces(source, format, vertices).corners;
    require(corners.size() % 3 == 0, "a triangle is not whole");
    for (const std::int64_t corner : corners) {
      require(corner >= 0 && corner < vertices, "a corner is no vertex");
    }
  } catch (const io::file_error& fault) {
    require(std::string_view{fault.what()}.starts_with("input: "), fault.what());
  }
}

void write_seeds(const std::string& folder, const std::string& format) {
  std::vector<named_sample> samples = triangle_samples();
  samples.push_back({"indices", "index\n0\n# note\n[1, 2.0]\n"});
  samples.push_back({"table", "n,x,y\na,1,2\nb,3,4\nTotal,4,6\n"});
  samples.push_back(
      {"table", "lat\tlon\tn\ndeg\tdeg\n48°30'N\t2.5 W\t\"a\n1\t9007199254740993\tb\"\n"});
  samples.push_back({"table", gzip_sample("x,y\n1,2\n")});
  samples.push_back({"table",
                     {"\xff\xfe"
                      "1\0 \0"
                      "2\0\n\0",
                      10}});
  samples.push_back({"where", "not (a in (1, -2.5) or `b` == 'oak') and 0 <= x < y or a is null"});
  for (int number = 0; const named_sample& sample : samples) {
    if (format == "any" || format == sample.format) {
      std::FILE* const file = std::fopen(fmt::format("{}/seed-{}", folder, number++).c_str(), "wb");
      require(file != nullptr, "cannot write to " + folder);
      fmt::print(file, "{}{}", sample.bytes, std::string{"\0\1", 2});
      require(std::fclose(file) == 0, "cannot write to " + folder);
    }
  }
}

}  // namespace
}  // namespace taut::testing

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  using namespace taut::testing;
  if (!setting("TAUT_FUZZ_SEEDS").empty()) {
    write_seeds(setting("TAUT_FUZZ_SEEDS"), setting("TAUT_FUZZ_FORMAT"));
  }
  return 0;
}

/// The last two bytes choose the options.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace taut;
  static const std::string format = testing::setting("TAUT_FUZZ_FORMAT");
  if (size < 2) {
    return 0;
  }
  const std::string bytes(data, data + size - 2);
  if (format == "where") {
    testing::read_with_condition(bytes);
    return 0;
  }
  if (format != "indices") {
    const unsigned choices = data[size - 2] | (data[size - 1] % 16U << 8);
    testing::read_both_ways(format == "any" ? "" : format, bytes, choices);
    testing::read_any_faces(format, bytes);
    return 0;
  }
  try {
    testing::require(io::read_index_list({"input", bytes}).size() <= size, "too many indices");
    testing::require(io::read_index_pairs({"input", bytes}).size() % 2 == 0, "half a segment");
  } catch (const io::file_error& fault) {
    testing::require(std::string_view{fault.what()}.starts_with("input: line "), fault.what());
  }
  static_cast<void>(io::is_index_list(bytes));
  return 0;
}
// NOLINTEND(readability-identifier-naming)
