// The formats other than tables, and what all readers share.
#include <limits>
#include <random>

#include "apps/reading.hpp"
#include "apps/sample_files.hpp"
#include "io/points/line_stream.hpp"
#include "io/write/density_grid.hpp"

namespace taut::testing {
namespace {

constexpr const char* triangle = "0: 1.5 2 3\n1: -4 0.25 6\n2: 7 8 -9\n";

TEST_CASE("each format is known by its content, also within gzip", "[formats]") {
  for (const auto& [format, bytes] : triangle_samples()) {
    CAPTURE(format, bytes);
    const std::string name = format == "xyz" ? "a.XYZ" : "a";
    const read_options in_space{.dimension = format == "geojson" ? 3 : 0};
    CHECK(listing_of(name, bytes, in_space) == triangle);
    CHECK(listing_of(name + ".gz", gzip_sample(bytes.substr(0, 5)) + gzip_sample(bytes.substr(5)),
                     in_space) == triangle);
    CHECK(listing_of("a.bin", bytes, {.format = format, .dimension = 2}) ==
          "0: 1.5 2\n1: -4 0.25\n2: 7 8\n");
    CHECK(listing_of(name, bytes, {.dimension = 2}) == "0: 1.5 2\n1: -4 0.25\n2: 7 8\n");
  }
}

TEST_CASE("a file that states its size is refused if any of it is missing", "[formats]") {
  for (const auto& [format, bytes] : triangle_samples()) {
    const bool binary = bytes.find('\0') != std::string::npos;
    for (std::size_t size = 1; (binary || bytes.starts_with('{')) && size < bytes.size(); ++size) {
      CAPTURE(format, size);
      for (const bool streamed : {false, true}) {
        CHECK_FALSE(reading{"a." + format, bytes.substr(0, size), {}, streamed}.refusal.empty());
      }
    }
  }
  const std::string packed = gzip_sample("1 2\n3 4\n");
  check_refused("a", packed.substr(0, packed.size() - 1), "gzip data is truncated");
  check_refused("a", packed + "more", "gzip data is damaged");
  check_refused("a", "OFF\n3 1 0\n1 2 3\n4 5 6\n7 8 9\n", "promises 4 lines of data");
  check_refused("a", "solid\nfacet normal 0 0 1\nouter loop\nvertex 1 2 3\n", "without endsolid");
  check_refused("a", "POLYGON ((1 2, 3 4", "line 1: the file is truncated");
  check_refused("a", "2\n3\n1 2\n3 4\n", "promises 3 points, not 2");
  check_refused("a.pts", "3\n1 2 3\n4 5 6\n", "promises 3 points, but 2 follow");
}

TEST_CASE("counts, lines and nesting beyond a limit are refused", "[formats]") {
  const std::string huge = "18446744073709551615";
  const std::string xy = "\nproperty float x\nproperty float y\nend_header\n12345678";
  check_refused("a", "ply\nformat binary_big_endian 1.0\nelement vertex " + huge + xy,
                "room for 1");
  check_refused("a", "ply\nformat ascii 1.0\nelement vertex " + huge + xy, "more than the rest");
  check_refused("a", "OFF\n" + huge + " " + huge + " 0\n", "more than the rest");
  check_refused("a", npy_sample("'<f8'", "(" + huge + ", 2)", ""), "room for 0");
  check_refused("a", npy_sample("'<f8'", "(" + huge + ", 2, 2)", ""), "no file can hold");
  check_refused("a", std::string(65, '['), "limit of 64");
  check_refused("a", "POLYGON " + std::string(65, '('), "limit of 64");
  check_refused("a", "1,2\n3,4" + std::string(20'000, ',') + "5\n", "limit is 16384 columns");
  std::string rows;
  for (int k = 0; k < 20'000; ++k) {
    rows += "1 2\n";
  }
  const std::string endless(io::longest_line + (1 << 20), '1');
  CHECK(reading{"a", rows + endless, {}, false}.refusal.starts_with("a: line 20001 is longer"));
}

TEST_CASE("LAS is read in every version and point format, with its fields", "[formats]") {
  for (int point_format = 0; point_format <= 10; ++point_format) {
    const las_sample sample{.minor_version = std::min(point_format, 4),
                            .point_format = point_format,
                            .extra_bytes = point_format % 3};
    CHECK(listing_of("a", sample.bytes(),
                     {.keep = {"Classification", "PointSourceId", "return number",
                               "number_of_returns"}}) ==
          "0: 100.5 0.5 5|1|300|2|3\n1: 98 1.5 -1|2|301|2|3\n");
  }
  const reading stored{"a", las_sample{}.bytes(), {}, false};
  CHECK(std::get<std::vector<std::int32_t>>(stored.points.points.runs.at(0).values) ==
        std::vector<std::int32_t>{1, 2, 3, -4, 6, 0});
  check_refused("a", las_sample{}.bytes(), "(did you mean \"point_source_id\"?)",
                {.group_by = {"point_source"}});
  check_refused("a", las_sample{.scale = {0, 1, 1}}.bytes(), "scale 0");
  check_refused("a", las_sample{.extra_bytes = -1}.bytes(), "too short");
  check_refused("a.las", "x,y\n1,2\n", "not LAS");
}

TEST_CASE("NPY's integers keep every bit", "[formats]") {
  using limits = std::numeric_limits<std::int64_t>;
  CHECK(listing_of("a", npy_sample("'>i8'", "(1, 2)", big_endian(limits::min(), limits::max()))) ==
        "0: -9223372036854775808 9223372036854775807\n");
  CHECK(listing_of("a", npy_sample("'<u8'", "(1, 2)", little_endian(~0UL, 1UL))) ==
        "0: 18446744073709551615 1\n");
  CHECK(listing_of("a", npy_sample("'<u4'", "(1, 2)", little_endian(~0U, 1U))) ==
        "0: 4294967295 1\n");
  CHECK(listing_of("a", npy_sample("'|i1'", "(2, 1, 2)", "\xff\1\2\3")) == "0: -1 1\n1: 2 3\n");
  CHECK(listing_of("a", npy_sample("'<c8'", "(1,)", little_endian(1.F, 2.F))) == "0: 1 2\n");
  CHECK(listing_of("a",
                   npy_sample("[('x', '<f8'), ('y', '<i8')]", "(2,)",
                              little_endian(std::numeric_limits<double>::quiet_NaN(), limits::max(),
                                            .5, limits::min() + 1)),
                   {.skip_invalid = true}) == "1: 0.5 -9223372036854775807\n");
  check_refused("a", npy_sample("'|u1'", "(4,)", "0123"), "no rows");
  check_refused("a", npy_sample("'|O'", "(1, 2)", ""), "type \"|O\"");
}

TEST_CASE("an array whose axes come first is never taken for a few points", "[formats]") {
  const std::string bytes = "\1\2\3\4\5\6\7\10";
  const std::string points = "0: 1 5\n1: 2 6\n2: 3 7\n3: 4 8\n";
  check_refused("a", npy_sample("'|u1'", "(2, 4)", bytes), "--axis 0 or --axis 1");
  check_refused("a", npy_sample("'|u1'", "(1, 2, 4)", bytes), "--axis 1 or --axis 2");
  CHECK(listing_of("a", npy_sample("'|u1'", "(2, 4)", bytes), {.axis = 0}) == points);
  CHECK(listing_of("a", npy_sample("'|u1'", "(2, 2, 2)", bytes), {.axis = 0}) == points);
  CHECK(listing_of("a", npy_sample("'|u1'", "(2, 2, 2)", bytes), {.axis = -2}) ==
        "0: 1 3\n1: 2 4\n2: 5 7\n3: 6 8\n");
  CHECK(listing_of("a", npy_sample("'|u1'", "(2, 4)", bytes, true), {.axis = 0}) ==
        "0: 1 2\n1: 3 4\n2: 5 6\n3: 7 8\n");
  CHECK(listing_of("a", npy_sample("'|u1'", "(2, 4)", bytes), {.axis = 1}) ==
        "0: 1 2 3\n1: 5 6 7\n");
  check_refused("a", npy_sample("'|u1'", "(2, 4)", bytes), "has no --axis 2", {.axis = 2});
  check_refused("a", npy_sample("'|u1'", "(4, 2)", bytes + npy_sample("'|u1'", "(4, 2)", bytes)),
                "a second array");
}

TEST_CASE("a whole number in text keeps every digit", "[formats]") {
  const std::string odd = "-1700000000000000001";
  for (const std::string other :
       {"7", "0.125", "18446744073709551615", "123456789012345678901234567891"}) {
    const std::string point = fmt::format("{} {}", odd, other);
    std::vector<std::string> files{"t v\n" + point,
                                   "POINT (" + point + ")",
                                   "n,g\na,POINT (" + point + ")",
                                   "2\n1\n" + point,
                                   "v " + point + " 0\n",
                                   "OFF\n1 0 0\n" + point + " 0\n",
                                   "ply\nformat ascii 1.0\nelement vertex 1\nproperty int64 "
                                   "x\nproperty uint64 y\nend_header\n" +
                                       point};
    if (other.size() <= 20) {
      files.push_back(fmt::format(R"({{"type": "Point", "coordinates": [{}, {}]}})", odd, other));
    }
    for (const std::string& file : files) {
      CHECK(listing_of("a", file, {.dimension = 2}) == "0: " + point + '\n');
    }
  }
  CHECK(listing_of("a", "1;2\n9 007 199 254 740 993,00;1e300\n") ==
        "0: 1 2\n1: 9007199254740993 1e+300\n");
}

TEST_CASE("withheld LAS points are left out, and the others keep their indices", "[formats]") {
  for (const int point_format : {1, 6}) {
    const std::string bytes = las_sample{.points = {{0, 0, 0}, {2, 0, 0}, {4, 0, 0}, {6, 0, 0}},
                                         .minor_version = 4,
                                         .point_format = point_format,
                                         .withheld = {0, 2}}
                                  .bytes();
    CHECK(listing_of("a", bytes, {.dimension = 2, .keep = {"point_source_id"}}) ==
          "1: 101 0|301\n3: 103 0|303\nleft out 2 withheld points; --keep-withheld takes them\n");
    CHECK(listing_of("a", bytes, {.dimension = 2, .keep = {"withheld"}, .keep_withheld = true}) ==
          "0: 100 0|1\n1: 101 0|0\n2: 102 0|1\n3: 103 0|0\n");
  }
}

TEST_CASE("a LAS header's count is held against the data", "[formats]") {
  const std::string right = las_sample{}.bytes();
  const std::string points = listing_of("a", right);
  const auto counting = [&](int count) {
    return std::string{right}.replace(107, 4, little_endian(count));
  };
  CHECK(listing_of("a", counting(0)) == points);
  CHECK(listing_of("a", right + std::string(100, '\0')) == points);
  check_refused("a", counting(1), "--point-count 1 or --point-count 2");
  check_refused("a", counting(3), "room for 2, which --point-count 2 reads");
  CHECK(listing_of("a", counting(3), {.point_count = 2}) == points);
  CHECK(listing_of("a", right, {.point_count = 1}) == "0: 100.5 0.5 5\n");

  std::string recent = las_sample{.minor_version = 4, .point_format = 6}.bytes();
  recent.replace(235, 12, little_endian(recent.size(), 1)).append(90, 'r');
  CHECK(listing_of("a", recent) == points);
  check_refused("a", recent.replace(247, 8, little_endian(3L)), "room for 2");
}

TEST_CASE("a mesh that has more than its header counts is refused", "[formats]") {
  const std::string xy = " 1.0\nelement vertex 1\nproperty float x\nproperty float y\nend_header\n";
  check_refused("a", "ply\nformat ascii" + xy + "1 2\n3 4\n",
                "promises 1 lines of data, but there are 2");
  check_refused("a", "ply\nformat binary_little_endian" + xy + little_endian(1.F, 2.F, 3.F, 4.F),
                "more data follows");
  check_refused("a", "OFF\n1 0 0\n1 2 3\n4 5 6\n", "but there are 2");
}

TEST_CASE("binary STL may have attribute bytes, or a colour in the place of their count",
          "[formats]") {
  const auto with = [](std::uint16_t count, const std::string& attributes) {
    const std::string one =
        little_endian(0.F, 0.F, 1.F, 1.5F, 2.F, 3.F, -4.F, 0.25F, 6.F, 7.F, 8.F, -9.F, count) +
        attributes;
    return std::string(80, ' ') + little_endian(2) + one + one;
  };
  const std::string points = triangle + std::string{"3: 1.5 2 3\n4: -4 0.25 6\n5: 7 8 -9\n"};
  CHECK(listing_of("a", with(4, "abcd")) == points);
  CHECK(listing_of("a", with(4, "")) == points);
  CHECK(listing_of("a.stl", with(0x7fff, "") + '\n') == points);
}

TEST_CASE("an LF after a PLY header whose lines end in CR is data", "[formats]") {
  CHECK(listing_of("a",
                   "ply\rformat binary_little_endian 1.0\relement vertex 1\rproperty uchar x\r"
                   "property uchar y\rend_header\r\n\7\r") == "0: 10 7\n");
}

TEST_CASE("GeoJSON's foreign members and cut characters do no harm", "[formats]") {
  const std::string point = R"("geometry": {"type": "Point", "coordinates": [1, 2]})";
  for (const std::string foreign : {R"("features": ["pool", {"type": "x"}])",
                                    R"("features": [{"type": "Point", "coordinates": [9, 9]}])"}) {
    CHECK(listing_of("a", fmt::format(R"({{"type": "Feature", {}, {}}})", foreign, point)) ==
          "0: 1 2\n");
    CHECK(listing_of("a", fmt::format(R"({{{}, {}, "type": "Feature"}})", foreign, point)) ==
          "0: 1 2\n");
  }
  CHECK(listing_of(
            "a",
            R"({"type": "Feature", "properties": {"a": "\ud83c\udf32\udf32\\ud83d \uD83D"}, )" +
                point + '}',
            {.keep = {"a"}}) == "0: 1 2|\U0001F332\uFFFD\\ud83d \uFFFD\n");
}

TEST_CASE("a PLY value in text has its declared type", "[formats]") {
  CHECK(listing_of("a",
                   "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty double y\n"
                   "property uchar red\nend_header\n0.1 0.1 7\n",
                   {.keep = {"all"}}) == "0: 0.10000000149011612 0.1|7\n");
}

TEST_CASE("invalid points are named, or left out with the rows' numbers kept", "[formats]") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const std::vector<std::pair<std::string, std::string>> files{
      {"x,y\n1,2\n3,\nNA,inf\n5,6\n", "line 3, column 2 (y)"},
      {"v 1 2 0\nv 3\nv nan 1 1\nv 5 6 0\n", "line 2, y"},
      {"2\n4\n1 2\nnan 1\n1 inf\n5 6\n", "line 5"},
      {npy_sample("'<f8'", "(4, 2)", little_endian(1., 2., nan, 1., 1., nan, 5., 6.)), "point 1"},
      {R"({"type": "MultiPoint", "coordinates": [[1, 2], [3], [NaN, 1], [5, 6]]})", "line 1"}};
  for (const auto& [bytes, place] : files) {
    check_refused("a", bytes, place);
    check_refused("a", bytes, "--skip-invalid");
    CHECK(listing_of("a", bytes, {.dimension = 2, .skip_invalid = true}) == "0: 1 2\n3: 5 6\n");
  }
}

TEST_CASE("a point and Qhull's header are never taken for each other", "[formats]") {
  for (const std::string header : {"2 3", "2 3 my points"}) {
    const std::string points = header + "\n0 0\n4 0\n0 4\n";
    check_refused("a", points, "--input-format table or --input-format qhull");
    CHECK(listing_of("a", points, {.format = "qhull"}) == "0: 0 0\n1: 4 0\n2: 0 4\n");
    CHECK(listing_of("a", points, {.format = "table"}).starts_with("0: 2 3\n1: 0 0\n"));
  }
  CHECK(listing_of("a", "2 3\n0 0\n") == "0: 2 3\n1: 0 0\n");
  CHECK(listing_of("a", "3 2 rbox\n0 0 5\n1 0 0\n") == "0: 0 0 5\n1: 1 0 0\n");
  check_refused("a", "4\n1\n1 2 3 4\n", "4D");
  check_refused("a", "2\n1\n1 2\n3 4\n", "line 4: \"3\" follows");
}

TEST_CASE("text that only starts like another format is a table", "[formats]") {
  for (const char* const table : {"Point (m),x,y\na,1,2\n", "solid x y\n7 1 2\n", "v x y\n7 1 2\n",
                                  "OFF,x,y\n7,1,2\n", "ply,x,y\n7,1,2\n", "[m],[s]\n1,2\n"}) {
    CHECK(listing_of("a", table) == "0: 1 2\n");
  }
}

TEST_CASE("GeoJSON's properties are fields, and its faults are placed", "[formats]") {
  const std::string point = R"("geometry": {"type": "Point", "coordinates": [1, 2, 3]})";
  const std::string features =
      "{\"type\": \"FeatureCollection\", \"features\": [\n{\"type\": \"Feature\", \"id\": 7, " +
      point +
      ", \"properties\": {\"Name\": \"K\xf6ln\", \"size\": 1.5}},\n{\"type\": \"Feature\", " +
      point + R"(, "properties": {"size": null}})";
  CHECK(listing_of("a", features + "]}", {.keep = {"name", "size", "id"}}) ==
        "0: 1 2|Köln|1.5|7\n1: 1 2|||\n");
  CHECK(listing_of("a",
                   R"({"type": "Feature", "properties": {"a": NaN, "b": "NaN \"", "c": )"
                   "123456789012345678901234}, " +
                       point + "}",
                   {.keep = {"all"}}) == "0: 1 2||NaN \"|123456789012345678901234\n");
  check_refused("a", features + "]}", "(did you mean \"size\"?)", {.group_by = {"szie"}});
  check_refused("a", features + ",\n]}", "line 4: the JSON has a comma too many");
  check_refused("a", features + "],\n}", "line 4: the JSON has a comma too many");
  check_refused("a", "{\"type\": \"Point\",\n\"coordinates\": [1, 2, ]}",
                "line 2: the JSON has a comma");
  check_refused("a", features + ",\n{\"type\" 5}]}", "line 4, feature 2: the JSON is not valid");
  check_refused("a", R"({"type": "Polygon", "coordinates": [[1, 2]]})", "not nested");
  check_refused("a", R"({"type": "Topology"})", "no type of GeoJSON");
}

TEST_CASE("WKT's measures are no coordinates, and its arcs are refused", "[formats]") {
  for (const char* const line :
       {"LINESTRING M (1 2 9, 3 4 9)", "LINESTRING M(1 2 9, 3 4 9)",
        "LineString ZM(1 2 8 9,3 4 8 9)", "MULTILINESTRING (EMPTY, (1 2, 3 4))",
        "g\n\"MULTIPOINT M(EMPTY,1 2 9,3 4 9)\""}) {
    CHECK(listing_of("a", line, {.dimension = 2}) == "0: 1 2\n1: 3 4\n");
  }
  check_refused("a", "POINT (1 2)\nPOINT (1 2 3)", "line 2: a 3D position follows");
  check_refused("a", "POINT (1 2)\nPOINT (1,5 2,5)", "line 2: a position has 1 numbers");
  check_refused("a", "CURVEPOLYGON (CIRCULARSTRING (0 0, 1 1, 0 0))", "arc");
}

TEST_CASE("a table's column of WKT gives its points", "[formats]") {
  for (const char* const table :
       {"name,people,area,geometry\na,7,8,POINT (1 2)\nb,7,8,\nc,7,8,\"LINESTRING (3 4,\n5 6)\"\n",
        "WKT\tname\nPOINT (1 2)\ta\nLINESTRING (3 4, 5 6)\tc\n",
        "name;shape\r\nz;POINT EMPTY\r\na;POINT(1 2)\r\nc;MULTIPOINT(3 4,5 6)"}) {
    CHECK(listing_of("a", table, {.keep = {"name"}}) == "0: 1 2|a\n1: 3 4|c\n2: 5 6|c\n");
  }
  CHECK(listing_of("a", "geometry\nPOINT Z (1 2 3)\n") == "0: 1 2 3\n");
  CHECK(listing_of("a", "x,y,area\n7,8,POINT (1 2)\n") == "0: 7 8\n");
  const std::string two = "from,to\nPOINT (1 2),POINT (3 4)\n";
  check_refused("a", two, "--columns from or --columns to");
  CHECK(listing_of("a", two, {.columns = {"to"}}) == "0: 3 4\n");
  check_refused("a", "n,g\na,POINT (1 2)\nb,POINT (1)\n", "in the geometry of line 3");
  check_refused("a", "n,g\na,POINT (1 2)\nb,POINT (1 2 3)\n", "line 3: a 3D geometry");
}

TEST_CASE("the fast path through a table reads what the full rules read", "[formats]") {
  const std::vector<std::string> cells{"1",   "-2.5",   "3e2", " 4 ", "5,5", "\"6\"", "",
                                       "nan", "+7",     "a b", "#8",  "Sum", "9.",    "1,",
                                       "\"",  "\"c;\"", "1e",  "//",  "\t",  "0x1p3"};
  std::mt19937 random{1};
  for (int trial = 0; trial < 1500; ++trial) {
    const char delimiter = ",; \t"[trial % 4];
    std::string text = fmt::format("n{0}x{0}m{0}y\n", delimiter);
    for (int cell = 0; cell < 16; ++cell) {
      text += cells[random() % (random() % 8 == 0 ? cells.size() : 3)];
      text += cell % 4 == 3 || random() % 40 == 0 ? '\n' : delimiter;
    }
    CAPTURE(text);
    const reading fast{"a", text, {.skip_invalid = true}, false};
    reading full{"a", text, {.group_by = {"n"}, .skip_invalid = true}, false};
    REQUIRE(fast.listing() == full.listing());
  }
}

TEST_CASE("a density grid counts every point, in whatever order they come", "[formats]") {
  const auto counts_of = [](const std::vector<values>& parts) {
    io::density_grid grid;
    for (const values& part : parts) {
      grid.add(part, 2);
    }
    std::vector<std::array<std::int64_t, 3>> counts;
    for (const auto& [column, row, count] : grid.cells()) {
      counts.push_back({column, row, static_cast<std::int64_t>(count)});
    }
    return counts;
  };
  const std::vector<std::array<std::int64_t, 3>> expected{{-1, 0, 1}, {0, 0, 2}, {750, 1, 1}};
  CHECK(counts_of({{0, 0, 1, 1, -5e-324, 0, 3000, 5}}) == expected);
  CHECK(counts_of({{-5e-324, 0}, {0, 0}, {1, 1}, {3000, 5}}) == expected);
  CHECK(counts_of({{-1.7e308, 0}, {1.7e308, 0}}).size() == 2);
}

}  // namespace
}  // namespace taut::testing
