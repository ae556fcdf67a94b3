// NumPy's .npy, versions 1 to 3: a Python dictionary that describes the array, then its bytes.
#include "io/bytes/encodings.hpp"
#include "io/bytes/file_error.hpp"
#include "io/bytes/text_list.hpp"
#include "io/read/binary_records.hpp"
#include "io/read/readers.hpp"
#include "io/table/records.hpp"

namespace taut::io {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr std::size_t longest_npy_header = std::size_t{1} << 20;
constexpr std::size_t longest_npy_row = std::size_t{1} << 20;

struct npy_header {
  record_format item;  ///< The array's element.
  bool fortran_order = false;
  std::vector<std::uint64_t> shape;
};

/// The few Python literals that NumPy writes there.
class npy_header_parser {
 public:
  npy_header_parser(std::string_view text, const std::string& file) : rest_{text}, file_{&file} {}

  npy_header parse() {
    npy_header header;
    bool has_shape = false;
    expect('{');
    while (!accept('}')) {
      const std::string_view key = string();
      expect(':');
      if (key == "descr") {
        header.item = description();
      } else if (key == "shape") {
        header.shape = shape();
        has_shape = true;
      } else if (const std::string_view truth = word();
                 key == "fortran_order" && (truth == "True" || truth == "False")) {
        header.fortran_order = truth == "True";
      } else {
        fail();
      }
      accept(',');
    }
    if (!has_shape || header.item.fields.empty()) {
      throw file_error{*file_, "the NPY header lacks a shape, or a type with numbers"};
    }
    return header;
  }

 private:
  [[noreturn]] void fail() const {
    throw file_error{*file_, "the NPY header cannot be read at {}", excerpt(rest_)};
  }

  bool next_is(char c) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_.starts_with(c);
  }

  bool accept(char c) {
    const bool found = next_is(c);
    rest_.remove_prefix(found ? 1 : 0);
    return found;
  }

  void expect(char c) {
    if (!accept(c)) {
      fail();
    }
  }

  std::string_view up_to(std::string_view ends) {
    const std::string_view front = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(front.size());
    return front;
  }

  std::string_view word() {
    next_is(' ');
    return up_to(" ,)}L");  // Python 2 ends long integers with L.
  }

  std::string_view string() {
    accept('u');
    const char quote = next_is('"') ? '"' : '\'';
    expect(quote);
    const std::string_view text = up_to({&quote, 1});
    expect(quote);
    return text;
  }

  std::vector<std::uint64_t> shape() {
    std::vector<std::uint64_t> sizes;
    for (expect('('); !accept(')'); accept(',')) {
      const auto size = parse_count(word());
      if (!size || sizes.size() == 64) {
        fail();
      }
      sizes.push_back(*size);
      accept('L');
    }
    return sizes;
  }

  record_format description() {
    record_format item;
    if (!accept('[')) {
      add_field("", string(), item);
      return item;
    }
    for (; !accept(']'); accept(',')) {
      expect('(');
      const std::string name = as_utf8(cell_text(string()));
      expect(',');
      const std::string_view type = string();
      accept(',');
      const std::vector<std::uint64_t> sizes =
          next_is('(') ? shape() : std::vector<std::uint64_t>{};
      expect(')');
      if (sizes.size() > 1) {
        fail();
      }
      for (std::uint64_t k = 0; k < (sizes.empty() ? 1 : sizes[0]); ++k) {
        add_field(sizes.empty() ? name : fmt::format("{}_{}", name, k), type, item);
      }
    }
    return item;
  }

  /// `type` is such as "<f8". A complex number is two fields; times, wide text and padding are
  /// none.
  void add_field(const std::string& name, std::string_view type, record_format& item) const {
    const std::size_t letter = std::min(type.find_first_not_of("<>|="), type.size());
    const char kind = letter < type.size() ? type[letter] : '?';
    const std::string_view digits = type.substr(std::min(letter + 1, type.size()));
    const std::uint64_t size = parse_count(digits.substr(0, digits.find('['))).value_or(0);
    const std::uint64_t part = kind == 'c' ? size / 2 : size;
    const bool number = std::has_single_bit(size) && part <= 8 &&
                        (kind == 'f' || kind == 'c' ? part >= 2 : kind == 'i' || kind == 'u');
    const bool other = std::string_view{"SUVMmb"}.find(kind) != std::string_view::npos;
    if (size == 0 || (!number && !other)) {
      throw file_error{*file_, "the array's type {} is no integer or float of up to 64 bits",
                       excerpt(type)};
    }
    const auto add = [&](const std::string& called, char as, std::size_t offset) {
      item.fields.push_back({called, item.bytes + offset, {as, part, type.starts_with('>')}});
    };
    if (kind == 'c') {
      add(name.empty() ? "real" : name + "_real", 'f', 0);
      add(name.empty() ? "imag" : name + "_imag", 'f', part);
    } else if (number || (!name.empty() && (kind == 'S' || (kind == 'b' && size == 1)))) {
      add(name, kind == 'b' ? 'u' : kind, 0);
    }
    item.bytes += std::min<std::uint64_t>(size, longest_npy_row + 1) * (kind == 'U' ? 4 : 1);
    if (item.bytes > longest_npy_row || item.fields.size() > most_columns) {
      throw file_error{*file_, "a row is over the limit of 1 MiB or {} columns", most_columns};
    }
  }

