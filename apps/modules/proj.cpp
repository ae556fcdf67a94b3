// Coordinate systems and geodesics, through PROJ.
#include <cmath>
#include <memory>
#include <mutex>
#include <numbers>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <geodesic.h>
#include <proj.h>
#include <proj_experimental.h>

#include "io/modules/projections.hpp"

namespace taut::io {
namespace {

using object = std::unique_ptr<PJ, decltype(&proj_destroy)>;

object owned(PJ* made) {
  return {made, proj_destroy};
}

bool is_angular(const object& plane) {
  return proj_get_type(plane.get()) == PJ_TYPE_GEOGRAPHIC_2D_CRS;
}

/// A context, and what is made in it, serve one thread at a time.
class context {
 public:
  context() { proj_log_level(*this, PJ_LOG_NONE); }

  operator PJ_CONTEXT*() const { return handle_.get(); }

  /// Null unless it is a system. PROJ would take any other words for the nearest name it knows.
  [[nodiscard]] object system(const std::string& definition) const {
    const bool is_string = definition.starts_with("+proj=");
    object made =
        owned(definition.find_first_of(":[{+") == std::string::npos
                  ? nullptr
                  : proj_create(*this, (definition + (is_string ? " +type=crs" : "")).c_str()));
    return made && proj_is_crs(made.get()) != 0 ? std::move(made) : owned(nullptr);
  }

  /// Part 0 is that of x and y, and part 1 that of z, which may be null.
  [[nodiscard]] object part(const std::string& definition, int index) const {
    const auto unbound = [this](object own) {
      return own && proj_get_type(own.get()) == PJ_TYPE_BOUND_CRS
                 ? owned(proj_get_source_crs(*this, own.get()))
                 : std::move(own);
    };
    object whole = unbound(system(definition));
    if (whole && proj_get_type(whole.get()) == PJ_TYPE_COMPOUND_CRS) {
      return unbound(owned(proj_crs_get_sub_crs(*this, whole.get(), index)));
    }
    if (whole && proj_get_type(whole.get()) == PJ_TYPE_GEOGRAPHIC_3D_CRS) {
      whole = owned(proj_crs_demote_to_2D(*this, nullptr, whole.get()));
    }
    return index == 0 ? std::move(whole) : owned(nullptr);
  }

  /// The name of the first axis's unit, and its size in metres or radians.
  [[nodiscard]] std::pair<std::string, double> unit_of(const object& crs) const {
    const object axes = owned(proj_crs_get_coordinate_system(*this, crs.get()));
    const char* name = "";
    double size = 1;
    if (axes) {
      proj_cs_get_axis_info(*this, axes.get(), 0, nullptr, nullptr, nullptr, &size, &name, nullptr,
                            nullptr);
    }
    return {name, size};
  }

 private:
  std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> handle_{proj_context_create(),
                                                                       proj_context_destroy};
};

std::string text_or_empty(const char* text) {
  return text != nullptr ? text : "";
}

std::string own_code(const PJ* crs) {
  const char* const authority = proj_get_id_auth_name(crs, 0);
  return authority == nullptr ? "" : std::string{authority} + ':' + proj_get_id_code(crs, 0);
}

class proj_transformation final : public transformation {
 public:
  proj_transformation(coordinate_system from, coordinate_system to)
      : from_{std::move(from)}, to_{std::move(to)} {
    idle_.push_back(make());
  }

  void apply(std::span<double> coordinates, int dimension) const override {
    std::unique_ptr<worker> own;
    if (const std::scoped_lock lock{mutex_}; !idle_.empty()) {
      own = std::move(idle_.back());
      idle_.pop_back();
    }
    own = own ? std::move(own) : make();
    if (dimension == 2 && own->is_geocentric) {
      throw std::runtime_error{"a geocentric system needs 3D points"};
    }
    const bool moves_z = dimension == 3 && own->has_heights;
    PJ* const operation = (moves_z ? own->solid : own->flat).get();
    if (operation == nullptr) {
      throw std::runtime_error{
          "PROJ has no way for heights from " + from_.name + " to " + to_.name +
          ", and may lack a geoid's grid; a system of x and y alone keeps them"};
    }
    const std::size_t count = coordinates.size() / dimension;
    const std::size_t step = dimension * sizeof(double);
    double* const x = coordinates.data();
    if (count != 0) {
      proj_trans_generic(operation, PJ_FWD, x, step, count, x + 1, step, count,
                         moves_z ? x + 2 : nullptr, step, moves_z ? count : 0, nullptr, 0, 0);
    }
    for (std::size_t i = 0; i < count && dimension == 3 && !moves_z; ++i) {
      coordinates[(3 * i) + 2] *= own->height_scale;
    }
    const std::scoped_lock lock{mutex_};
    idle_.push_back(std::move(own));
  }

 private:
  struct worker {
    context place;
    object flat = owned(nullptr);
    object solid = owned(nullptr);  ///< Null where PROJ could only guess.
    bool has_heights = false;       ///< Both systems say what z is. Or else only its unit changes:
    double height_scale = 1;
    bool is_geocentric = false;
  };

