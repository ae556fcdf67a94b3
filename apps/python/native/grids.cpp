// Rasters of files: the whole work, and its steps for Dask. Samples travel as bytes.
#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <nanobind/stl/array.h>
#include <nanobind/stl/pair.h>

#include "dataset/grid.hpp"
#include "io/write/raster_file.hpp"
#include "python/native/bindings.hpp"
#include "python/native/files.hpp"
#include "python/native/systems.hpp"

namespace taut::python {
namespace {

using data::sample_list;
using raster_fields = std::tuple<double, std::int64_t, std::int64_t, std::size_t, std::size_t>;
using box_fields = std::array<double, 4>;
using piece_fields = std::pair<box_fields, std::uint64_t>;

raster_fields fields_of(const raster& own) {
  return {own.step, own.left, own.top, own.columns, own.rows};
}

raster raster_of(const raster_fields& own) {
  return std::apply([](auto... fields) { return raster{fields...}; }, own);
}

box_fields fields_of(const data::map_box& own) {
  return {own.west, own.south, own.east, own.north};
}

data::map_box map_box_of(const box_fields& own) {
  return {own[0], own[1], own[2], own[3]};
}

std::optional<system_fields> system_in(const data::sample_summary& read) {
  return read.system ? std::optional{python::fields_of(*read.system, read.geographic)}
                     : std::nullopt;
}

sample_list samples_in(const nb::bytes& packed) {
  return sample_list::unpacked({packed.c_str(), packed.size()});
}

nb::object table_of(std::vector<double> values, const raster& window) {
  return exported(own(std::move(values)).as(nb::dtype<double>(), window.columns));
}

class grid_job {
 public:
  /// `lines` is 0 for no breaklines, 1 for lines, and 2 for rings too.
  grid_job(const std::vector<nb::bytes>& files, const reading& asked, std::string values, int lines,
           bool split_crossings, double resolution, const data::surface_options& options,
           std::uint64_t memory, bool on_gpu)
      : request_{
            {request_for(files, asked, doubts_), std::move(values), lines == 2, split_crossings},
            resolution,
            options,
            memory},
        on_{on_gpu ? data::backend_choice::gpu : data::backend_choice::cpu, asked.threads} {
    request_.samples.input.with_parts = lines != 0;
    on_.pick().host().set_interrupt_check(check_signals);
  }

  [[nodiscard]] nb::list warnings() const { return byte_list(doubts_); }

  void make(const nb::bytes& spill_folder, const nb::callable& start, const nb::callable& put) {
    request_.spill_folder = {spill_folder.c_str(), spill_folder.size()};
    const data::grid_target target{[&](const raster& whole, const data::sample_summary& read) {
                                     const nb::gil_scoped_acquire held;
                                     start(fields_of(whole), system_in(read));
                                   },
                                   [&](const raster& window, std::vector<double> values) {
                                     const nb::gil_scoped_acquire held;
                                     put(fields_of(window), table_of(std::move(values), window));
                                   }};
    without_gil([&] { return make_grid(request_, on_, target); });
  }

  /// The pieces, the system and the breaklines.
  auto survey() {
    const data::survey found = without_gil([&] {
      return read_survey(request_, on_.pick(), true,
                         [](const sample_list& /*held*/, auto /*places*/) {});
    });
    std::vector<piece_fields> pieces;
    pieces.reserve(found.pieces.size());
    for (const auto& [box, count] : found.pieces) {
      pieces.emplace_back(fields_of(box), count);
    }
    return std::tuple{pieces, system_in(found),
                      bytes_of(found.breaklines.size() == 0 ? "" : found.breaklines.packed())};
  }

  /// The raster and the radius; then each part and each window, with its reach.
  [[nodiscard]] auto plan(const std::vector<piece_fields>& given,
                          const nb::bytes& breaklines) const {
    std::vector<data::survey_piece> pieces{data::piece_of(samples_in(breaklines).positions())};
    for (const auto& [box, count] : given) {
      pieces.push_back({map_box_of(box), count});
    }
    const raster whole = raster_over(pieces, request_.resolution);
    const data::tile_plan tiles{std::span{pieces}.subspan(1), whole,
                                data::tile_budget{request_.memory}};
    std::vector<std::pair<box_fields, box_fields>> parts;
    std::vector<std::pair<raster_fields, box_fields>> windows;
    parts.reserve(tiles.parts.size());
    windows.reserve(tiles.windows.size());
    for (const data::map_box& part : tiles.parts) {
      parts.emplace_back(fields_of(part), fields_of(reach_of(part, tiles.radius)));
    }
    for (const raster& window : tiles.windows) {
      windows.emplace_back(fields_of(window), fields_of(data::reach_of(window, tiles.radius)));
    }
    return std::tuple{fields_of(whole), tiles.radius, parts, windows};
  }

