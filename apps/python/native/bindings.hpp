// The parts of the module. taut/_native.pyi describes what each adds.
#pragma once

#include "io/bytes/message.hpp"
#include "python/native/executor.hpp"

namespace taut::python {

/// With each option as the keyword argument that sets it.
std::string worded(const io::message& words);

void bind_hulls(nb::class_<executor>& calls);
void bind_meshes(nb::class_<executor>& calls);
void bind_regions(nb::class_<executor>& calls);
void bind_values(nb::module_& module, nb::class_<executor>& calls);
void bind_grids(nb::module_& module);
void bind_queries(nb::class_<executor>& calls);
void bind_sorts(nb::class_<executor>& calls);
void bind_places(nb::module_& module, nb::class_<executor>& calls);
void bind_files(nb::module_& module);
void bind_pictures(nb::module_& module);

}  // namespace taut::python
