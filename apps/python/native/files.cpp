// The program's readers.
#include <chrono>
#include <string>
#include <thread>
#include <utility>

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "cli/hull_stream.hpp"
#include "io/read/point_file.hpp"
#include "python/native/bindings.hpp"

namespace taut::python {
namespace {

/// Lets Ctrl-C end a long read. Only the calling thread can see it, and taking the GIL may be slow.
class interrupt_watch {
 public:
  void operator()() {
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

nb::dict described(io::point_set points) {
  const auto columns = static_cast<std::size_t>(points.dimension);
  std::vector<std::int64_t> rows;
  if (points.size() != 0 && points.row(points.size() - 1) != points.size() - 1) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      rows.push_back(static_cast<std::int64_t>(points.row(i)));
    }
  }
  const bool plain = points.is_plain();
  const std::span<const double> nearest = plain ? std::span<const double>{} : points.nearest();
  nb::dict found = exported(named_results{
      {"nearest",
       own(std::vector(nearest.begin(), nearest.end())).as(nb::dtype<double>(), columns)},
      {"rows", own(std::move(rows)).as(nb::dtype<std::int64_t>())},
      {"labels", own(std::move(points.groups.labels)).as(nb::dtype<std::int64_t>())}});
  nb::list runs;
  for (io::stored_points& run : points.runs) {
    const auto taken = [&]<class T>(std::vector<T>& values) {
      return exported(own(std::move(values)).as(nb::dtype<T>(), columns));
    };
    runs.append(nb::make_tuple(std::visit(taken, run.values), run.frame.scale, run.frame.offset));
  }
  found["runs"] = runs;
  found["keys"] = points.groups.keys;
  found["count"] = points.count;
  found["row_count"] = points.rows_read();
  nb::list names;
  for (const std::string& name : points.axis_names) {
    names.append(bytes_of(name));
  }
  found["columns"] = names;
  return found;
}

/// With `thinned`, only the points that may be vertices are held.
nb::dict read_files(const std::vector<nb::bytes>& files, io::read_options options, bool thinned,
                    bool on_gpu) {
  std::vector<std::string> doubts;
  cli::point_input input{{}, std::move(options), interrupt_watch{}};
  input.options.warn = [&doubts](const std::string& doubt) { doubts.push_back(doubt); };
  for (const nb::bytes& file : files) {
    input.files.emplace_back(file.c_str(), file.size());
  }
  nb::dict found = described(without_gil([&] {
    if (!thinned) {
      cli::point_collector all;
      input.stream(3, all);
      return std::move(all.points);
    }
    cli::hull_stream stream{on_gpu ? cli::backend_choice::gpu : cli::backend_choice::cpu};
    cli::stopwatch unseen{false};
    stream.read(input, 3, unseen);
    stream.settle();
    return std::move(stream.points);
  }));
  nb::list warnings;
  for (const std::string& doubt : doubts) {
    warnings.append(bytes_of(doubt));
  }
  found["warnings"] = warnings;
  return found;
}

}  // namespace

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
