// Parquet and GeoParquet, through Arrow.
#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include <arrow/array.h>
#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/record_batch.h>
#include <arrow/scalar.h>
#include <arrow/util/key_value_metadata.h>
#include <fast_float/fast_float.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/arrow/writer.h>
#include <simdjson.h>

#include "io/modules/layers.hpp"

namespace taut::io {
namespace {

using ::arrow::Array;
using ::arrow::Type;

constexpr std::int64_t batch_rows = 1 << 16;

void check(const ::arrow::Status& status) {
  if (!status.ok()) {
    throw std::runtime_error{"Arrow says: " + status.message()};
  }
}

template <class T>
T checked(::arrow::Result<T> result) {
  check(result.status());
  return std::move(result).ValueUnsafe();
}

template <class Typed>
const Typed& as(const Array& array) {
  return static_cast<const Typed&>(array);
}

double number_at(const Array& array, std::int64_t row) {
  if (array.IsNull(row)) {
    return NAN;
  }
  if (array.type_id() != Type::DOUBLE && array.type_id() != Type::FLOAT) {
    throw std::runtime_error{"a geometry's coordinates are " + array.type()->ToString()};
  }
  return array.type_id() == Type::DOUBLE ? as<::arrow::DoubleArray>(array).Value(row)
                                         : as<::arrow::FloatArray>(array).Value(row);
}

std::string text_at(const Array& array, std::int64_t row) {
  if (array.IsNull(row)) {
    return "";
  }
  switch (array.type_id()) {
    case Type::STRING:
    case Type::BINARY:
      return as<::arrow::BinaryArray>(array).GetString(row);
    case Type::LARGE_STRING:
    case Type::LARGE_BINARY:
      return as<::arrow::LargeBinaryArray>(array).GetString(row);
    case Type::STRING_VIEW:
    case Type::BINARY_VIEW:
      return as<::arrow::BinaryViewArray>(array).GetString(row);
    case Type::INT64:
      return std::to_string(as<::arrow::Int64Array>(array).Value(row));
    case Type::INT32:
      return std::to_string(as<::arrow::Int32Array>(array).Value(row));
    case Type::DICTIONARY: {
      const auto& coded = as<::arrow::DictionaryArray>(array);
      return text_at(*coded.dictionary(), coded.GetValueIndex(row));
    }
    default:
      return checked(array.GetScalar(row))->ToString();
  }
}

/// GeoArrow's own encodings are lists, however deep, of structs with x, y and perhaps z.
void add_nested(const Array& array, std::int64_t row, part_kind parts, position_list& positions) {
  std::vector<double>& coordinates = positions.coordinates;
  const auto add_items = [&](const auto& list) {
    if (list.values()->type_id() == Type::STRUCT) {
      positions.start(parts);
    } else if (parts == part_kind::ring) {
      positions.start(part_kind::polygon);
    }
    for (auto item = list.value_offset(row); item < list.value_offset(row + 1); ++item) {
      add_nested(*list.values(), item, parts, positions);
    }
  };
  if (array.IsNull(row)) {
    return;
  }
  if (array.type_id() == Type::LIST) {
    add_items(as<::arrow::ListArray>(array));
  } else if (array.type_id() == Type::LARGE_LIST) {
    add_items(as<::arrow::LargeListArray>(array));
  } else if (array.type_id() == Type::STRUCT && array.num_fields() >= 2) {
    const auto& point = as<::arrow::StructArray>(array);
    const bool has_z = array.num_fields() > 2 && array.type()->field(2)->name() == "z";
    const double x = number_at(*point.field(0), row);
    const double y = number_at(*point.field(1), row);
    if (!std::isnan(x) || !std::isnan(y)) {  // Or else it is the empty point.
      coordinates.insert(coordinates.end(), {x, y, has_z ? number_at(*point.field(2), row) : NAN});
    }
  } else {
    throw std::runtime_error{"a geometry has the type " + array.type()->ToString()};
  }
}

field_values values_of(const Array& array, field_kind kind, part_kind parts) {
  field_values values;
  values.is_single = array.type_id() == Type::FLOAT;
  for (std::int64_t row = 0; row < array.length(); ++row) {
    if (kind == field_kind::real) {
      values.numbers.push_back(number_at(array, row));
    } else if (kind == field_kind::geometry && array.num_fields() != 0) {
      add_nested(array, row, parts, values.positions);
      values.positions.ends.push_back(values.positions.coordinates.size() / 3);
    } else {
      values.cells.push_back(text_at(array, row));
    }
  }
  return values;
}

using json = simdjson::simdjson_result<simdjson::dom::element>;

/// GeoParquet's and Parquet's own systems are longitude and latitude unless they say otherwise.
constexpr const char* default_system = "OGC:CRS84";

std::string system_in(const json& column) {
  const json crs = column["crs"];
  if (crs.error() != simdjson::SUCCESS) {
    return default_system;
  }
  if (crs.is_null()) {
    return "";
  }
  return crs.is_string() ? std::string{crs.get_string().value()}
                         : simdjson::minify(crs.value_unsafe());
}

part_kind parts_in(const json& encoding) {
  const std::string_view name = encoding.is_string() ? encoding.get_string().value() : "";
  if (name.ends_with("polygon")) {
    return part_kind::ring;
  }
  return name.ends_with("linestring") ? part_kind::line : part_kind::points;
}

class parquet_reader final : public layer_reader {
 public:
  explicit parquet_reader(const layer_request& file) {
    std::shared_ptr<::arrow::io::RandomAccessFile> input;
    if (file.path.empty()) {
      input = std::make_shared<::arrow::io::BufferReader>(
          std::make_shared<::arrow::Buffer>(file.bytes));
    } else {
      input = checked(::arrow::io::ReadableFile::Open(file.path));
    }
    parquet::ArrowReaderProperties properties{false};
    properties.set_batch_size(batch_rows);
    properties.set_pre_buffer(false);
    parquet::arrow::FileReaderBuilder builder;
    check(builder.Open(input));
    check(builder.properties(properties)->Build(&file_));
    describe();
  }

