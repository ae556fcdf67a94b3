// The program's readers.
#include <chrono>
#include <string>
#include <thread>
#include <utility>

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "dataset/reading.hpp"
#include "io/read/point_file.hpp"
#include "python/native/bindings.hpp"

namespace taut::python {
namespace {

/// Lets Ctrl-C end a long read. Only the calling thread can see it, and taking the GIL may be slow.
class interrupt_watch {
 public:
  void operator()(const io::byte_source& /*source*/, std::uint64_t /*points*/) {
    if (std::this_thread::get_id() != caller_ || clock::now() < due_) {
      return;
    }
    const nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) {
      throw nb::python_error{};
    }
    due_ = clock::now() + pause;
  }

 private:
  using clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds pause{100};

  std::thread::id caller_ = std::this_thread::get_id();
  clock::time_point due_ = clock::now() + pause;
};

nb::bytes bytes_of(const std::string& text) {
  return nb::bytes{text.data(), text.size()};
}

nb::dict described(data::dataset read) {
  point_list& points = read.points;
  if (points.size() != 0 && points.index(points.size() - 1) == points.size() - 1) {
    points.indices.clear();
  }
  nb::dict found = exported(
      named_results{{"dimension", read.dimension},
                    {"rows", own(std::move(points.indices)).as(nb::dtype<std::int64_t>())},
                    {"labels", own(std::move(points.labels)).as(nb::dtype<std::int64_t>())}});
  nb::list runs;
  for (point_buffer& run : points.runs) {
    runs.append(exported(own_points(std::move(run))));
  }
  found["runs"] = runs;
  found["keys"] = read.groups.keys;
  found["count"] = read.count;
  found["row_count"] = points.extent;
  nb::list names;
  for (const std::string& name : read.axis_names) {
    names.append(bytes_of(name));
  }
  found["columns"] = names;
  return found;
}

/// With `thinned`, only the points that may be vertices are held.
nb::dict read_files(const std::vector<nb::bytes>& files, io::read_options options, bool thinned,
                    bool on_gpu) {
  std::vector<std::string> doubts;
  data::read_request request{.options = std::move(options), .progress = interrupt_watch{}};
  request.options.warn = [&doubts](const io::message& doubt) { doubts.push_back(worded(doubt)); };
  for (const nb::bytes& file : files) {
    request.files.emplace_back(file.c_str(), file.size());
  }
  nb::dict found = described(without_gil([&] {
    data::executors on{on_gpu && thinned ? data::backend_choice::gpu : data::backend_choice::cpu,
                       request.options.threads};
    return thinned ? read_vertices(request, on, true) : read_all(request);
  }));
  nb::list warnings;
  for (const std::string& doubt : doubts) {
    warnings.append(bytes_of(doubt));
  }
  found["warnings"] = warnings;
  return found;
}

}  // namespace

std::string worded(const io::message& words) {
  return words.worded([](const io::option& named) {
    std::string value = named.value;
    if (named.name == "skip_invalid") {
      value = "True";
    } else if (named.name == "decimal" && !value.empty()) {
      value = value == "comma" ? R"(",")" : R"(".")";
    } else if (named.name != "dim" && !value.empty()) {
      value = '"' + value + '"';
    }
    return std::string{named.name} + '=' + value;
  });
}

void bind_files(nb::module_& module) {
  using io::decimal_mark;
  using io::read_options;
  nb::enum_<decimal_mark>{module, "DecimalMark"}
      .value("unknown", decimal_mark::unknown)
      .value("point", decimal_mark::point)
      .value("comma", decimal_mark::comma);
  nb::class_<read_options>{module, "ReadOptions"}
      .def(nb::init<>())
      .def_rw("format", &read_options::format)
      .def_rw("dimension", &read_options::dimension)
      .def_rw("columns", &read_options::columns)
      .def_rw("group_by", &read_options::group_by)
      .def_rw("delimiter", &read_options::delimiter)
      .def_rw("decimal", &read_options::decimal)
      .def_rw("skip_invalid", &read_options::skip_invalid)
      .def_rw("threads", &read_options::threads);
  module.def("input_formats", io::input_formats).def("read", read_files);
}

}  // namespace taut::python
