// LAZ, through LASzip. Its chunks are compressed apart, so each thread has a reader of its own.
#include <cstring>
#include <istream>
#include <memory>

#include <laszip/laszip_api.h>

#include "io/bytes/file_error.hpp"
#include "io/bytes/ordered_work.hpp"
#include "io/read/las_fields.hpp"

namespace taut::io {
namespace {

/// A source with a size, as the stream that LASzip reads.
class source_buffer : public std::streambuf {
 public:
  explicit source_buffer(const byte_source& source) : source_{&source} {}

 private:
  int_type underflow() override {
    constexpr std::uint64_t step = std::uint64_t{1} << 16;
    const std::uint64_t size = source_->size().value_or(0);
    const std::size_t count = std::min(step, size - std::min(next_, size));
    static_cast<void>(source_->load({}, next_, count, room_));
    next_ += count;
    setg(room_.data(), room_.data(), room_.data() + count);
    return count == 0 ? traits_type::eof() : traits_type::to_int_type(room_.front());
  }

  pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode mode) override {
    const std::uint64_t here = next_ - (egptr() - gptr());
    const std::uint64_t base = from == std::ios::cur ? here : source_->size().value_or(0);
    return seekpos(static_cast<off_type>((from == std::ios::beg ? 0 : base) + offset), mode);
  }

  pos_type seekpos(pos_type position, std::ios::openmode /*mode*/) override {
    next_ = static_cast<off_type>(position);
    setg(nullptr, nullptr, nullptr);
    return position;
  }

  const byte_source* source_;
  std::uint64_t next_ = 0;
  std::string room_;
};

/// Writes the point as an uncompressed file would hold it, without wave packets and extra bytes.
void write_record(const laszip_point& point, int point_format, char* record) {
  const auto put = [record](std::size_t offset, auto value) {
    std::memcpy(record + offset, &value, sizeof(value));
  };
  const auto put_byte = [&](std::size_t offset, int value) {
    put(offset, static_cast<std::uint8_t>(value));
  };
  put(0, std::array{point.X, point.Y, point.Z});
  put(12, point.intensity);
  put(17, point.user_data);
  const int edges = (point.scan_direction_flag << 6) | (point.edge_of_flight_line << 7);
  const int flags = point.synthetic_flag | (point.keypoint_flag << 1) | (point.withheld_flag << 2);
  if (point_format >= first_extended_format) {
    put_byte(14, point.extended_return_number | (point.extended_number_of_returns << 4));
    put_byte(15, point.extended_classification_flags | flags |
                     (point.extended_scanner_channel << 4) | edges);
    put(16, point.extended_classification);
    put(18, point.extended_scan_angle);
    put(20, point.point_source_ID);
  } else {
    put_byte(14, point.return_number | (point.number_of_returns << 3) | edges);
    put_byte(15, point.classification | (flags << 5));
    put(16, point.scan_angle_rank);
    put(18, point.point_source_ID);
  }
  const las_parts& parts = las_formats[point_format];
  if (parts.gps_time != 0) {
    put(parts.gps_time, point.gps_time);
  }
  if (parts.colour != 0) {
    put(parts.colour, std::array{point.rgb[0], point.rgb[1], point.rgb[2]});
  }
  if (parts.infrared != 0) {
    put(parts.infrared, point.rgb[3]);
  }
}

class laz_reader {
 public:
  laz_reader(const byte_source& source, bool only_coordinates)
      : file_{source.name()}, buffer_{source} {
    laszip_POINTER created = nullptr;
    if (laszip_create(&created) != 0) {
      throw std::bad_alloc{};
    }
    handle_.reset(created);
    if (only_coordinates) {
      check(laszip_decompress_selective(created, laszip_DECOMPRESS_SELECTIVE_Z));
    }
    laszip_BOOL compressed = 0;
    check(laszip_open_reader_stream(created, stream_, &compressed));
    check(laszip_get_point_pointer(created, &point_));
  }

  void go_to(std::uint64_t index) {
    if (std::exchange(next_, index) != index) {
      check(laszip_seek_point(handle_.get(), static_cast<laszip_I64>(index)));
    }
  }

  const laszip_point& read() {
    check(laszip_read_point(handle_.get()));
    ++next_;
    return *point_;
  }

 private:
  struct closer {
    void operator()(void* handle) const {
      laszip_close_reader(handle);
      laszip_destroy(handle);
    }
  };

  void check(laszip_I32 status) const {
    if (status != 0) {
      laszip_CHAR* reason = nullptr;
      laszip_get_error(handle_.get(), &reason);
      throw file_error{file_,
                       "the LAZ data is truncated, damaged or too new, at point {} (LASzip: {})",
                       next_, reason != nullptr ? reason : ""};
    }
  }

