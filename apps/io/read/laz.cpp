// LAZ, through LASzip. Its chunks are compressed apart, so each thread has a reader of its own.
#include <cmath>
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

  [[nodiscard]] std::uint64_t position() const { return next_ - (egptr() - gptr()); }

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
    const std::uint64_t base = from == std::ios::cur ? position() : source_->size().value_or(0);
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

/// Writes the point as an uncompressed file would hold it, without wave packets.
void write_record(const laszip_point& point, int point_format, std::string& record) {
  const auto put = [&record](std::size_t offset, auto value) {
    std::memcpy(&record[offset], &value, sizeof(value));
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
  std::copy_n(
      point.extra_bytes,
      std::min<std::size_t>(std::max(point.num_extra_bytes, 0), record.size() - parts.bytes),
      record.data() + parts.bytes);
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
      check(laszip_decompress_selective(
          created, laszip_DECOMPRESS_SELECTIVE_Z | laszip_DECOMPRESS_SELECTIVE_FLAGS));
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

  /// Null if the point would need bytes beyond `end`, unless that is 0.
  const laszip_point* read(std::uint64_t end = 0) {
    const laszip_I32 status = laszip_read_point(handle_.get());
    if (end != 0 && position() > end) {
      return nullptr;
    }
    check(status);
    ++next_;
    return point_;
  }

  /// Of the first byte that the points so far have not needed.
  [[nodiscard]] std::uint64_t position() const { return buffer_.position(); }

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

template <class T>
T number_in_file(const byte_source& source, std::uint64_t offset) {
  const std::uint64_t size = source.size().value_or(0);
  if (offset > size || sizeof(T) > size - offset) {
    throw file_error{source.name(), "the file is truncated: it ends at byte {}, before byte {}",
                     size, offset};
  }
  std::string room;
  return number_at<T>(source.load({}, offset, sizeof(T), room), 0);
}

struct laz_chunks {
  std::uint64_t count = 0;
  /// In each: 0 if they vary, or the most there can be if none can be sought.
  std::uint64_t points = ~std::uint64_t{0};
  std::uint64_t end = 0;     ///< The byte after them, or 0 if that is not known.
  std::uint64_t layers = 0;  ///< LAS 1.4's point formats have some, and each chunk has its count.
};

/// LASzip allocates what the counts of records and of chunks ask for, so they are checked first.
laz_chunks check_laz_structure(const byte_source& source, const record_format& format) {
  const std::uint64_t size = source.size().value_or(0);
  const std::uint64_t start = source.position();
  const auto number = [&]<class T>(std::uint64_t offset, T /*type*/) {
    return number_in_file<T>(source, offset);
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
  laz_chunks chunks;
  for (std::uint64_t part = 0; part < parts && parts <= 16; ++part) {
    const std::uint64_t type = number(settings + 34 + (6 * part), std::uint16_t{});
    const std::uint64_t bytes = number(settings + 36 + (6 * part), std::uint16_t{});
    // Types 10 to 14: the point, its colour, that with infrared, a wave packet, and extra bytes.
    const std::array<std::uint64_t, 5> layers{9, 1, 2, 1, bytes};
    chunks.layers += type - 10 < layers.size() ? layers.at(type - 10) : 0;
    record_bytes += bytes;
  }
  if (record_bytes != format.bytes) {
    throw file_error{source.name(), "LASzip's settings do not describe records of {} bytes",
                     format.bytes};
  }
  if (number(settings, std::uint16_t{}) < 2 ||
      (format.count == 0 && size - start < 8 + format.bytes)) {
    return {};
  }
  // A writer that could not seek puts the chunk table's place at the end, and one that was
  // interrupted leaves none.
  std::uint64_t table = number(start, std::uint64_t{});
  table = table == ~std::uint64_t{0} ? number(size - 8, std::uint64_t{}) : table;
  if (table == start) {
    chunks.end = size;
    return chunks;
  }
  chunks.count = number(table + 4, std::uint32_t{});
  chunks.points = number(settings + 12, std::uint32_t{});
  chunks.points = chunks.points == ~std::uint32_t{0} ? 0 : chunks.points;
  chunks.end = table;
  if (chunks.count > size / 20 || table < start + 8) {
    throw file_error{source.name(), "the table of {} chunks at byte {} is damaged", chunks.count,
                     table};
  }
  return chunks;
}

/// A layered chunk is its first point, its count, the sizes of its layers, and those. There is no
/// count if they do not lead to the chunks' end.
std::optional<std::uint64_t> count_layered_points(const byte_source& source,
                                                  const laz_chunks& chunks,
                                                  std::uint64_t record_bytes) {
  const std::uint64_t head_bytes = record_bytes + 4 + (4 * chunks.layers);
  std::uint64_t count = 0;
  std::uint64_t at = source.position() + 8;
  for (std::string room; at + head_bytes <= chunks.end;) {
    const std::string_view head = source.load({}, at, head_bytes, room);
    count += number_at<std::uint32_t>(head, record_bytes);
    at += head_bytes;
    for (std::uint64_t size = record_bytes + 4; size < head_bytes; size += 4) {
      at += number_at<std::uint32_t>(head, size);
    }
  }
  return at <= chunks.end ? std::optional{count} : std::nullopt;
}

/// Other chunks state no count, so the last is decoded until its bytes are used up.
[[noreturn]] void throw_miscounted(const byte_source& source, const laz_chunks& chunks,
                                   const record_format& format) {
  std::uint64_t found = chunks.count == 0 ? 0 : (chunks.count - 1) * chunks.points;
  laz_reader reader{source, true};
  for (reader.go_to(found); reader.position() < chunks.end; ++found) {
    reader.read();
  }
  throw_wrong_count(source, format, found);
}

/// Holds the header's count, or the user's, against the chunks.
struct count_check {
  const byte_source& source;
  const laz_chunks& chunks;
  const record_format& format;
  bool may_end_early;

  /// Those that the points fill, if all are of one size; or else 0.
  [[nodiscard]] std::uint64_t chunks_needed() const {
    return chunks.points == 0 || format.count == 0 ? 0 : ((format.count - 1) / chunks.points) + 1;
  }

  void before_points() const {
    const auto found =
        chunks.layers != 0 ? count_layered_points(source, chunks, format.bytes) : std::nullopt;
    if (found && (*found < format.count || (*found > format.count && !may_end_early))) {
      throw_wrong_count(source, format, *found);
    }
    if (format.count == 0) {
      after_points(source.position() + 8);
    } else if (chunks.count != 0 && chunks_needed() > chunks.count) {
      after_points(chunks.end + 1);
    }
  }

  /// Regular points may take no byte at all, so the decoder can go on where the data ends. It has
  /// if it then leaves the header's bounds. Returns whether this point is within those, at that
  /// end.
  [[nodiscard]] bool at_point(const laszip_point& point, std::uint64_t index,
                              std::uint64_t position, bool follows_last) const {
    if (position != chunks.end || chunks.layers != 0 || may_end_early) {
      return false;
    }
    for (std::size_t axis = 0; const laszip_I32 stored : {point.X, point.Y, point.Z}) {
      const binary_field& field = format.fields[axis];
      const auto high = number_in_file<double>(source, 179 + (16 * axis));
      const auto low = number_in_file<double>(source, 187 + (16 * axis++));
      const double value = (stored * field.scale) + field.origin;
      if (std::max(low - value, value - high) > 0.75 * std::fabs(field.scale)) {
        if (follows_last) {
          throw_wrong_count(source, format, index);
        }
        return false;
      }
    }
    return true;
  }

  /// The points must use up their bytes. A writer may end with a chunk that has none.
  void after_points(std::uint64_t position) const {
    const std::uint64_t spare =
        chunks.count != 0 && chunks_needed() == chunks.count ? 0 : format.bytes - 1;
    if (chunks.layers == 0 && chunks.end != 0 &&
        (position > chunks.end || (position + spare < chunks.end && !may_end_early))) {
      throw_miscounted(source, chunks, format);
    }
  }
};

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
  const laz_chunks chunks = check_laz_structure(source, format);
  const std::uint64_t chunk_points = chunks.points;
  const count_check check{source, chunks, format, options.point_count.has_value()};
  check.before_points();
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
    bool at_end = false;
    for (std::size_t i = 0; i < slot.count; ++i) {
      const laszip_point* const point = slot.reader->read(chunks.layers == 0 ? chunks.end : 0);
      if (point == nullptr) {
        throw_miscounted(source, chunks, format);
      }
      at_end = check.at_point(*point, slot.first + i, slot.reader->position(), at_end);
      write_record(*point, point_format, record);
      decoder.decode(record, i, read);
    }
    if (slot.first + slot.count == format.count) {
      check.after_points(slot.reader->position());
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
