#include "io/modules/modules.hpp"

#include <string>

#include <dlfcn.h>

namespace taut::io {
namespace {

template <class Interface>
class loaded_module {
 public:
  loaded_module(const char* file, const char* library, const char* remedy)
      : library_{library}, remedy_{remedy} {
    void* const handle = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (void* const entry = handle != nullptr ? dlsym(handle, "taut_module") : nullptr) {
      instance_ = reinterpret_cast<const Interface* (*)()>(entry)();
    } else {
      reason_ = dlerror();  // NOLINT(concurrency-mt-unsafe): glibc's is for each thread.
      was_built_ = !reason_.starts_with(file);
    }
  }

  [[nodiscard]] bool exists() const { return instance_ != nullptr; }

  [[nodiscard]] const Interface& require(const message& need) const {
    if (instance_ == nullptr) {
      throw file_error{
          was_built_ ? message::of("{} needs {}, which did not load ({}): {}", need, library_,
                                   reason_, remedy_)
                     : message::of("{} needs {}, and taut was built without it: {}, and build "
                                   "taut again",
                                   need, library_, remedy_)};
    }
    return *instance_;
  }

 private:
  const char* library_;
  const char* remedy_;
  const Interface* instance_ = nullptr;
  std::string reason_;
  bool was_built_ = true;
};

const loaded_module<projections>& proj_module() {
  static const loaded_module<projections> once{"taut_proj.so", "PROJ", "install libproj-dev"};
  return once;
}

const loaded_module<gis_library>& gdal_module() {
  static const loaded_module<gis_library> once{"taut_gdal.so", "GDAL", "install libgdal-dev"};
  return once;
}

const loaded_module<layer_library>& arrow_module() {
  static const loaded_module<layer_library> once{"taut_arrow.so", "Arrow",
                                                 "install pyarrow with pip"};
  return once;
}

}  // namespace

const projections& proj(const message& need) {
  return proj_module().require(need);
}

const gis_library& gdal(const message& need) {
  return gdal_module().require(need);
}

const layer_library& arrow(const message& need) {
  return arrow_module().require(need);
}

bool has_proj() {
  return proj_module().exists();
}

bool has_gdal() {
  return gdal_module().exists();
}

bool has_arrow() {
  return arrow_module().exists();
}

}  // namespace taut::io