  std::string file_;
  source_buffer buffer_;
  std::istream stream_{&buffer_};
  std::unique_ptr<void, closer> handle_;
  laszip_point* point_ = nullptr;
  std::uint64_t next_ = 0;
};

/// LASzip allocates what the counts of records and of chunks ask for, so they are checked first.
/// Returns the points in a chunk: 0 if they vary, or the most there can be if none can be sought.
std::uint64_t check_laz_structure(const byte_source& source, const record_format& format) {
  const std::uint64_t points = format.count;
  const std::uint64_t size = source.size().value_or(0);
  const std::uint64_t start = source.position();
  const auto number = [&]<class T>(std::uint64_t offset, T /*type*/) {
    std::string room;
    if (offset > size || sizeof(T) > size - offset) {
      throw file_error{source.name(), "the file is truncated: it ends at byte {}, before byte {}",
                       size, offset};
    }
    return number_at<T>(source.load({}, offset, sizeof(T), room), 0);
  };
  constexpr std::uint64_t record_header = 54;
  std::uint64_t settings = 0;
  std::uint64_t at = number(94, std::uint16_t{});
  for (auto records = number(100, std::uint32_t{}); records > 0; --records) {
    settings = number(at + 18, std::uint16_t{}) == 22204 ? at + record_header : settings;
    at += record_header + number(at + 20, std::uint16_t{});
  }
  if (settings == 0 || at > start) {
    throw file_error{source.name(),
                     "the points are marked as compressed, but the records before "
                     "them do not say how"};
  }
  // The settings end with a list of a record's parts, of 6 bytes each.
  const std::uint64_t parts = number(settings + 32, std::uint16_t{});
  std::uint64_t record_bytes = 0;
  for (std::uint64_t part = 0; part < parts && parts <= 16; ++part) {
    record_bytes += number(settings + 36 + (6 * part), std::uint16_t{});
  }
  if (record_bytes != format.bytes) {
    throw file_error{source.name(), "LASzip's settings do not describe records of {} bytes",
                     format.bytes};
  }
  if (points == 0 || number(settings, std::uint16_t{}) < 2) {  // No chunks.
    return ~std::uint64_t{0};
  }
  // A writer that could not seek puts the chunk table's place at the end, and one that was
  // interrupted leaves none.
  std::uint64_t table = number(start, std::uint64_t{});
  table = table == ~std::uint64_t{0} ? number(size - 8, std::uint64_t{}) : table;
  if (table == start) {
    return ~std::uint64_t{0};
  }
  const std::uint64_t chunks = number(table + 4, std::uint32_t{});
  const std::uint32_t chunk_points = number(settings + 12, std::uint32_t{});
  if (chunks > size / 20 || chunks * chunk_points < points) {
    throw file_error{source.name(), "the header's {} points do not fit the table of {} chunks",
                     points, chunks};
  }
  return chunk_points == ~std::uint32_t{0} ? 0 : chunk_points;
}

struct laz_slot {
  std::unique_ptr<laz_reader> reader;
  std::uint64_t first = 0;
  std::size_t count = 0;
  point_chunk chunk;
};

}  // namespace

void read_laz_points(byte_source& source, int point_format, const record_format& format,
                     const column_choice& layout, const read_options& options, point_sink& sink) {
  // A step that starts within a chunk must first decode the points before it there.
  constexpr std::uint64_t longest_step = std::uint64_t{1} << 20;
  constexpr std::uint64_t shortest_step = std::uint64_t{1} << 15;
  const std::uint64_t chunk_points = check_laz_structure(source, format);
  const bool whole_chunks = chunk_points != 0 && chunk_points <= longest_step;
  const std::uint64_t step =
      whole_chunks ? chunk_points * ((shortest_step / chunk_points) + 1) : longest_step / 2;

  const record_decoder decoder{source.name(), format, layout, options};
  const bool only_coordinates = layout.fields.empty() && std::ranges::max(layout.axes) < 3;
  sink.start(layout);
  std::uint64_t fetched = 0;
  const auto fetch = [&](laz_slot& slot) {
    slot.first = fetched;
    slot.count = std::min(step, format.count - fetched);
    fetched += slot.count;
    return slot.count != 0;
  };
  const auto decode = [&](laz_slot& slot) {
    if (!slot.reader) {
      slot.reader = std::make_unique<laz_reader>(source, only_coordinates);
    }
    slot.reader->go_to(slot.first);
    point_chunk read;
    decoder.begin(slot.count, read);
    std::string record(format.bytes, '\0');
    for (std::size_t i = 0; i < slot.count; ++i) {
      write_record(slot.reader->read(), point_format, record.data());
      decoder.decode(record, i, read);
    }
    decoder.finish(slot.first, read);
    sink.prepare(read, slot.chunk);
  };
  const auto deliver = [&](laz_slot& slot) {
    const double done = static_cast<double>(slot.first) / static_cast<double>(format.count);
    source.seek(static_cast<std::uint64_t>(done * static_cast<double>(source.progress().total)));
    sink.take(slot.chunk);
  };
  run_in_order<laz_slot>(chunk_points > longest_step ? 1 : options.threads, fetch, decode, deliver);
}

}  // namespace taut::io
