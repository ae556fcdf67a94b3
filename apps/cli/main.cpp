// The taut program's arguments and exit statuses.
#include <cstdint>
#include <cstdio>
#include <exception>
#include <new>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include <taut/core/errors.hpp>
#include <taut/core/system.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/output_choice.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/suggestion.hpp"
#include "io/bytes/text_list.hpp"
#include "io/write/raster_file.hpp"
#include "io/write/writers.hpp"

namespace taut::cli {
namespace {

enum exit_status : std::uint8_t {
  done = 0,
  found_fault = 1,
  bad_usage_or_input = 2,
  no_device_or_memory = 3
};

/// The last options of a command that writes features.
void add_result_options(CLI::App& app, point_command& command, const format_list& formats) {
  add_format(app, command.format, io::names_of(formats));
  add_output(app, command.output);
  add_backend(app, command.backend);
  add_timing(app, command.timing);
}

void add_hull(CLI::App& program, hull_command& command) {
  CLI::App& app = *program.add_subcommand("hull", "The exact convex hull of the points in files");
  add_point_input(app, command.input);
  add_groups(app, command.input, "A hull");
  add_stats(app, command.input);
  add_columns(app, "--keep", command.input.options.keep,
              "In CSV, also write the vertices' cells in these columns, or in all");
  add_count(app, "--max-vertices", command.max_vertices,
            "In 3D, a convex polytope round the hull that has at most this many");
  add_count(app, "--max-faces", command.max_faces, "The same with at most this many faces");
  app.add_flag("--inside", command.inside, "With either, a polytope inside the hull instead");
  app.add_option("--tolerance", command.tolerance,
                 "In 3D, fewer vertices and faces that stay within this distance of the hull")
      ->type_name("T")
      ->excludes("--max-vertices", "--max-faces");
  app.add_flag("--structure", command.structure,
               "In 3D JSON, add edges, facets' neighbours, and indices into its own vertices");
  add_exact_decimal(app, command.input.exact_decimal);
  add_result_options(app, command, convex_formats());
  app.footer(
      "Examples:\n  taut hull points.csv\n  taut hull stops.csv --columns lon,lat -o hull.svg\n"
      "  taut hull zips.csv --group-by state,county -o counties.geojson\n"
      "  taut hull tiles/*.laz --dim 2 --group-by classification -o classes.svg\n"
      "  taut hull tiles/ --by-file -o index.gpkg\n"
      "  taut hull fixes.gpkg --group-by animal --percent 95 -o ranges.gpkg\n"
      "  taut hull survey.csv.gz --skip-invalid --keep all -o corners.csv\n"
      "  taut hull part.stl --max-vertices 64 -o collider.obj\n"
      "  taut hull part.stl --tolerance 0.01 --structure -o faces.json\n"
      "  rbox 1000 D2 | taut hull - --format wkt");
  app.callback([&command] { command.run(); });
}

void add_delaunay(CLI::App& program, delaunay_command& command) {
  CLI::App& app =
      *program.add_subcommand("delaunay", "The exact Delaunay triangulation, in 2D or 3D");
  add_point_input(app, command.input);
  add_groups(app, command.input, "A triangulation");
  CLI::Option* const segments =
      app.add_option("--segments", command.segments,
                     "Edges that the mesh must have: two row numbers, from 0, on each line")
          ->type_name("FILE");
  add_breaklines(app, command.breaklines, command.split_crossings);
  CLI::Option* const polygons =
      app.add_flag("--polygons", command.polygons,
                   "Fill each feature's polygons, by the even-odd rule")
          ->excludes(segments, "--breaklines", "--group-by", "--by-file", "--percent");
  add_columns(app, "--keep", command.input.options.keep,
              "With --polygons, also name each feature by these fields");
  app.get_option("--keep")->needs(polygons);
  add_weights(app, command.weights)->excludes(segments, polygons, "--group-by", "--by-file");
  add_exact_decimal(app, command.input.exact_decimal);
  app.get_option("--exact-decimal")->excludes("--weights", "--split-crossings", polygons);
  add_result_options(app, command, mesh_formats());
  app.footer(
      "Examples:\n  taut delaunay points.csv -o mesh.svg\n"
      "  taut delaunay survey.laz --dim 2 -o terrain.ply\n"
      "  taut delaunay survey.laz ridges.gpkg --dim 2 --split-crossings -o terrain.ply\n"
      "  taut delaunay points.csv --segments walls.txt -o mesh.json\n"
      "  taut delaunay parcels.gpkg --polygons --keep name -o triangles.gpkg\n"
      "  taut delaunay atoms.xyz -o tetrahedra.vtk");
  app.callback([&command] { command.run(); });
}

void add_voronoi(CLI::App& program, voronoi_command& command) {
  CLI::App& app = *program.add_subcommand("voronoi", "Each point's Voronoi cell, in 2D or 3D");
  add_point_input(app, command.input);
  app.add_option("--clip", command.clip,
                 "A box, as its lows and then its highs; or a file of polygons. By default, a "
                 "little more than the points' box")
      ->type_name("LOWS,HIGHS|FILE");
  add_weights(app, command.weights);
  add_columns(app, "--keep", command.input.options.keep,
              "The sites' fields that their cells carry: all by default, or none");
  add_result_options(app, command, region_formats());
  app.footer(
      "Examples:\n  taut voronoi points.csv -o cells.svg\n"
      "  taut voronoi stations.gpkg --clip county.gpkg -o catchments.gpkg\n"
      "  taut voronoi atoms.csv --clip=0,0,0,20,20,20 --weights r2 -o cells.json");
  app.callback([&command] { command.run(); });
}

void add_outline(CLI::App& program, outline_command& command) {
  CLI::App& app = *program.add_subcommand("outline", "The concave outline of the points in files");
  add_point_input(app, command.input);
  add_groups(app, command.input, "An outline");
  add_stats(app, command.input);
  app.add_option("--alpha", command.alpha,
                 "Keep the simplices whose circumradius is at most this, in metres for longitudes "
                 "and latitudes. "
                 "By default, one that leaves no point out")
      ->type_name("R");
  app.add_option("--ratio", command.ratio,
                 "One polygon round all points, from the tightest at 0 to the convex one at 1")
      ->type_name("X")
      ->excludes("--alpha");
  add_result_options(app, command, region_formats());
  app.footer(
      "Examples:\n  taut outline survey.laz -o footprint.svg\n"
      "  taut outline tiles/ --by-file --alpha 5 -o index.gpkg\n"
      "  taut outline fixes.csv --group-by animal --ratio 0.3 -o ranges.geojson\n"
      "  taut outline scan.ply --alpha 0.02 -o solid.obj");
  app.callback([&command] { command.run(); });
}

void add_interpolate(CLI::App& program, interpolate_command& command) {
  CLI::App& app =
      *program.add_subcommand("interpolate", "For each query, a value from the points round it");
  add_queries(app, command);
  add_columns(app, "--values", command.values,
              "The fields to interpolate; by default z, over x and y");
  add_surface_options(app, command.options);
  add_output(app, command.output);
  add_backend(app, command.backend);
  add_timing(app, command.timing);
  app.footer(
      "Examples:\n  echo 0.5 0.5 | taut interpolate heights.csv -\n"
      "  taut interpolate stations.csv towns.csv --values rain,wind --method natural -o "
      "weather.csv");
  app.callback([&command] { command.run(); });
}

void add_grid(CLI::App& program, grid_command& command) {
  CLI::App& app = *program.add_subcommand(
      "grid", "A raster of the points' heights or values, such as a terrain model");
  data::grid_request& request = command.request;
  add_point_input(app, command.input);
  app.add_option("--resolution", request.resolution, "A cell's side, in the unit of x and y")
      ->type_name("R")
      ->required();
  app.add_option("--values", request.samples.values, "The field to interpolate; by default z")
      ->type_name("A");
  add_surface_options(app, request.options);
  add_breaklines(app, command.breaklines, request.samples.split_crossings);
  app.add_option("--memory", request.memory,
                 "Work in tiles that take about this much; 2G by default")
      ->transform(CLI::AsSizeValue{false}.description(""))
      ->type_name("SIZE");
  app.add_option("--format", command.format, "By default, the output's extension")
      ->check(CLI::IsMember{
          std::vector<std::string>(io::raster_formats.begin(), io::raster_formats.end())});
  add_output(app, command.output);
  app.get_option("--output")->required();
  add_backend(app, command.backend);
  add_timing(app, command.timing);
  app.footer(
      "Examples:\n  taut grid tiles/ --where \"classification == 2\" --resolution 0.5 -o dem.tif\n"
      "  taut grid survey.laz ridges.gpkg --resolution 1 --max-edge 20 -o relief.png");
  app.callback([&command] { command.run(); });
}

void add_features(CLI::App& program, const feature_command& kind, point_command& command) {
  CLI::App& app = *program.add_subcommand(kind.name, kind.help);
  add_point_input(app, command.input);
  add_groups(app, command.input, "A result");
  add_stats(app, command.input);
  add_result_options(app, command, convex_formats());
  app.footer(fmt::format("Example:\n  taut {} {}", kind.name, kind.example));
  app.callback([&command, &kind] { command.write_features(kind.name, kind.describe); });
}

void add_locate(CLI::App& program, locate_command& command) {
  CLI::App& app = *program.add_subcommand(
      "locate", "For each query: 1 inside the points' hull, 0 on it, -1 outside");
  add_queries(app, command);
  add_group_by(app, command.input,
               "Hold each query against the points with its text in these columns");
  add_output(app, command.output);
  add_backend(app, command.backend);
  add_timing(app, command.timing);
  app.footer("Example:\n  echo 0.5 0.5 | taut locate points.csv -");
  app.callback([&command] { command.run(); });
}

void add_sort(CLI::App& program, sort_command& command) {
  CLI::App& app = *program.add_subcommand("sort", "The points in files, by x, then y, then z");
  add_point_input(app, command.input);
  CLI::Option* const once =
      app.add_flag("--unique", command.unique, "Only the first of equal points");
  add_choice<sort_method, sort_method>(app, "--method", command.method,
                                       {{"auto", sort_method::automatic},
                                        {"slice", sort_method::slice},
                                        {"odd-even", sort_method::odd_even}},
                                       "All give the same order; auto is the fastest");
  once->excludes("--method");
  add_format(app, command.format,
             {sort_command::row_formats.begin(), sort_command::row_formats.end()});
  add_output(app, command.output);
  add_backend(app, command.backend);
  add_timing(app, command.timing);
  app.footer("Example:\n  taut sort points.csv --unique -o sorted.csv");
  app.callback([&command] { command.run(); });
}

void add_predicate(CLI::App& program, predicate_command& command, bool& right) {
  CLI::App& app =
      *program.add_subcommand("predicate", "The exact sign of one test a line: 1, 0 or -1");
  app.add_option("NAME", command.name, "The predicate")
      ->required()
      ->check(CLI::IsMember{predicate_names()});
  app.add_option("FILE", command.file, "A test's points on each line; - is standard input")
      ->required();
  add_choice<arithmetic, arithmetic>(app, "--arith", command.system,
                                     {{"auto", arithmetic::automatic},
                                      {"multi-modulus", arithmetic::multi_modulus},
                                      {"signed-digit", arithmetic::signed_digit}},
                                     "Force a number system on every test, with no filter");
  app.add_flag("--check", command.check,
               "List the answers in the file's last column that are wrong");
  app.add_flag("--stages", command.show_stages,
               "Say on standard error how many each stage decided");
  add_table_options(app, command.options);
  add_exact_decimal(app, command.exact_decimal);
  add_output(app, command.output);
  add_backend(app, command.backend);
  add_timing(app, command.timing);
  app.footer(
      "1 means: orient2d, a b c turn counter-clockwise; orient3d, they look so from d; incircle "
      "and\n"
      "insphere, the last point is inside, if the others' orientation is 1; distances, ab is "
      "longer\n"
      "than cd; dot and cross, that product of b - a and d - c is positive.\n"
      "segments gives 0 disjoint, 1 crossing, 2 touching, 3 overlapping.\n\n"
      "Example:\n  echo 0 0 1 1 2 2.0000000000000004 | taut predicate orient2d -");
  app.callback([&command, &right] { right = command.run(); });
}

void add_halfspaces(CLI::App& program, halfspaces_command& command) {
  CLI::App& app =
      *program.add_subcommand("halfspaces", "The exact intersection of half-planes or half-spaces");
  app.add_option(
         "FILE", command.file,
         "A row a b c d means ax + by + cz + d <= 0; in 2D it has no c. - is standard input")
      ->required();
  add_table_options(app, command.options);
  add_format(app, command.format, io::names_of(intersection_formats()));
  add_output(app, command.output);
  add_backend(app, command.backend);
  app.get_option("--backend")->description("It runs on the CPU with any choice");
  add_timing(app, command.timing);
  app.footer(
      "Examples:\n  printf '1 1 -1\\n-1 0 0\\n0 -1 0\\n' | taut halfspaces -\n"
      "  taut halfspaces planes.csv -o cell.obj");
  app.callback([&command] { command.run(); });
}

void add_verify(CLI::App& program, verify_command& command, bool& right) {
  CLI::App& app = *program.add_subcommand(
      "verify", "Is another program's hull or triangulation exactly right?");
  add_point_input(app, command.input, "POINTS");
  app.add_option("HULL", command.hull, "A vertex a line, as an index or as coordinates; or a mesh")
      ->required();
  add_columns(app, "--hull-columns", command.hull_columns,
              "The hull's column of indices, or its coordinates");
  app.add_flag("--indices", command.as_indices,
               "Every number in HULL is an index, however many a line has");
  app.add_flag("--triangles", command.as_triangles, "Each three indices in HULL are a triangle");
  app.add_flag("--delaunay", command.as_delaunay,
               "HULL is a Delaunay triangulation: the indices of each simplex, or a mesh")
      ->excludes("--hull-columns", "--indices", "--triangles");
  app.add_option("--first-index", command.first_index,
                 "What the first point is called; 0 by default")
      ->check(CLI::IsMember{{0, 1}});
  add_backend(app, command.backend);
  add_timing(app, command.timing);
  app.footer(
      "Exits with 1 if it is wrong.\n\nExample:\n  taut verify points.csv their-hull.txt\n  taut "
      "verify points.csv simplices.npy --delaunay");
  app.callback([&command, &right] { right = command.run(); });
}

void add_generate(CLI::App& program, generate_command& command) {
  CLI::App& app = *program.add_subcommand("generate", "Seeded points or tests, one a line");
  app.add_option("FAMILY", command.family, "One of the families below")->required();
  add_count(app, "-n", command.count, "How many")->required();
  add_count(app, "--seed", command.seed, "1 by default");
  app.add_option("--dim", command.dimension, "Where a name has both, 2 by default")
      ->check(CLI::IsMember{{2, 3}});
  app.add_flag("--signs", command.signs, "End each test with its exact answer");
  app.add_option("--hull", command.hull, "Write the indices of the points' exact hull to this file")
      ->type_name("FILE");
  add_format(app, command.format,
             {generate_command::row_formats.begin(), generate_command::row_formats.end()});
  add_output(app, command.output);
  app.footer(describe_families() + "\n\nExample:\n  taut generate disk -n 1000000 | taut hull -");
  app.callback([&command] { command.run(); });
}

void add_picture(CLI::App& program, std::string& output) {
  CLI::App& app = *program.add_subcommand(
      "picture", "Orientation over 256 by 256 neighbouring doubles, plain beside exact, as SVG");
  add_output(app, output);
  app.footer("Example:\n  taut picture -o orientation.svg");
  app.callback([&output] { draw_orientations(output); });
}

/// The first argument must be a command or an option.
void require_command(CLI::App& program, const std::string& word) {
  std::vector<std::string> names;
  for (const CLI::App* const command : program.get_subcommands({})) {
    names.push_back(command->get_name());
  }
  if (!word.starts_with('-') && std::ranges::find(names, word) == names.end()) {
    throw usage_error{"no command " + io::excerpt(word) + io::suggestion(word, names) +
                      ": the commands are " + io::joined(names, ", ")};
  }
}

int run(int argc, const char* const* argv) {
  CLI::App program{"Exact computational geometry.", "taut"};
  program.set_version_flag("--version", "taut " + std::string{version()});
  program.require_subcommand(0, 1);
  hull_command hull;
  delaunay_command delaunay;
  voronoi_command voronoi;
  outline_command outline;
  interpolate_command interpolate;
  grid_command grid;
  std::array<point_command, feature_commands.size()> features;
  halfspaces_command halfspaces;
  locate_command locate;
  sort_command sort;
  predicate_command predicate;
  verify_command verify;
  generate_command generate;
  std::string picture = "-";
  bool right = true;
  add_hull(program, hull);
  add_delaunay(program, delaunay);
  add_voronoi(program, voronoi);
  add_outline(program, outline);
  add_interpolate(program, interpolate);
  add_grid(program, grid);
  for (std::size_t k = 0; k < features.size(); ++k) {
    add_features(program, feature_commands.at(k), features.at(k));
  }
  add_halfspaces(program, halfspaces);
  add_locate(program, locate);
  add_sort(program, sort);
  add_predicate(program, predicate, right);
  add_verify(program, verify, right);
  add_generate(program, generate);
  add_picture(program, picture);
  program.add_subcommand("info", "The version, vector instructions and GPUs")
      ->footer("Example:\n  taut info")
      ->callback(print_info);
  program.footer("Examples:\n  taut hull points.csv\n  taut hull --help");
  if (argc > 1) {
    require_command(program, argv[1]);
  }
  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& outcome) {
    return program.exit(outcome) == 0 ? done : bad_usage_or_input;
  }
  if (program.get_subcommands().empty()) {
    throw usage_error{"a command is needed.\n" + program.help()};
  }
  return right ? done : found_fault;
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
  } catch (const taut::io::file_error& fault) {
    return report(worded(fault.words()).c_str(), bad_usage_or_input);
  } catch (const std::exception& fault) {
    return report(fault.what(), bad_usage_or_input);
  }
}
