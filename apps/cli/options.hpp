// The options that several commands have.
#pragma once

#include <charconv>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "io/read/point_file.hpp"
#include "io/table/records.hpp"

namespace taut::cli {

/// An option whose value is one of a few words.
template <class Target, class Value>
void add_choice(CLI::App& app, const std::string& name, Target& target,
                const std::map<std::string, Value>& choices, const std::string& help) {
  const auto set = [&target, choices](const std::string& word) { target = choices.at(word); };
  app.add_option_function<std::string>(name, set, help)->check(CLI::IsMember{choices});
}

/// CLI11 alone would wrap -1 round, and read 010 as octal.
template <class Count>
CLI::Option* add_count(CLI::App& app, const std::string& name, Count& target,
                       const std::string& help) {
  const auto set = [&target, name](const std::string& word) {
    const char* const end = word.data() + word.size();
    std::uint64_t count = 0;
    const auto [stop, fault] = std::from_chars(word.data(), end, count);
    target = count;
    if (stop != end || fault != std::errc{}) {
      throw CLI::ValidationError{name, word + " is not a whole number from 0 to 2^64 - 1"};
    }
  };
  return app.add_option_function<std::string>(name, set, help)->type_name("N");
}

inline void add_backend(CLI::App& app, backend_choice& backend) {
  add_choice<backend_choice, backend_choice>(app, "--backend", backend,
                                             {{"auto", backend_choice::automatic},
                                              {"cpu", backend_choice::cpu},
                                              {"gpu", backend_choice::gpu}},
                                             "Where to compute; auto, the default, picks by size");
}

inline void add_timing(CLI::App& app, bool& timing) {
  app.add_flag("--timing", timing, "Say on standard error how long each step took");
}

inline void add_columns(CLI::App& app, const std::string& name, std::vector<std::string>& columns,
                        const std::string& help) {
  app.add_option(name, columns, help)->delimiter(',')->allow_extra_args(false)->type_name("A,B");
}

inline void add_table_options(CLI::App& app, io::read_options& table) {
  using io::decimal_mark;
  add_columns(app, "--columns", table.columns,
              "The coordinates' columns, by name or number from 1");
  add_choice<std::optional<char>, char>(app, "--delimiter", table.delimiter,
                                        {{"comma", ','},
                                         {",", ','},
                                         {";", ';'},
                                         {"|", '|'},
                                         {"semicolon", ';'},
                                         {"tab", '\t'},
                                         {"pipe", '|'},
                                         {"blank", io::blanks}},
                                        "What separates the cells; found from the text by default");
  add_choice<decimal_mark, decimal_mark>(
      app, "--decimal", table.decimal,
      {{"point", decimal_mark::point}, {"comma", decimal_mark::comma}},
      "The decimal mark; the other may then separate thousands");
  add_count(app, "--header", table.header,
            "The lines before the data; found from the text by default");
  add_count(app, "--footer", table.footer,
            "The last rows, such as totals, that are no points; all others are");
  add_choice<io::hash_rule, io::hash_rule>(
      app, "--hash-rows", table.hash_rows,
      {{"data", io::hash_rule::data}, {"comments", io::hash_rule::comments}},
      "What rows are that start with # but have coordinates");
  add_choice<io::quote_rule, io::quote_rule>(
      app, "--quotes", table.quotes,
      {{"cells", io::quote_rule::cells}, {"text", io::quote_rule::text}},
      "Whether quotes round delimiters and line breaks make one cell, or are just text");
}

/// With `only`, the command takes just one file of points, which has that name in its usage.
inline void add_point_input(CLI::App& app, data::read_request& input, const char* only = nullptr) {
  const std::string help =
      "A table, LAS, LAZ, PLY, STL, OBJ, OFF, NPY, GeoJSON, WKT, GeoPackage, Shapefile, "
      "FlatGeobuf, Parquet, Qhull's input, or a folder of them; - is standard input";
  if (only == nullptr) {
    app.add_option("FILE", input.files, help)->required();
  } else {
    input.files.resize(1);
    app.add_option(only, input.files.front(), help)->required();
  }
  app.add_option("--dim", input.options.dimension, "2 uses x and y of 3D data")
      ->check(CLI::IsMember{{2, 3}});
  add_table_options(app, input.options);
  app.add_option("--input-format", input.options.format, "Found from the content by default")
      ->check(CLI::IsMember{io::input_formats()});
  app.add_option("--layer", input.options.layer, "Which of a GeoPackage's layers to read");
  app.add_option_function<std::string>(
         "--where",
         [&input](const std::string& text) {
           input.options.where = std::make_shared<io::point_filter>(text);
         },
         "Take only the points that pass, as in \"classification == 2 and z > 2\"")
      ->type_name("CONDITION");
  app.add_option(
      "--crs", input.systems.crs,
      "The coordinate system of files that name none, such as EPSG:25832; none ignores all");
  app.add_option("--to-crs", input.systems.to_crs,
                 "Transform the points to this coordinate system");
  app.add_flag("--planar", input.systems.planar, "Take longitudes and latitudes as plain numbers");
  app.add_option("--axis", input.options.axis,
                 "The axis of an NPY array that holds x, y and z, from 0");
  add_count(app, "--point-count", input.options.point_count,
            "The points in a LAS file whose header has the wrong count");
  app.add_flag("--keep-withheld", input.options.keep_withheld,
               "Take the points that LAS marks as withheld");
  app.add_flag("--skip-invalid", input.options.skip_invalid,
               "Leave out rows whose coordinates are missing or no finite numbers");
}

inline void add_exact_decimal(CLI::App& app, bool& exact_decimal) {
  app.add_flag("--exact-decimal", exact_decimal,
               "Take each number as it is written, not as the nearest double: 0.1 is a tenth");
}

inline void add_group_by(CLI::App& app, data::read_request& input, const std::string& help) {
  add_columns(app, "--group-by", input.options.group_by, help);
}

/// For a command with a result for each group.
inline void add_groups(CLI::App& app, data::read_request& input, const std::string& result) {
  add_group_by(app, input, result + " for each distinct text in these columns");
  app.add_flag("--by-file", input.by_file, result + " for each file");
  app.add_option_function<double>(
         "--percent",
         [&input](double percent) {
           if (std::isnan(percent) || percent <= 0 || percent > 100) {
             throw CLI::ValidationError{"--percent", "it must be above 0, and at most 100"};
           }
           input.percent = percent;
         },
         "Take this share of each group, nearest its mean, as for a home range")
      ->type_name("P");
}

inline void add_stats(CLI::App& app, data::read_request& input) {
  add_columns(app, "--stats", input.options.stats,
              "Also give the least, greatest and mean of these fields, or of x, y or z");
}

inline CLI::Option* add_weights(CLI::App& app, std::string& column) {
  return app
      .add_option("--weights", column,
                  "The field with each point's weight, which is a squared radius")
      ->type_name("COLUMN");
}

inline void add_queries(CLI::App& app, query_command& command) {
  add_point_input(app, command.input, "POINTS");
  app.add_option("QUERIES", command.queries, "A file of points too")->required();
  add_columns(app, "--query-columns", command.query_columns, "The queries' own --columns");
  add_count(app, "--query-header", command.query_header, "The queries' own --header");
  add_count(app, "--query-footer", command.query_footer, "The queries' own --footer");
}

inline void add_breaklines(CLI::App& app, delaunay_command::lines& which, bool& split_crossings) {
  using lines = delaunay_command::lines;
  add_choice<lines, lines>(
      app, "--breaklines", which,
      {{"lines", lines::open}, {"all", lines::all}, {"none", lines::none}},
      "Which geometries a 2D mesh follows: lines, the default; all, with polygons' rings; or none");
  app.add_flag("--split-crossings", split_crossings,
               "Add a point where edges cross, and do not refuse them");
}

inline void add_surface_options(CLI::App& app, data::surface_options& options) {
  add_choice<interpolation, interpolation>(
      app, "--method", options.mixing.method,
      {{"linear", interpolation::linear},
       {"nearest", interpolation::nearest},
       {"natural", interpolation::natural}},
      "linear, the default; the nearest point's value; or natural neighbours, in 2D");
  add_choice<repeat_rule, repeat_rule>(app, "--repeats", options.repeats,
                                       {{"first", repeat_rule::first},
                                        {"min", repeat_rule::min},
                                        {"max", repeat_rule::max},
                                        {"mean", repeat_rule::mean}},
                                       "The value of equal points; by default the first one's");
  app.add_option_function<double>(
         "--max-edge",
         [&options](double length) {
           if (!(length >= 0)) {
             throw CLI::ValidationError{"--max-edge", "it is a length, of 0 or more"};
           }
           options.mixing.max_edge = length;
         },
         "Give no value between points further apart; in metres for longitudes and latitudes")
      ->type_name("L");
}

inline void add_output(CLI::App& app, std::string& output) {
  app.add_option("-o,--output", output, "Write to this file")->type_name("FILE");
}

inline void add_format(CLI::App& app, std::string& format, const std::vector<std::string>& names) {
  app.add_option("--format", format, "By default, the output's extension or else " + names.front())
      ->check(CLI::IsMember{names});
}

}  // namespace taut::cli
