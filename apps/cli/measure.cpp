#include "cli/commands.hpp"
#include "cli/group_report.hpp"

namespace taut::cli {

void measure_command::run() const {
  input.check(output, 2);
  const formats::output_format form = choose_format(format, output);
  std::optional<gpu> device = demanded_gpu(backend);
  const point_set read = input.read(2);
  write_report(output, form, measure_groups(read, device, true));
}

}  // namespace taut::cli