  row_batch next(std::span<const std::size_t> fields) override {
    std::vector<int> wanted(fields.size());
    std::ranges::transform(fields, wanted.begin(), [this](std::size_t k) { return columns_[k]; });
    std::vector<int> in_order = wanted;
    std::ranges::sort(in_order);
    std::shared_ptr<::arrow::RecordBatch> rows;
    while (!(group_ && (rows = checked(group_->Next())))) {
      if (next_group_ == file_->num_row_groups()) {
        return {};
      }
      std::vector<int> leaves;
      for (const int column : in_order) {
        add_leaves(file_->manifest().schema_fields[column], leaves);
      }
      share_read = static_cast<double>(next_group_) / file_->num_row_groups();
      group_ = checked(file_->GetRecordBatchReader({next_group_++}, leaves));
    }
    row_batch batch{static_cast<std::size_t>(rows->num_rows()), {}};
    for (std::size_t k = 0; k < fields.size(); ++k) {
      const auto place = std::ranges::lower_bound(in_order, wanted[k]) - in_order.begin();
      batch.fields.push_back(values_of(*rows->column(static_cast<int>(place)),
                                       schema.fields[fields[k]].kind, parts_[wanted[k]]));
    }
    return batch;
  }

 private:
  static void add_leaves(const parquet::arrow::SchemaField& field, std::vector<int>& leaves) {
    if (field.is_leaf()) {
      leaves.push_back(field.column_index);
    }
    for (const parquet::arrow::SchemaField& child : field.children) {
      add_leaves(child, leaves);
    }
  }

  /// The system of a column of geometries, which GeoParquet's metadata or its own type marks as
  /// one; none for others. A binary column named geometry is WKB too.
  [[nodiscard]] std::optional<std::string> system_of(const parquet::arrow::SchemaField& own,
                                                     const json& columns) const {
    if (const json described = columns[own.field->name()]; described.error() == simdjson::SUCCESS) {
      return system_in(described);
    }
    if (!own.is_leaf()) {
      return std::nullopt;
    }
    const auto& type =
        *file_->parquet_reader()->metadata()->schema()->Column(own.column_index)->logical_type();
    if (type.is_geometry() || type.is_geography()) {
      const std::string& crs = type.is_geometry()
                                   ? static_cast<const parquet::GeometryLogicalType&>(type).crs()
                                   : static_cast<const parquet::GeographyLogicalType&>(type).crs();
      if (crs.starts_with("srid:")) {
        return "EPSG:" + crs.substr(5);
      }
      return crs.empty() ? default_system : crs;
    }
    const std::string& name = own.field->name();
    const bool is_binary = ::arrow::is_binary(own.field->type()->id());
    return is_binary && (name.starts_with("geom") || name.starts_with("wkb")) ? std::optional{""}
                                                                              : std::nullopt;
  }

  void describe() {
    const auto& pairs = file_->parquet_reader()->metadata()->key_value_metadata();
    simdjson::dom::parser parser;
    const json geo =
        parser.parse(pairs && pairs->Contains("geo") ? checked(pairs->Get("geo")) : "{}");
    if (geo.error() != simdjson::SUCCESS) {
      throw std::runtime_error{"its GeoParquet metadata is not valid JSON"};
    }
    const json primary = geo["primary_column"];
    bool has_geometry = false;
    for (const parquet::arrow::SchemaField& own : file_->manifest().schema_fields) {
      const std::string& name = own.field->name();
      const Type::type type = own.field->type()->id();
      const auto system = system_of(own, geo["columns"]);
      const bool is_main = system && (primary.is_string() ? name == primary.get_string().value()
                                                          : !std::exchange(has_geometry, true));
      field_kind kind = system ? field_kind::geometry : field_kind::text;
      kind = type == Type::DOUBLE || type == Type::FLOAT ? field_kind::real : kind;
      kind = ::arrow::is_integer(type) || ::arrow::is_decimal(type) ? field_kind::integer : kind;
      parts_.push_back(parts_in(geo["columns"][name]["encoding"]));
      columns_.insert(is_main ? columns_.begin() : columns_.end(),
                      static_cast<int>(columns_.size()));
      schema.fields.insert(is_main ? schema.fields.begin() : schema.fields.end(),
                           {name, kind, system.value_or("")});
      schema.system = is_main ? *system : schema.system;
    }
  }