  [[nodiscard]] std::unique_ptr<worker> make() const {
    auto own = std::make_unique<worker>();
    const context& in = own->place;
    const object from = in.system(from_.definition);
    const object to = in.system(to_.definition);
    const auto operation = [&](const char* option) {
      const char* const options[] = {option, nullptr};
      const object found = owned(from && to ? proj_create_crs_to_crs_from_pj(
                                                  in, from.get(), to.get(), nullptr, &options[0])
                                            : nullptr);
      return owned(found ? proj_normalize_for_visualization(in, found.get()) : nullptr);
    };
    own->flat = operation(nullptr);
    if (!own->flat) {
      throw std::runtime_error{"PROJ has no way from " + from_.name + " to " + to_.name};
    }
    const auto is = [](const object& crs, PJ_TYPE type) {
      return proj_get_type(crs.get()) == type;
    };
    const auto has_heights = [&](const object& crs, const coordinate_system& system) {
      return is(crs, PJ_TYPE_GEOGRAPHIC_3D_CRS) || in.part(system.definition, 1) != nullptr;
    };
    const auto height_metres = [&](const coordinate_system& system) {
      const object plane = in.part(system.definition, 0);
      return system.height_unit * (is_angular(plane) ? 1 : in.unit_of(plane).second);
    };
    own->is_geocentric = is(from, PJ_TYPE_GEOCENTRIC_CRS) || is(to, PJ_TYPE_GEOCENTRIC_CRS);
    own->has_heights = own->is_geocentric || (has_heights(from, from_) && has_heights(to, to_));
    own->solid = own->has_heights ? operation("ALLOW_BALLPARK=NO") : owned(nullptr);
    own->height_scale = height_metres(from_) / height_metres(to_);
    return own;
  }

  coordinate_system from_;
  coordinate_system to_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<worker>> idle_;
};

class proj_library final : public projections {
 public:
  [[nodiscard]] std::optional<coordinate_system> describe(
      const std::string& definition) const override {
    const context in;
    const object whole = in.system(definition);
    const object plane = in.part(definition, 0);
    if (!plane) {
      return std::nullopt;
    }
    const std::string code = own_code(whole.get());
    const auto [unit, size] = in.unit_of(plane);
    coordinate_system found{
        .definition = definition,
        .name = text_or_empty(proj_get_name(whole.get())) + (code.empty() ? "" : " (" + code + ')'),
        .unit = unit,
        .geographic = is_angular(plane) && std::fabs((size * 180 / std::numbers::pi) - 1) < 1e-9};
    if (const object figure = owned(proj_get_ellipsoid(in, plane.get()))) {
      double semi_minor = 0;
      proj_ellipsoid_get_parameters(in, figure.get(), &found.semi_major, &semi_minor, nullptr,
                                    nullptr);
      found.flattening = 1 - (semi_minor / found.semi_major);
    }
    if (const object heights = in.part(definition, 1)) {
      found.height_unit = in.unit_of(heights).second / (is_angular(plane) ? 1 : size);
    }
    return found;
  }

  [[nodiscard]] bool are_same(const coordinate_system& one, const coordinate_system& other,
                              int dimension) const override {
    const context in;
    const auto agree = [&](int index) {
      const object a = in.part(one.definition, index);
      const object b = in.part(other.definition, index);
      return a && b ? proj_is_equivalent_to_with_ctx(
                          in, a.get(), b.get(), PJ_COMP_EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS) != 0
                    : index == 1;
    };
    const auto have_one_code = [&] {
      const std::string code = code_of(one);
      return !code.empty() && code == code_of(other);
    };
    return (agree(0) || have_one_code()) && (dimension == 2 || agree(1));
  }

  [[nodiscard]] std::string code_of(const coordinate_system& system) const override {
    constexpr int equivalent = 70;  // Of PROJ's confidences: the same but for the name.
    const context in;
    const object plane = in.part(system.definition, 0);
    std::string code = plane ? own_code(plane.get()) : "";
    int* confidences = nullptr;
    if (PJ_OBJ_LIST* const matches =
            plane && code.empty() ? proj_identify(in, plane.get(), "EPSG", nullptr, &confidences)
                                  : nullptr) {
      if (proj_list_get_count(matches) != 0 && *confidences >= equivalent) {
        code = own_code(owned(proj_list_get(in, matches, 0)).get());
      }
      proj_int_list_destroy(confidences);
      proj_list_destroy(matches);
    }
    return code;
  }

  [[nodiscard]] std::string as_wkt(const coordinate_system& system) const override {
    const context in;
    const object whole = in.system(system.definition);
    const char* const options[] = {"MULTILINE=NO", nullptr};
    return whole ? text_or_empty(proj_as_wkt(in, whole.get(), PJ_WKT2_2019, &options[0])) : "";
  }

  [[nodiscard]] std::string as_json(const coordinate_system& system) const override {
    const context in;
    const object whole = in.system(system.definition);
    const char* const options[] = {"MULTILINE=NO", nullptr};
    return whole ? text_or_empty(proj_as_projjson(in, whole.get(), &options[0])) : "";
  }

  [[nodiscard]] std::unique_ptr<transformation> between(
      const coordinate_system& from, const coordinate_system& to) const override {
    return std::make_unique<proj_transformation>(from, to);
  }

  [[nodiscard]] geodesic way(const coordinate_system& on, position from,
                             position to) const override {
    geodesic found{};
    geod_inverse(&figure_of(on), from.latitude, from.longitude, to.latitude, to.longitude,
                 &found.metres, &found.azimuth, nullptr);
    return found;
  }

  [[nodiscard]] position end_of(const coordinate_system& on, position from,
                                geodesic way) const override {
    position end{};
    geod_direct(&figure_of(on), from.latitude, from.longitude, way.azimuth, way.metres,
                &end.latitude, &end.longitude, nullptr);
    return end;
  }

 private:
  static const geod_geodesic& figure_of(const coordinate_system& system) {
    thread_local geod_geodesic last{};
    if (last.a != system.semi_major || last.f != system.flattening) {
      geod_init(&last, system.semi_major, system.flattening);
    }
    return last;
  }
};

}  // namespace
}  // namespace taut::io

extern "C" [[gnu::visibility("default")]] const taut::io::projections* taut_module() {
  static const taut::io::proj_library library;
  return &library;
}