  /// `numbers` are those of this job's files among all.
  nb::bytes fringe(const std::vector<std::uint64_t>& numbers, const box_fields& part, double radius,
                   const nb::bytes& breaklines) {
    const sample_list lines = samples_in(breaklines);
    const data::map_box box = map_box_of(part);
    return bytes_of(without_gil([&] {
      return fringe_of(on_.pick(), lines, within(reach_of(box, radius), numbers), box, radius)
          .packed();
    }));
  }

  [[nodiscard]] nb::bytes joined(const std::vector<nb::bytes>& fringes,
                                 const nb::bytes& breaklines) const {
    sample_list all;
    for (const nb::bytes& own : fringes) {
      all.append(samples_in(own));
    }
    require_room(all.size() + samples_in(breaklines).size(), data::tile_budget{request_.memory});
    return bytes_of(all.packed());
  }

  nb::object window(const std::vector<std::uint64_t>& numbers, const raster_fields& fields,
                    double radius, const nb::bytes& breaklines, const nb::bytes& fringe) {
    const raster cells = raster_of(fields);
    const sample_list lines = samples_in(breaklines);
    const sample_list shared = samples_in(fringe);
    return table_of(without_gil([&] {
                      return window_values(on_.pick(), lines, shared,
                                           within(data::reach_of(cells, radius), numbers), cells,
                                           radius, request_.options);
                    }),
                    cells);
  }

 private:
  /// Rows keep the order that they have through all files.
  sample_list within(const data::map_box& box, std::span<const std::uint64_t> numbers) {
    constexpr int row_bits = 40;
    sample_list near;
    data::sample_request one = request_.samples;
    for (std::size_t k = 0; k < numbers.size(); ++k) {
      one.input.files = {request_.samples.input.files.at(k)};
      read_samples(one, on_.pick(), [&](const sample_list& chunk) {
        sample_list some = chunk.part(box);
        for (std::uint64_t& row : some.rows) {
          row += numbers[k] << row_bits;
        }
        near.append(some);
      });
    }
    return near;
  }

  std::vector<std::string> doubts_;
  data::grid_request request_;
  data::executors on_;
};

}  // namespace

void bind_grids(nb::module_& module) {
  nb::class_<grid_job>{module, "GridJob"}
      .def(nb::init<const std::vector<nb::bytes>&, const reading&, std::string, int, bool, double,
                    const data::surface_options&, std::uint64_t, bool>())
      .def("warnings", &grid_job::warnings)
      .def("make", &grid_job::make)
      .def("survey", &grid_job::survey)
      .def("plan", &grid_job::plan)
      .def("fringe", &grid_job::fringe)
      .def("joined", &grid_job::joined)
      .def("window", &grid_job::window);
  using file_slot = std::optional<io::raster_file>;
  struct raster_output {
    file_slot file;
  };
  nb::class_<raster_output>{module, "RasterFile"}
      .def("__init__",
           [](raster_output* room, const nb::bytes& path) {
             new (room) raster_output{
                 file_slot{std::in_place, std::string{path.c_str(), path.size()}, ""}};
           })
      .def(
          "start",
          [](raster_output& own, const raster_fields& whole,
             const std::optional<system_fields>& system) {
            const auto known = system ? std::optional{system_of(*system)} : std::nullopt;
            own.file.value().start(raster_of(whole), known ? &*known : nullptr);
          },
          nb::arg(), nb::arg().none())
      .def("put",
           [](raster_output& own, const raster_fields& window, const number_table& values) {
             own.file.value().put(raster_of(window), {values.data(), values.size()});
           })
      .def("commit", [](raster_output& own) { own.file.value().commit(); })
      .def("close", [](raster_output& own) { own.file.reset(); });
}

}  // namespace taut::python