  std::unique_ptr<parquet::arrow::FileReader> file_;
  std::vector<int> columns_;      ///< Each field's in the file.
  std::vector<part_kind> parts_;  ///< Of each column of the file, if GeoArrow encodes it.
  std::unique_ptr<::arrow::RecordBatchReader> group_;
  int next_group_ = 0;
};

class parquet_writer final : public layer_writer {
 public:
  explicit parquet_writer(const layer_schema& schema)
      : fields_{schema.fields}, bytes_{checked(::arrow::io::BufferOutputStream::Create())} {
    ::arrow::FieldVector columns;
    for (const auto& [name, kind, own_system] : fields_) {
      const auto other = kind == field_kind::real ? ::arrow::float64() : ::arrow::utf8();
      columns.push_back(
          ::arrow::field(name, kind == field_kind::integer ? ::arrow::int64() : other));
    }
    columns.push_back(::arrow::field("geometry", ::arrow::binary()));
    const std::string geo =
        R"({"version": "1.0.0", "primary_column": "geometry", "columns": {"geometry": )"
        R"({"encoding": "WKB", "geometry_types": [], "crs": )" +
        (schema.system.empty() ? "null" : schema.system) + "}}}";
    schema_ = ::arrow::schema(columns, ::arrow::key_value_metadata({"geo"}, {geo}));
    for (const auto& column : columns) {
      builders_.push_back(checked(::arrow::MakeBuilder(column->type())));
    }
    file_ = checked(parquet::arrow::FileWriter::Open(
        *schema_, ::arrow::default_memory_pool(), bytes_,
        parquet::WriterProperties::Builder{}.compression(parquet::Compression::SNAPPY)->build(),
        parquet::ArrowWriterProperties::Builder{}.store_schema()->build()));
  }

  void add(std::span<const std::string> cells, std::string_view wkb) override {
    for (std::size_t k = 0; k < cells.size(); ++k) {
      const std::string& cell = cells[k];
      ::arrow::ArrayBuilder& column = *builders_[k];
      if (fields_[k].kind == field_kind::text) {
        check(static_cast<::arrow::StringBuilder&>(column).Append(cell));
      } else if (cell.empty()) {
        check(column.AppendNull());
      } else if (fields_[k].kind == field_kind::integer) {
        check(static_cast<::arrow::Int64Builder&>(column).Append(std::stoll(cell)));
      } else {
        double value = 0;
        fast_float::from_chars(cell.data(), cell.data() + cell.size(), value);
        check(static_cast<::arrow::DoubleBuilder&>(column).Append(value));
      }
    }
    check(static_cast<::arrow::BinaryBuilder&>(*builders_.back()).Append(wkb));
    if (builders_.back()->length() == batch_rows) {
      flush();
    }
  }

  std::vector<layer_file> finish() override {
    flush();
    check(file_->Close());
    return {{".parquet", checked(bytes_->Finish())->ToString()}};
  }

 private:
  void flush() {
    const std::int64_t rows = builders_.back()->length();
    ::arrow::ArrayVector columns;
    for (const auto& builder : builders_) {
      columns.push_back(checked(builder->Finish()));
    }
    check(file_->WriteRecordBatch(*::arrow::RecordBatch::Make(schema_, rows, columns)));
  }

  std::vector<layer_field> fields_;
  std::shared_ptr<::arrow::io::BufferOutputStream> bytes_;
  std::shared_ptr<::arrow::Schema> schema_;
  std::vector<std::unique_ptr<::arrow::ArrayBuilder>> builders_;
  std::unique_ptr<parquet::arrow::FileWriter> file_;
};

class arrow_library final : public layer_library {
 public:
  [[nodiscard]] std::vector<std::string> layers_in(const layer_request& file) const override {
    return {file.layer};
  }

  [[nodiscard]] std::unique_ptr<layer_reader> open(const layer_request& file) const override {
    return std::make_unique<parquet_reader>(file);
  }

  [[nodiscard]] std::unique_ptr<layer_writer> create(const layer_request& /*file*/,
                                                     const layer_schema& schema,
                                                     geometry_type /*type*/) const override {
    return std::make_unique<parquet_writer>(schema);
  }
};

}  // namespace
}  // namespace taut::io

extern "C" [[gnu::visibility("default")]] const taut::io::layer_library* taut_module() {
  static const taut::io::arrow_library library;
  return &library;
}
