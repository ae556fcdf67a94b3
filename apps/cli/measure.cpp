#include "cli/commands.hpp"
#include "cli/group_report.hpp"
#include "cli/output_choice.hpp"

namespace taut::cli {

void measure_command::run() const {
  input.check(output, 2);
  const io::output_format form = choose_format(format, output);
  if (is_mesh(form)) {
    throw usage_error{"the measures are of 2D hulls, which are not written as meshes"};
  }
  stopwatch watch{timing};
  hull_stream stream{backend, form == io::output_format::svg};
  stream.read(input, 2, watch);
  const io::group_report report = measure_groups(stream, true);
  watch.lap("measure");
  write_report(output, form, report);
  watch.lap("write");
}

}  // namespace taut::cli
