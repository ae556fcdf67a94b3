#include <taut/core/cpu.hpp>
#include <taut/core/errors.hpp>
#include <taut/core/system.hpp>

#include "cli/commands.hpp"
#include "io/bytes/output_file.hpp"
#include "io/modules/modules.hpp"

namespace taut::cli {

void print_info() {
  io::output_file out{"-"};
  out.print("taut {}\n", version());
  out.print("cpu: {} threads, {} vector instructions\n", cpu{}.threads(), vector_instructions());
  const auto state = [](bool exists) { return exists ? "ready" : "not installed"; };
  out.print("PROJ: {}; GDAL: {}; Arrow: {}\n", state(io::has_proj()), state(io::has_gdal()),
            state(io::has_arrow()));
  try {
    for (int number = 0; const device_info& device : devices()) {
      out.print("gpu {}: {}, compute capability {}.{}, {} MiB\n", number++, device.name,
                device.compute_capability / 10, device.compute_capability % 10,
                device.memory_bytes >> 20);
    }
  } catch (const device_error& absence) {
    out.print("{}\n", absence.what());
  }
  out.commit();
}

}  // namespace taut::cli
