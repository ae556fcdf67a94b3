#include "io/read/binary_records.hpp"

#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <type_traits>

#include "io/bytes/file_error.hpp"
#include "io/bytes/ordered_work.hpp"
#include "io/read/column_sieve.hpp"

namespace taut::io {
namespace {

/// Records are loaded this much at a time, so that they are decoded from a core's own cache.
constexpr std::size_t piece_bytes = std::size_t{1} << 17;

/// A file's chunk is this many blocks of text in size, as points without fields are so quick.
constexpr std::size_t blocks_in_chunk = 8;

constexpr std::uint64_t top_bit = std::uint64_t{1} << 63;

/// Converts `Dimension` adjacent values of each record. Both steps are in their own units.
template <class Stored, int Dimension, class T>
void copy_adjacent(const char* from, std::size_t from_step, std::size_t count, T* to,
                   std::size_t to_step) {
  for (std::size_t i = 0; i < count; ++i, from += from_step, to += to_step) {
    std::array<Stored, Dimension> point;
    std::memcpy(point.data(), from, sizeof(point));
    std::copy_n(point.data(), Dimension, to);
  }
}

struct record_slot {
  byte_block block;
  std::uint64_t first = 0;
  std::size_t count = 0;
  point_chunk chunk;
};

/// Short runs of records from all over a file. They are few, as each may cost a disk a seek.
point_buffer sample_of(const byte_source& source, const record_format& format,
                       const record_decoder& decoder, int dimension) {
  constexpr std::uint64_t most_runs = 256;
  const std::uint64_t runs = std::min((format.count >> 14) + 2, most_runs);
  const std::size_t length =
      std::min<std::uint64_t>(format.count / runs, dimension == 2 ? 256 : 1536);
  point_chunk sample;
  decoder.begin(runs * length, sample);
  std::string room;
  for (std::uint64_t run = 0; run < runs; ++run) {
    const std::uint64_t first = (format.count - length) / (runs - 1) * run;
    decoder.decode(
        source.load({}, source.position() + (first * format.bytes), length * format.bytes, room),
        run * length, sample);
  }
  decoder.finish(0, sample);
  return std::move(sample.points);
}

using any_sieve = std::variant<interior_sieve, column_sieve>;

any_sieve sieve_within(const point_buffer& sample, unsigned threads) {
  return sample.dimension == 2 ? any_sieve{interior_sieve::within(any_host_points2{sample.view()})}
                               : any_sieve{column_sieve{any_host_points3{sample.view()}, threads}};
}

/// Gives `count` of the slot's records, one after the other from its `first`, perhaps in `room`.
using record_loader = std::function<std::string_view(const record_slot& slot, std::size_t first,
                                                     std::size_t count, std::string& room)>;

/// With no loader, the records lie one after the other in the source.
void decode_in_order(byte_source& source, const record_format& format, const column_choice& layout,
                     const read_options& options, point_sink& sink, const record_loader& load) {
  const record_decoder decoder{source.name(), format, layout, options};
  sink.start(layout);
  const std::size_t chunk_bytes =
      options.block_bytes * (source.size() && !decoder.has_fields() ? blocks_in_chunk : 1);
  std::size_t chunk_records = (chunk_bytes / std::max<std::size_t>(format.bytes, 16)) + 1;
  const std::size_t piece_records = (piece_bytes / format.bytes) + 1;
  const bool large = format.count > chunk_records;
  const bool in_place = large && source.size() && !load;
  const std::optional<any_sieve> sieve =
      in_place && decoder.can_sift() && sink.wants_only_vertices()
          ? std::optional{sieve_within(sample_of(source, format, decoder, layout.dimension()),
                                       options.threads)}
          : std::nullopt;
  if (sieve && layout.dimension() == 3) {  // A chunk's hull then costs the most.
    chunk_records = std::clamp<std::uint64_t>(format.count / 64, chunk_records, 4 * chunk_records);
  }

  std::uint64_t fetched = 0;
  const auto fetch = [&](record_slot& slot) {
    slot.first = fetched;
    slot.count = std::min<std::uint64_t>(chunk_records, format.count - fetched);
    source.take(slot.count * format.bytes, slot.block);
    if (slot.block.size != slot.count * format.bytes) {
      throw_truncated(source, format, fetched + (slot.block.size / format.bytes));
    }
    fetched += slot.count;
    return slot.count != 0;
  };
  // use(records, the number of the first), for all of the slot's.
  const auto for_each_piece = [&](const record_slot& slot, const auto& use) {
    thread_local std::string room;
    if (const auto mapped = in_place ? source.map(slot.block) : nullptr) {
      use(std::string_view{mapped.get(), slot.block.size}, 0);
      return;
    }
    for (std::size_t done = 0; done < slot.count; done += piece_records) {
      const std::size_t count = std::min(piece_records, slot.count - done);
      use(load ? load(slot, done, count, room)
               : source.load(slot.block, done * format.bytes, count * format.bytes, room),
          done);
    }
  };
  const auto decode = [&](record_slot& slot) {
    thread_local point_chunk read;
    if (sieve) {
      std::string kept;
      point_chunk sifted;
      for_each_piece(slot, [&](std::string_view records, std::size_t first) {
        std::visit([&](const auto& own) { decoder.sift(records, first, own, kept, sifted); },
                   *sieve);
      });
      decoder.begin(sifted.places.size(), read);
      decoder.decode(kept, 0, read);
      read.dropped = slot.count - sifted.places.size();
      read.places = std::move(sifted.places);
      read.withheld = sifted.withheld;
      read.rejected = sifted.rejected;
    } else {
      decoder.begin(slot.count, read);
      for_each_piece(slot, [&](std::string_view records, std::size_t first) {
        decoder.decode(records, first, read);
      });
      decoder.finish(slot.first, read);
    }
    sink.prepare(read, slot.chunk);
  };
  run_in_order<record_slot>(large ? options.threads : 1, fetch, decode,
                            [&](record_slot& slot) { sink.take(slot.chunk); });
}

}  // namespace

std::vector<column_info> record_format::columns() const {
  std::vector<column_info> all;
  all.reserve(fields.size());
  for (const binary_field& field : fields) {
    all.push_back({.name = field.name, .numeric = field.type.kind != 'S'});
  }
  return all;
}

record_decoder::record_decoder(const std::string& file, const record_format& format,
                               const column_choice& layout, const read_options& options)
    : file_{&file},
      format_{&format},
      layout_{&layout},
      skip_invalid_{options.skip_invalid},
      fields_{layout.fields} {
  if (options.where && format.points == 1) {
    std::vector<binary_field> tested;
    for (const operand& own : layout.tested) {
      tested.push_back(format.fields.at((own.is_axis ? layout.axes : layout.fields)[own.place]));
      fields_ = fields_.first(fields_.size() - (own.is_axis ? 0 : 1));
    }
    filter_.emplace(*options.where, std::move(tested), format.bytes);
  }
  bool floats = false;
  bool scaled = false;
  bool wide = false;
  adjacent_ = true;
  kind_.dimension = layout.dimension();
  for (const std::size_t column : layout.axes) {
    const binary_field& field = format.fields.at(column);
    if (field.type.kind == 'S') {
      throw file_error{file, "the field {} holds no numbers", field.name};
    }
    floats |= field.type.kind == 'f';
    scaled |= field.is_scaled();
    wide |= field.type.size + (field.type.kind == 'u' ? 1 : 0) > 4;
    kind_.frame.scale.at(axes_.size()) = field.scale;
    kind_.frame.offset.at(axes_.size()) = field.is_uint64() ? unsigned_offset : field.origin;
    axes_.push_back(field);
    adjacent_ &= field.type == axes_[0].type && !field.type.big_endian && field.bit_count == 0 &&
                 field.offset == axes_[0].offset + ((axes_.size() - 1) * field.type.size);
  }
  if (floats && scaled) {
    throw file_error{file, "{} cannot mix scaled integers with floating-point fields",
                     option{"columns"}};
  }
  if (floats) {
    kind_.frame = {};
  } else if (wide) {
    kind_.values_as<std::int64_t>();
  } else {
    kind_.values_as<std::int32_t>();
  }
}

void record_decoder::begin(std::size_t count, point_chunk& chunk) const {
  // Values that are already there need not be zeroed first.
  point_buffer points = std::exchange(chunk.points, {});
  chunk.reset(kind_.dimension);
  points.dimension = kind_.dimension;
  points.frame = kind_.frame;
  points.limbs = 1;
  std::visit(
      [&]<class T>(const std::vector<T>& /*none*/) {
        points.values_as<T>().resize(count * format_->points * kind_.dimension);
      },
      kind_.values);
  chunk.points = std::move(points);
  chunk.is_filtered = filter_.has_value();
  chunk.fields.resize(fields_.empty() ? 0 : count * format_->points);
}

template <class T>
void record_decoder::gather(const char* from, std::size_t count, T* to) const {
  const std::size_t to_step = format_->points * axes_.size();
  const auto copy = [&]<class Stored>(Stored /*type*/) {
    (axes_.size() == 2
         ? copy_adjacent<Stored, 2, T>
         : copy_adjacent<Stored, 3, T>)(from + axes_[0].offset, format_->bytes, count, to, to_step);
  };
  constexpr bool floats = std::is_same_v<T, double>;
  if (adjacent_ && axes_[0].type == binary_type{floats ? 'f' : 'i', sizeof(T)}) {
    copy(T{});
    return;
  }
  if constexpr (floats) {
    if (adjacent_ && axes_[0].type.size == sizeof(float)) {
      copy(float{});
      return;
    }
  }
  for (const binary_field& axis : axes_) {
    const auto flip = static_cast<std::int64_t>(axis.is_uint64() ? top_bit : 0);
    for (std::size_t i = 0; i < count; ++i) {
      const char* const record = from + (i * format_->bytes);
      to[i * to_step] = floats ? static_cast<T>(double_in(axis, record))
                               : static_cast<T>(integer_in(axis, record) ^ flip);
    }
    ++to;
  }
}

/// A bit for each of a block's records. The chunk counts the others.
std::uint64_t record_decoder::wanted_among(const char* records, std::size_t count,
                                           point_chunk& chunk) const {
  std::uint64_t wanted = filter_ ? filter_->keeps(records, count)
                                 : ~std::uint64_t{0} >> (record_filter::block - count);
  chunk.rejected += count - std::popcount(wanted);
  unsigned flags = 0;
  for (std::size_t i = 0; i < count && format_->withheld_bits != 0; ++i) {
    flags |= records[(i * format_->bytes) + format_->withheld_offset];
  }
  for (std::size_t i = 0; i < count && (flags & format_->withheld_bits) != 0; ++i) {
    if ((wanted >> i) % 2 != 0 && is_withheld(records + (i * format_->bytes))) {
      wanted ^= std::uint64_t{1} << i;
      ++chunk.withheld;
    }
  }
  return wanted;
}

void record_decoder::decode(std::string_view records, std::size_t first, point_chunk& chunk) const {
  const std::size_t step = format_->bytes;
  const std::size_t count = records.size() / step;
  for (std::size_t done = 0; done < count; done += record_filter::block) {
    const std::size_t some = std::min(record_filter::block, count - done);
    const std::string_view block = records.substr(done * step, some * step);
    const std::uint64_t wanted = wanted_among(&records[done * step], some, chunk);
    const std::size_t place = first + done - chunk.dropped;
    const std::size_t kept = std::popcount(wanted);
    if (chunk.dropped == 0 && kept != some) {
      chunk.places.resize(place);
      std::iota(chunk.places.begin(), chunk.places.end(), std::uint64_t{0});
    }
    if (chunk.dropped += some - kept; chunk.dropped == 0) {
      decode_all(block, place, chunk);
      continue;
    }
    thread_local std::string room;
    room.resize(std::max(room.size(), kept * step));
    char* to = room.data();
    for (std::uint64_t rest = wanted; rest != 0; rest &= rest - 1, to += step) {
      chunk.places.push_back(first + done + std::countr_zero(rest));
      std::memcpy(to, &block[std::countr_zero(rest) * step], step);
    }
    decode_all({room.data(), kept * step}, place, chunk);
  }
}

void record_decoder::decode_all(std::string_view records, std::size_t first,
                                point_chunk& chunk) const {
  const std::size_t count = records.size() / format_->bytes;
  note_long_integers(records, first, chunk);
  for (std::size_t part = 0; part < format_->points && count != 0; ++part) {
    const char* const from = records.data() + (part * format_->point_step);
    const std::size_t point = (first * format_->points) + part;
    std::visit([&](auto& values) { gather(from, count, &values[point * axes_.size()]); },
               chunk.points.values);
    for (std::size_t i = 0; i < count && !chunk.fields.empty(); ++i) {
      std::string& fields = chunk.fields[point + (i * format_->points)];
      for (const std::size_t column : fields_) {
        append_field(fields, text_in(format_->fields[column], from + (i * format_->bytes)));
      }
    }
  }
}

void record_decoder::note_long_integers(std::string_view records, std::size_t first,
                                        point_chunk& chunk) const {
  for (std::size_t axis = 0; axis < axes_.size() && kind_.type() == coordinate_type::float64;
       ++axis) {
    const binary_field& field = axes_[axis];
    const bool may_be_long = field.type.kind != 'f' && field.type.size == 8;
    for (std::size_t i = 0; may_be_long && i * format_->bytes < records.size(); ++i) {
      const char* const record = &records[i * format_->bytes];
      std::string digits = long_integer_in(text_in(field, record), double_in(field, record));
      if (!digits.empty()) {
        chunk.long_integers.push_back({((first + i) * axes_.size()) + axis, std::move(digits)});
      }
    }
  }
}

bool record_decoder::can_sift() const {
  return adjacent_ && axes_.size() >= 2 && axes_[0].type == binary_type{'i', 4} &&
         format_->points == 1;
}

template <class Sieve>
void record_decoder::sift(std::string_view records, std::size_t first, const Sieve& sieve,
                          std::string& kept, point_chunk& chunk) const {
  constexpr std::size_t batch = 512;
  constexpr std::size_t prefetch_bytes = 2048;  // Enough to cross page boundaries.
  const std::size_t step = format_->bytes;
  const std::size_t count = records.size() / step;
  const auto to_flags = static_cast<std::ptrdiff_t>(format_->withheld_offset - axes_[0].offset);
  const std::uint8_t withheld_bits = format_->withheld_bits;
  std::array<const char*, batch> outside;
  for (std::size_t done = 0; done < count; done += batch) {
    const char* at = records.data() + (done * step) + axes_[0].offset;
    std::size_t found = 0;
#pragma GCC unroll 4
    for (std::size_t left = std::min(batch, count - done); left > 0; --left, at += step) {
      __builtin_prefetch(at + prefetch_bytes);
      std::array<std::int32_t, Sieve::dimension> point;
      std::memcpy(point.data(), at, sizeof(point));
      if (!sieve.holds(point) || (at[to_flags] & withheld_bits) != 0) [[unlikely]] {
        outside[found++] = at;
      }
    }
    std::array<std::uint64_t, batch / record_filter::block> wanted{};
    const bool is_tested =
        filter_ || std::any_of(outside.begin(), outside.begin() + found,
                               [&](const char* own) { return is_withheld(own - axes_[0].offset); });
    for (std::size_t k = 0, from = done; is_tested && k < wanted.size() && from < count;
         ++k, from += record_filter::block) {
      wanted.at(k) =
          wanted_among(&records[from * step], std::min(record_filter::block, count - from), chunk);
    }
    for (const char* const point : std::span{outside}.first(found)) {
      const std::size_t i = ((point - records.data()) / step) - done;
      if (!is_tested ||
          (wanted.at(i / record_filter::block) >> (i % record_filter::block)) % 2 != 0) {
        kept.append(point - axes_[0].offset, step);
        chunk.places.push_back(first + done + i);
      }
    }
  }
}

void record_decoder::finish(std::uint64_t first, point_chunk& chunk) const {
  if (chunk.dropped != 0) {
    std::visit([&](auto& own) { own.resize(chunk.places.size() * axes_.size()); },
               chunk.points.values);
    chunk.fields.resize(std::min(chunk.fields.size(), chunk.places.size()));
  }
  const auto* const values = std::get_if<std::vector<double>>(&chunk.points.values);
  const auto is_finite = [](double value) { return std::isfinite(value); };
  if (values == nullptr || std::ranges::all_of(*values, is_finite)) {
    return;
  }
  std::vector<std::uint64_t> valid;
  for (std::size_t i = 0; i < chunk.points.size(); ++i) {
    const auto point = std::span{*values}.subspan(i * axes_.size(), axes_.size());
    const std::size_t axis = std::ranges::find_if_not(point, is_finite) - point.begin();
    const std::uint64_t row =
        chunk.dropped == 0 ? i
                           : std::exchange(chunk.places[i], chunk.places[i] - chunk.gaps.size());
    if (axis == point.size()) {
      valid.push_back(i);
    } else if (skip_invalid_) {
      chunk.gaps.push_back(row - chunk.gaps.size());
    } else {
      throw file_error{*file_,
                       "point {}: {} is {}; coordinates must be finite{}",
                       (first * format_->points) + row,
                       layout_->axis_names[axis],
                       point[axis],
                       skip_advice()};
    }
  }
  for (auto& [place, digits] : std::exchange(chunk.long_integers, {})) {
    const auto found = std::ranges::lower_bound(valid, place / axes_.size());
    if (found != valid.end() && *found == place / axes_.size()) {
      chunk.long_integers.push_back(
          {((found - valid.begin()) * axes_.size()) + (place % axes_.size()), std::move(digits)});
    }
  }
  chunk.points = taut::gather(this_thread_alone(), chunk.points, valid);
  chunk.fields = picked(chunk.fields, valid);
  chunk.places = picked(chunk.places, valid);
}

void throw_truncated(const byte_source& source, const record_format& format, std::uint64_t found) {
  throw file_error{
      source.name(),
      "the file is truncated, or its header is wrong: that promises {} {} of {} bytes, "
      "but there is room for {}",
      format.count,
      format.noun,
      format.bytes,
      found};
}

void require_room(const byte_source& source, const record_format& format) {
  if (const auto size = source.size();
      size && format.count > (*size - source.position()) / format.bytes) {
    throw_truncated(source, format, (*size - source.position()) / format.bytes);
  }
}

void read_records(byte_source& source, const record_format& format, const column_choice& layout,
                  const read_options& options, point_sink& sink) {
  require_room(source, format);
  decode_in_order(source, format, layout, options, sink, nullptr);
}

void read_columns(byte_source& source, const record_format& format, std::uint64_t run,
                  const column_choice& layout, const read_options& options, point_sink& sink) {
  source.hold_in_memory();
  require_room(source, format);
  const byte_block all{
      .offset = source.position(), .size = format.count * format.bytes, .held = {}};
  const auto interleave = [&](const record_slot& slot, std::size_t first, std::size_t count,
                              std::string& records) -> std::string_view {
    std::string room;
    records.resize(count * format.bytes);
    for (const column_list* const used : {&layout.axes, &layout.fields}) {
      for (const std::size_t column : *used) {
        const std::size_t offset = format.fields[column].offset;
        const std::size_t size = format.fields[column].type.size;
        for (std::size_t done = 0, step = 0; done < count; done += step) {
          const std::uint64_t within = (slot.first + first + done) % run;
          const std::uint64_t before = slot.first + first + done - within;
          step = std::min<std::uint64_t>(count - done, run - within);
          const std::string_view values = source.load(
              all, (before * format.bytes) + (offset * run) + (within * size), step * size, room);
          for (std::size_t i = 0; i < step; ++i) {
            std::memcpy(&records[((done + i) * format.bytes) + offset], &values[i * size], size);
          }
        }
      }
    }
    return records;
  };
  decode_in_order(source, format, layout, options, sink, interleave);
}

}  // namespace taut::io
