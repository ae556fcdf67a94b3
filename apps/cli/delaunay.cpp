#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/output_choice.hpp"
#include "cli/progress_bar.hpp"
#include "dataset/mesh_features.hpp"

namespace taut::cli {

void delaunay_command::run() const {
  using io::meshes;
  const io::output_format form = choose_format(format, output, mesh_formats());
  if (input.is_grouped() && (input.exact_decimal || form.suits == meshes::one)) {
    throw usage_error{fmt::format("{} does not work with --group-by",
                                  input.exact_decimal ? "--exact-decimal" : "--format npy")};
  }
  check();
  data::executors on{backend};
  stopwatch watch{timing};
  data::read_request request = input;
  request.output = output;
  const bool is_2d = form.suits == meshes::flat || form.suits == meshes::map;
  const int asked = input.options.dimension == 0 && is_2d ? 2 : input.options.dimension;
  const bool is_terrain = asked == 2 && form.suits >= meshes::map && !input.exact_decimal;
  request.options.dimension = is_terrain ? 0 : asked;
  const data::dataset read = read_all(on_console(request));
  watch.lap("read");
  const int dimension = is_terrain || read.geographic ? 2 : read.dimension;
  const auto refuse = [&](const char* reason) {
    throw usage_error{
        fmt::format("columns {} make 3D points, and {} {}: --dim 2 triangulates x and y, and "
                    "--format vtk has tetrahedra",
                    read.columns, form.name, reason)};
  };
  if (read.dimension == 3 && (form.suits == meshes::flat || (is_2d && dimension == 3))) {
    refuse("is for 2D meshes");
  }

  progress_bar bar{"triangulating"};
  const auto show = [&](double share) {
    const auto done = static_cast<std::uint64_t>(share * static_cast<double>(read.count));
    bar.show(done, read.count, done);
  };
  triangulation_groups found = triangulate(read, on, dimension, {show});
  bar.erase();
  watch.lap("delaunay", on.on_gpu() ? "gpu" : "cpu");
  if (form.suits == meshes::surfaces && found.all.dimension == 3) {
    refuse("has only surfaces");
  }
  if (form.suits == meshes::surfaces && form.write != io::write_obj &&
      std::ranges::any_of(found.dimensions, [](int own) { return own == 0 || own == 1; })) {
    warn(
        "this format has only triangles, so a mesh that is a point or segments is left without "
        "faces");
  }
  io::output_file out{output};
  form.write(out, mesh_features(read, std::move(found)));
  out.commit();
  watch.lap("write");
}

}  // namespace taut::cli
