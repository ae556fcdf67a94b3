// The program's readers.
#include <map>
#include <string>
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
  data::read_request request{.options = std::move(options), .interrupt_check = check_signals};
  request.options.warn = [&doubts](const io::message& doubt) { doubts.push_back(worded(doubt)); };
  for (const nb::bytes& file : files) {
    request.files.emplace_back(file.c_str(), file.size());
  }
  nb::dict found = described(without_gil([&] {
    data::executors on{on_gpu && thinned ? data::backend_choice::gpu : data::backend_choice::cpu,
                       request.options.threads};
    on.pick().host().set_interrupt_check(check_signals);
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
    static const std::map<std::string, std::string> marks{
        {"comma", ","}, {"point", "."}, {"tab", "\\t"}, {"blank", " "}};
    std::string value = named.value;
    if (named.name == "skip_invalid" || named.name == "keep_withheld") {
      value = "True";
    } else if (named.name == "columns" && !value.empty()) {
      std::string list;
      for (const char c : value) {
        list += c == ',' ? R"(", ")" : std::string{c};
      }
      value = "[\"" + list + "\"]";
    } else if (value.find_first_not_of("-0123456789") != std::string::npos) {
      value = '"' + (marks.contains(value) ? marks.at(value) : value) + '"';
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
  nb::enum_<io::hash_rule>{module, "HashRule"}
      .value("unknown", io::hash_rule::unknown)
      .value("data", io::hash_rule::data)
      .value("comments", io::hash_rule::comments);
  nb::enum_<io::quote_rule>{module, "QuoteRule"}
      .value("unknown", io::quote_rule::unknown)
      .value("cells", io::quote_rule::cells)
      .value("text", io::quote_rule::text);
  nb::class_<read_options>{module, "ReadOptions"}
      .def(nb::init<>())
      .def_rw("format", &read_options::format)
      .def_rw("dimension", &read_options::dimension)
      .def_rw("columns", &read_options::columns)
      .def_rw("group_by", &read_options::group_by)
      .def_rw("delimiter", &read_options::delimiter)
      .def_rw("decimal", &read_options::decimal)
      .def_rw("header", &read_options::header)
      .def_rw("footer", &read_options::footer)
      .def_rw("hash_rows", &read_options::hash_rows)
      .def_rw("quotes", &read_options::quotes)
      .def_rw("axis", &read_options::axis)
      .def_rw("point_count", &read_options::point_count)
      .def_rw("keep_withheld", &read_options::keep_withheld)
      .def_rw("skip_invalid", &read_options::skip_invalid)
      .def_rw("threads", &read_options::threads);
  module.def("input_formats", io::input_formats).def("read", read_files);
  module.def("is_no_coordinate", io::is_no_coordinate);
  module.def("named_axes", [](const std::vector<std::string>& names) {
    return io::names_coordinates(names) ? io::find_named_axes(names).axes : io::column_list{};
  });
}

}  // namespace taut::python
