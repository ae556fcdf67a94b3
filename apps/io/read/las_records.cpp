#include "io/read/las_records.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "io/bytes/cell_text.hpp"
#include "io/bytes/encodings.hpp"
#include "io/modules/modules.hpp"

namespace taut::io {
namespace {

constexpr std::size_t longest_records = std::size_t{16} << 20;

std::string_view up_to_zero(std::string_view text) {
  return text.substr(0, text.find('\0'));
}

/// A TIFF file of one pixel that has these tags, which is the only way to hand them to GDAL.
std::string geotiff_with(std::string_view keys, std::string_view doubles, std::string_view text) {
  struct tag {
    std::uint16_t number;
    std::uint16_t type;
    std::uint32_t count;
    std::uint32_t value;  ///< Or where the values are, if they take over four bytes.
  };
  constexpr std::uint32_t pixel = 8;
  std::string file{"II*\0\0\0\0\0\0\0\0\0\0\0\0\0", 16};
  // Width, height, bits, colours, and the pixel's place and size.
  std::vector<tag> tags{{256, 3, 1, 1}, {257, 3, 1, 1},     {258, 3, 1, 8},
                        {262, 3, 1, 1}, {273, 4, 1, pixel}, {279, 4, 1, 1}};
  const auto add = [&](std::uint16_t number, std::uint16_t type, std::size_t size,
                       std::string_view values) {
    const std::size_t padded = (values.size() + 8) / 8 * 8;
    tags.push_back({number, type, static_cast<std::uint32_t>(padded / size),
                    static_cast<std::uint32_t>(file.size())});
    file.append(values).append(padded - values.size(), '\0');
  };
  add(34735, 3, 2, keys);
  add(34736, 12, 8, doubles);
  add(34737, 2, 1, text);
  const auto bytes_of = [](const auto& value) {
    return std::string_view{reinterpret_cast<const char*>(&value), sizeof value};
  };
  file.replace(4, 4, bytes_of(static_cast<std::uint32_t>(file.size())));
  file += bytes_of(static_cast<std::uint16_t>(tags.size()));
  for (const tag& own : tags) {
    file += bytes_of(own);
  }
  return file.append(4, '\0');
}

}  // namespace

las_records::las_records(byte_source& source, std::string_view header) {
  constexpr std::size_t record_header = 54;
  constexpr std::size_t extended_header = 60;
  const std::string_view front =
      source.peek(std::min<std::size_t>(number_at<std::uint32_t>(header, 96), longest_records));
  std::uint64_t at = number_at<std::uint16_t>(header, 94);
  for (auto left = number_at<std::uint32_t>(header, 100);
       left > 0 && at + record_header <= front.size(); --left) {
    const std::size_t size = number_at<std::uint16_t>(front, at + 20);
    if (std::string* const own = wanted(front.substr(at, record_header))) {
      *own = front.substr(at + record_header, size);
    }
    at += record_header + size;
  }
  const std::uint64_t end = header.size() >= 247 ? source.size().value_or(0) : 0;
  at = end == 0 ? 0 : number_at<std::uint64_t>(header, 235);
  std::string room;
  for (auto left = end == 0 ? 0 : std::min(number_at<std::uint32_t>(header, 243), 1U << 16);
       left > 0 && at >= front.size() && at <= end && end - at >= extended_header; --left) {
    const std::string own_header{source.load({}, at, extended_header, room)};
    at += extended_header;
    const std::uint64_t size = std::min(number_at<std::uint64_t>(own_header, 20), end - at);
    if (std::string* const own = wanted(own_header); own != nullptr && size <= longest_records) {
      *own = source.load({}, at, size, room);
    }
    at += size;
  }
}

std::string* las_records::wanted(std::string_view record_header) {
  const std::string_view user = up_to_zero(record_header.substr(2, 16));
  const auto number = number_at<std::uint16_t>(record_header, 18);
  if (user == "LASF_Projection" && number >= 34735 && number <= 34737) {
    return std::array{&keys_, &key_doubles_, &key_text_}.at(number - 34735);
  }
  if (user == "LASF_Projection" && number == 2112) {
    return &wkt_;
  }
  return user == "LASF_Spec" && number == 4 ? &extra_bytes_ : nullptr;
}

// A code in metres or degrees is the whole answer, which spares nearly all files GDAL's start.
std::string las_records::system() const {
  if (const std::string_view wkt = up_to_zero(wkt_); wkt.find('[') != std::string_view::npos) {
    return as_utf8(wkt);
  }
  constexpr int user_defined = 32767;
  constexpr int metre = 9001;
  const auto value_of = [this](int key) {
    for (std::size_t at = 8; at + 8 <= keys_.size(); at += 8) {
      if (const auto entry = number_at<std::array<std::uint16_t, 4>>(keys_, at);
          entry[0] == key && entry[1] == 0) {
        return int{entry[3]};
      }
    }
    return 0;
  };
  const bool is_projected = value_of(3072) != 0 || value_of(1024) == 1;
  const int code = value_of(is_projected ? 3072 : 2048);
  const int unit = value_of(3076);
  std::string coded = code == 0 || code == user_defined ? "" : fmt::format("EPSG:{}", code);
  if (code == 0 || (!coded.empty() && (!is_projected || unit == 0 || unit == metre))) {
    return coded;
  }
  if (!has_gdal()) {
    return coded.empty() ? "GeoTIFF keys " + cell_text(as_utf8(up_to_zero(key_text_))) : coded;
  }
  return gdal("").system_of_geotiff(geotiff_with(keys_, key_doubles_, key_text_));
}

std::vector<binary_field> las_records::extra_fields(std::size_t first, std::size_t end) const {
  constexpr std::size_t description_bytes = 192;
  constexpr std::array<binary_type, 10> types{{{'u', 1},
                                               {'i', 1},
                                               {'u', 2},
                                               {'i', 2},
                                               {'u', 4},
                                               {'i', 4},
                                               {'u', 8},
                                               {'i', 8},
                                               {'f', 4},
                                               {'f', 8}}};
  std::vector<binary_field> fields;
  for (std::string_view rest = extra_bytes_; rest.size() >= description_bytes;
       rest.remove_prefix(description_bytes)) {
    const unsigned type = number_at<std::uint8_t>(rest, 2);
    const unsigned options = number_at<std::uint8_t>(rest, 3);
    if (type > 3 * types.size()) {
      break;  // Nothing tells where the later ones lie.
    }
    first += type == 0 ? options : 0;  // Bytes of no type.
    const std::size_t count = (type + types.size() - 1) / types.size();
    for (std::size_t k = 0; k < count; ++k) {
      binary_field own{.name = cell_text(as_utf8(up_to_zero(rest.substr(4, 32)))) +
                               (count == 1 ? "" : fmt::format("_{}", k)),
                       .offset = first,
                       .type = types.at((type - 1) % types.size()),
                       .scale = (options & 8) != 0 ? number_at<double>(rest, 112 + (8 * k)) : 1,
                       .origin = (options & 16) != 0 ? number_at<double>(rest, 136 + (8 * k)) : 0};
      if ((options & 1) != 0) {
        own.no_data = number_at<std::uint64_t>(rest, 40 + (8 * k));
      }
      if (first += own.type.size; first <= end && std::isfinite(own.scale + own.origin)) {
        fields.push_back(std::move(own));
      }
    }
  }
  return fields;
}

}  // namespace taut::io