  std::string_view rest_;
  const std::string* file_;
};

npy_header read_npy_header(byte_source& source) {
  const std::string front{source.peek(12)};
  if (!is_npy(front) || front.size() < 12 || front[6] < 1 || front[6] > 3) {
    throw file_error{source.name(), "this is not NPY of version 1, 2 or 3, or it is truncated"};
  }
  const std::size_t size =
      front[6] == 1 ? number_at<std::uint16_t>(front, 8) : number_at<std::uint32_t>(front, 8);
  source.skip(front[6] == 1 ? 10 : 12);
  if (size > longest_npy_header || source.peek(size).size() != size) {
    throw file_error{source.name(), "the NPY header of {} bytes is truncated, or over 1 MiB", size};
  }
  npy_header header = npy_header_parser{source.peek(size), source.name()}.parse();
  source.skip(size);
  return header;
}

/// The axis of an array of numbers along which a point's coordinates run: the last, unless that is
/// too long for a point and another is not.
std::size_t coordinate_axis(const std::vector<std::uint64_t>& shape, const read_options& options,
                            const std::string& file, const std::string& stated) {
  const auto axes = static_cast<int>(shape.size());
  if (options.axis && (*options.axis < -axes || *options.axis >= axes)) {
    throw file_error{file, "an array of shape {} has no {}", stated,
                     option{"axis", std::to_string(*options.axis)}};
  }
  const std::size_t axis = shape.empty() ? 0 : (options.axis.value_or(-1) + axes) % axes;
  const auto other =
      std::ranges::find_if(shape, [](std::uint64_t size) { return size == 2 || size == 3; });
  if (!options.axis && options.columns.empty() && other != shape.end() && shape.back() > 3) {
    throw file_error{file,
                     "the coordinates in an array of shape {} may run along either of two axes: "
                     "say which with {} or {}",
                     stated, option{"axis", std::to_string(other - shape.begin())},
                     option{"axis", std::to_string(axis)}};
  }
  if (shape.size() < 2 || shape[axis] < 2 || shape[axis] > most_columns) {
    throw file_error{file, "an array of shape {} has no rows of 2 to {} numbers", stated,
                     most_columns};
  }
  return axis;
}

struct npy_rows {
  record_format format;
  std::uint64_t run = 1;  ///< So many rows have their first numbers together, then their second.
};

/// The array as rows: its elements if they have fields, or else the numbers along one axis.
npy_rows rows_of(const npy_header& header, const read_options& options, const std::string& file) {
  npy_rows rows{header.item};
  record_format& format = rows.format;
  std::vector<std::uint64_t> shape = header.shape;
  const std::string stated = "(" + joined(shape, ", ") + ")";
  std::size_t axis = header.fortran_order ? 0 : shape.size();
  if (format.fields.size() == 1 && format.fields[0].name.empty()) {
    axis = coordinate_axis(shape, options, file, stated);
    for (std::size_t column = 1; column < shape[axis]; ++column) {
      format.fields.push_back({"", column * format.bytes, format.fields[0].type});
    }
    format.bytes *= std::exchange(shape[axis], 1);
  }
  if (header.fortran_order && std::ranges::count(shape, 1) + 1 < std::ssize(shape)) {
    throw file_error{file, "an array of shape {} must be in C's order, or have fewer axes", stated};
  }
  format.count = 1;
  for (std::size_t k = 0; k < shape.size(); ++k) {
    if (__builtin_mul_overflow(format.count, shape[k], &format.count)) {
      throw file_error{file, "no file can hold an array of shape {}", stated};
    }
    const bool varies_faster = header.fortran_order ? k < axis : k > axis;
    rows.run *= varies_faster ? shape[k] : 1;
  }
  return rows;
}

}  // namespace

bool is_npy(std::string_view head) {
  return head.starts_with(npy_magic);
}

void read_npy(byte_source& source, const read_options& options, point_sink& sink) {
  const npy_header header = read_npy_header(source);
  const auto [format, run] = rows_of(header, options, source.name());
  const std::vector<column_info> columns = format.columns();
  const column_choice layout = choose_layout(
      columns, point_columns(columns, options, source.name()), options, source.name());
  if (std::ranges::max(layout.axes) >= columns.size()) {
    throw file_error{source.name(), "the array has too few columns of numbers for a point"};
  }
  if (run > 1) {
    read_columns(source, format, run, layout, options, sink);
  } else {
    read_records(source, format, layout, options, sink);
  }
  if (is_npy(source.peek(npy_magic.size()))) {
    throw file_error{source.name(),
                     "a second array follows at byte {}: save each in a file of its own",
                     source.position()};
  }
}

}  // namespace taut::io
