// From a cached file to its hull, by the program's own path.
#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <string>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench/inputs.hpp"
#include "bench/workload.hpp"
#include "dataset/reading.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/output_file.hpp"
#include "support/certificates.hpp"
#include "support/cgal_space.hpp"

namespace taut::bench {
namespace {

/// A file in the temporary folder that holds these bytes. Its pages are clean, so that no writing
/// back disturbs the timing.
class cached_file {
 public:
  explicit cached_file(const std::string& bytes) : size_{bytes.size()} {
    io::output_file out{path()};
    for (std::size_t at = 0; at < size_; at += std::size_t{1} << 22) {
      out.write(std::string_view{bytes}.substr(at, std::size_t{1} << 22));
    }
    out.commit();
    descriptor_ = open(path(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ < 0 || fsync(descriptor_) != 0) {
      throw io::file_error{path(), "{}", io::system_reason()};
    }
  }
  cached_file(const cached_file&) = delete;
  cached_file& operator=(const cached_file&) = delete;
  ~cached_file() { close(descriptor_); }

  [[nodiscard]] const char* path() const { return file_.path(); }

  /// The fastest plain pass of all threads: reads of several sizes, or a look at each cache line
  /// of a fresh mapping.
  [[nodiscard]] double read_ms() const {
    double best = median_wall_ms([this] { read_mapped(); });
    for (const std::size_t piece : {1 << 16, 1 << 18, 1 << 20}) {
      best = std::min(best, median_wall_ms([&] { read_in_pieces(piece); }));
    }
    return best;
  }

 private:
  void read_in_pieces(std::size_t piece) const {
    tbb::parallel_for(std::size_t{0}, size_, piece, [&](std::size_t at) {
      thread_local std::string room;
      room.resize(piece);
      if (pread(descriptor_, room.data(), piece, static_cast<off_t>(at)) <= 0) {
        throw io::file_error{path(), "cannot read: {}", io::system_reason()};
      }
    });
  }

  void read_mapped() const {
    constexpr std::size_t piece = std::size_t{1} << 21;
    void* const mapping = mmap(nullptr, size_, PROT_READ, MAP_SHARED, descriptor_, 0);
    if (mapping == MAP_FAILED) {
      throw io::file_error{path(), "cannot map: {}", io::system_reason()};
    }
    std::atomic<int> sink;
    tbb::parallel_for(std::size_t{0}, size_, piece, [&](std::size_t first) {
      int folded = 0;
      for (std::size_t at = first; at < std::min(first + piece, size_); at += 64) {
        folded ^= static_cast<const unsigned char*>(mapping)[at];
      }
      sink = folded;
    });
    munmap(mapping, size_);
  }

  static std::string fresh_path() {
    const char* const folder = std::getenv("TMPDIR");
    return fmt::format("{}/taut-bench-{}", folder != nullptr ? folder : "/tmp", getpid());
  }

  io::temporary_file file_{fresh_path()};
  std::size_t size_;
  int descriptor_ = -1;
};

/// What `taut hull FILE --dim 2 --backend cpu` finds. The indices are rows.
hull2 hull_of_file(const cached_file& file, data::read_request request = {}) {
  request.files = {file.path()};
  request.options.dimension = 2;
  data::executors on{data::backend_choice::cpu};
  const data::dataset read = read_vertices(request, on);
  hull2 hull = convex_hull(on.for_hull(read.points.size(), 2), any_host_points2{read.exact()});
  std::ranges::transform(hull.indices, hull.indices.begin(),
                         [&](std::uint64_t place) { return read.points.index(place); });
  return hull;
}

measurement csv_to_hull(std::size_t size) {
  const point_array points{"disk", size};
  const std::string header = "x,y\n";
  std::string text = header;
  for (const point p : points.span()) {
    text += fmt::format("{:.17g},{:.17g}\n", p.x, p.y);
  }
  const cached_file file{text};
  const point_array parsed{size};
  const auto strtod_loop = [&] {
    char* at = &text[header.size() - 1];
    for (point& p : parsed.span()) {
      p.x = std::strtod(at + 1, &at);
      p.y = std::strtod(at + 1, &at);
    }
  };
  hull2 hull;
  return {.ms = median_wall_ms([&] { hull = hull_of_file(file); }),
          .baseline_ms = median_wall_ms(strtod_loop),
          .verified = confirms_hull(parsed.span(), hull),
          .input_bytes = text.size()};
}

constexpr double las_scale = 0.001;

std::vector<point3<std::int32_t>> survey_of(std::span<const point> disk) {
  std::vector<point3<std::int32_t>> points(disk.size());
  tbb::parallel_for(std::size_t{0}, disk.size(), [&](std::size_t i) {
    const auto x = static_cast<std::int32_t>(std::round(disk[i].x * 1e6));
    points[i] = {x, static_cast<std::int32_t>(std::round(disk[i].y * 1e6)), std::abs(x) % 6000};
  });
  return points;
}

std::uint8_t class_of(point3<std::int32_t> p) {
  return static_cast<std::uint8_t>(1 + (p.y & 1));
}

/// LAS 1.2 with point format 0, whose short records leave the least time for each point. The points
/// fill a disk 2 km across, to the millimetre and in random order, and are up to 6 m high.
std::string las_of(std::span<const point3<std::int32_t>> points) {
  constexpr std::uint16_t header_bytes = 227;
  constexpr std::uint16_t record_bytes = 20;
  constexpr std::size_t classification_byte = 15;
  const std::size_t size = points.size();
  std::string bytes(header_bytes + (size * record_bytes), '\0');
  const auto put = [&](std::size_t at, auto value) {
    std::memcpy(&bytes[at], &value, sizeof(value));
  };
  put(0, std::array{'L', 'A', 'S', 'F'});
  put(24, std::array<char, 2>{1, 2});
  put(94, header_bytes);
  put(96, std::uint32_t{header_bytes});
  put(105, record_bytes);
  put(107, static_cast<std::uint32_t>(size));
  put(131, std::array{las_scale, las_scale, las_scale, 5e5, 4e6, 0.0});
  tbb::parallel_for(std::size_t{0}, size, [&](std::size_t i) {
    put(header_bytes + (i * record_bytes), points[i]);
    put(header_bytes + (i * record_bytes) + classification_byte, class_of(points[i]));
  });
  return bytes;
}

/// Filtered, a third of the points pass.
template <bool Filtered>
measurement las_to_hull(std::size_t size) {
  const point_array stored{"disk", size};
  const std::vector<point3<std::int32_t>> points = survey_of(stored.span());
  const std::string bytes = las_of(points);
  std::ranges::transform(points, stored.span().begin(), [](point3<std::int32_t> p) {
    return !Filtered || (class_of(p) == 2 && p.z > 2000) ? point{1.0 * p.x, 1.0 * p.y}
                                                         : point{0, 0};
  });
  const cached_file file{bytes};
  hull2 hull;
  data::read_request request;
  if (Filtered) {
    request.options.where = std::make_shared<io::point_filter>("classification == 2 and z > 2");
  }
  const double ms = median_wall_ms([&] { hull = hull_of_file(file, request); });
  hull.area /= las_scale * las_scale;
  hull.perimeter /= las_scale;
  return {.ms = ms,
          .baseline_ms = Filtered
                             ? median_wall_ms([&] { hull_of_file(file, {.decodes_all = true}); })
                             : file.read_ms(),
          .verified = confirms_hull(stored.span(), hull),
          .input_bytes = bytes.size()};
}

measurement las_to_solid(std::size_t size) {
  const std::vector<point3<std::int32_t>> points = survey_of(point_array{"disk", size}.span());
  const std::string bytes = las_of(points);
  const cached_file file{bytes};
  data::dataset read;
  hull3 hull;
  const double ms = median_wall_ms([&] {
    data::executors on{data::backend_choice::cpu};
    data::read_request request;
    request.files = {file.path()};
    read = read_vertices(request, on);
    hull = convex_hull(on.for_hull(read.points.size(), 3), any_host_points3{read.exact()});
  });
  // The certificate takes the file's stored numbers, and its rows.
  cpu host;
  hull3 stored = convex_hull(host, any_host_points3{framed(read.exact(), {})});
  const bool is_same = stored.triangles == hull.triangles;
  rename_all(stored, [&](std::uint64_t place) { return read.points.index(place); });
  return {.ms = ms,
          .baseline_ms = file.read_ms(),
          .verified = is_same && cgal_objection(points, stored).empty(),
          .input_bytes = bytes.size()};
}

}  // namespace

std::vector<workload> file_workloads() {
  return {{"files/cpu/csv", 10'000'000, "strtod_loop", csv_to_hull},
          {"files/cpu/las", 100'000'000, "file_read", las_to_hull<false>},
          {"files/cpu/where", 100'000'000, "decoded_hull", las_to_hull<true>},
          {"tails/cpu/las_solid", 100'000'000, "file_read", las_to_solid}};
}

}  // namespace taut::bench
