// taut._native: the compiled half of the package.
#include <exception>
#include <new>
#include <string_view>

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <taut/core/system.hpp>

#include "io/bytes/file_error.hpp"
#include "python/native/bindings.hpp"

namespace taut::python {
namespace {

/// A message may quote a file's name or bytes, which need not be UTF-8.
template <class... Arguments>
void raise_as(const char* name, const char* what, Arguments... arguments) {
  const nb::object type = nb::module_::import_("taut._errors").attr(name);
  const nb::object message = nb::bytes{what}.attr("decode")("utf-8", "backslashreplace");
  PyErr_SetObject(type.ptr(), type(message, arguments...).ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const invalid_input& fault) {
    raise_as("InvalidInput", fault.what(), fault.index());
  } catch (const out_of_memory& fault) {
    raise_as("OutOfMemory", fault.what());
  } catch (const std::bad_alloc&) {
    raise_as("OutOfMemory", "out of host memory");
  } catch (const device_error& fault) {
    raise_as("DeviceError", fault.what());
  } catch (const io::file_error& fault) {
    raise_as("FileError", worded(fault.words()).c_str());
  }
}

std::size_t columns_of(const array& values) {
  return values.ndim() == 1 ? 0 : values.shape(1);
}

/// Both take contiguous arrays of one or two dimensions.
nb::object uploaded(executor& on, const array& values) {
  return exported(without_gil([&] {
    const std::span bytes{static_cast<const std::byte*>(values.data()), values.nbytes()};
    return on.device()
        .result<std::uint8_t>(device_buffer{on.device().on, bytes})
        .as(values.dtype(), columns_of(values));
  }));
}

nb::object downloaded(executor& on, const array& values) {
  return exported(without_gil([&] {
    return own(on.device().fetched(static_cast<const std::byte*>(values.data()), values.nbytes()))
        .as(values.dtype(), columns_of(values));
  }));
}

nb::list listed_devices() {
  nb::list found;
  for (const device_info& info : without_gil(devices)) {
    found.append(nb::make_tuple(info.name, info.compute_capability, info.memory_bytes));
  }
  return found;
}

void bind(nb::module_& module) {
  nb::set_leak_warnings(false);  // Idle executors live as long as the process.
  nb::register_exception_translator(translate);
  module.attr("version") = version();
  module.attr("max_coordinate_bits") = max_coordinate_bits;
  module.def("devices", listed_devices);
  module.def("current_device", current_device, nb::call_guard<nb::gil_scoped_release>{});

  nb::class_<executor> calls{module, "Executor"};
  calls
      .def(nb::init<int, unsigned, std::optional<std::uintptr_t>>(), nb::arg(), nb::arg(),
           nb::arg().none(), nb::call_guard<nb::gil_scoped_release>{})
      .def_prop_ro("stream", &executor::stream)
      .def("release", &executor::release, nb::call_guard<nb::gil_scoped_release>{})
      .def("upload", uploaded)
      .def("download", downloaded);
  bind_hulls(calls);
  bind_meshes(calls);
  bind_regions(calls);
  bind_values(module, calls);
  bind_grids(module);
  bind_queries(calls);
  bind_sorts(calls);
  bind_places(module, calls);
  bind_files(module);
  bind_pictures(module);
}

}  // namespace
}  // namespace taut::python

NB_MODULE(_native, module) {  // NOLINT(readability-identifier-naming)
  taut::python::bind(module);
}
