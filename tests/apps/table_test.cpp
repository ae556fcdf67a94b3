#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "apps/reading.hpp"

namespace taut::testing {
namespace {

using namespace std::string_literals;
using io::decimal_mark;

values read(const std::string& bytes, const read_options& options = {},
            std::string* warned = nullptr) {
  listing_of("t.csv", bytes, options);
  const reading found{"t.csv", bytes, options, false};
  CHECK(found.refusal.empty());
  if (warned != nullptr) {
    *warned = found.warned;
  }
  return {found.points.nearest().begin(), found.points.nearest().end()};
}

read_options columns(std::vector<std::string> names) {
  read_options options;
  options.columns = std::move(names);
  return options;
}

read_options decimal(decimal_mark mark) {
  read_options options;
  options.decimal = mark;
  return options;
}

void check_refusal(const std::string& bytes, std::string_view words,
                   const read_options& options = {}) {
  check_refused("t.csv", bytes, words, options);
}

std::string utf16(std::u16string_view text, bool high_first) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(high_first ? unit >> 8 : unit & 0xff);
    bytes += static_cast<char>(high_first ? unit & 0xff : unit >> 8);
  }
  return bytes;
}

TEST_CASE("one table gives the same points however it is saved", "[formats]") {
  const std::vector<std::string> forms{
      "1.5 2\n-3 4.25\n",
      "1.5 2\n-3 4.25",
      "  1.5 \t 2  \n\n\t-3   4.25 # the second\n\n",
      "1.5,2\r\n-3,4.25\r\n",
      "1.5\t2\r-3\t4.25\r",
      "1.5|2\n-3|4.25\n",
      "1.5 , 2,\n-3 , 4.25,\n,,\n",
      "+15e-1,2.\n\u22123,425E-2\n",
      "\xef\xbb\xbfx,y\n1.5,2\n-3,4.25\n",
      "Y,X\n2,1.5\n4.25,-3\n",
      "x;y\n1,5;2\n-3;4,25\n",
      "1,5;2\n-3;4,25\n",
      "1,5 2\n-3 4,25\n",
      "\"x\",\"y\"\n\"1,5\",\"2\"\n\"-3\",\"4,25\"\n",
      "sep=;\nx;y\n1.5;2\n-3;4.25\n",
      "Survey of 2024\nExported,2024,12,1\n\nx,y\n1.5,2\n-3,4.25\n",
      "Survey,\n,\nx,y\n1.5,2\n-3,4.25\n",
      "# made by us, on a \"whim\n1.5,2\n# 9,9\n#8,8\n// 7,7\n-3,4.25\n",
      "# lat lon\n2 1.5\n4.25 -3\n",
      "name,Latitude (deg),Longitude (deg)\n\"a, \"\"b\"\"\nc\",2,1.5\n#1 Main St,4.25,-3\n",
      "stop_id,stop_lat,stop_lon\n7,2,1.5\n8,4.25,-3\n",
      "decimalLatitude\tdecimalLongitude\tnote\n2\t1.5\t\n4.25\t-3\t5\" pipe\n",
      "Northing,Easting,height\n2,1.5,9\n4.25,-3,9\n",
      "```csv\nx,y\n1.5,2\n-3,4.25\n```\n",
      "n,x,y\na,1.5,2\nb,-3,4.25\nTotal,-1.5,6.25\n",
      "n,x,y\na,1.5,2\nTotal,-3,4.25\n",
      "n,m,x,y\nNorth Pole,East Side,1.5,2\na,b,-3,4.25\n",
      "A,1.5,2,\nB,-3,4.25,\n",
      "A,1.5,2,\nB,-3,4.25,gate\n",
      "name,a,b\nA,1.5,2,\nB,-3,4.25,\n",
      "1.5,2,East Gate,North Road\n-3,4.25,a,b\n",
      "x,y,2020,2021\n1.5,2,7,7\n-3,4.25,7,7\n",
      "Survey points\n1.500, 2\n-3.000, 4.25\n",
      "Survey points\nx, y\n1.5, 2\n-3, 4.25\n",
      "\"y\" \"x\"\n\"1\" 2 1.5\n\"2\" 4.25 -3\n",
      "Y (m) X (m)\n2 1.5\n4.25 -3\n",
      "#1,1.5,2\nb,-3,4.25\n",
      "time,longitude,latitude\nUTC,degrees_east,degrees_north\nnoon,1.5,2\nnight,-3,4.25\n",
      "x;y\n[m];[m]\n1,5;2\n-3;4,25\n",
      "id,u,v\n0,1.5,2\n1,-3,4.25\n",
      ",u,v\n0,1.5,2\n1,-3,4.25\n",
      "a 1.5 2\n\"b c\" -3 4.25\n",
      "1.5 2 Bonn\n-3 4.25 New York\n",
      "caf\xe9,x,y\n\xe9,1.5,2\n\xe8,-3,4.25\n",
      utf16(u"\ufeffn\tx\ty\r\n\U0001F332\t1.5\t2\r\n\u0a0a\t-3\t4.25\r\n", false),
      utf16(u"\ufeffx,y\n1.5,2\n-3,4.25\n", true),
      utf16(u"x,y\n1.5,2\n-3,4.25\n", false),
  };
  for (const std::string& form : forms) {
    CAPTURE(form);
    CHECK(read(form) == values{1.5, 2, -3, 4.25});
  }
}

TEST_CASE("a table with no rows has no points", "[formats]") {
  for (const char* const form : {"", "\n\n", "x,y\n", "u v", "# nothing yet\n"}) {
    CAPTURE(form);
    CHECK(read(form).empty());
  }
}

TEST_CASE("columns are chosen by name or by number", "[formats]") {
  const std::string table = "a,B,c,b\n1,2,3,4\n";
  CHECK(read(table, columns({"c", "A"})) == values{3, 1});
  CHECK(read(table, columns({"b", "B"})) == values{4, 2});
  CHECK(read(table, columns({"4", "a"})) == values{4, 1});
  CHECK(read("1 2 3 4\n", columns({"2", "4"})) == values{2, 4});
  CHECK(read("place,2020,2021\nBonn,5,6\n", columns({"2021", "2020"})) == values{6, 5});
  CHECK(read("x,y,z\n1,2,3\n") == values{1, 2, 3});
  CHECK(read("1 2 3 4\n") == values{1, 2, 3});
}

TEST_CASE("a number is read as the nearest double", "[formats]") {
  CHECK(read("9007199254740993 9007199254740993.0000001\n") == values{0x1p53, 0x1p53 + 2});
  CHECK(read("4.9e-324 1e-400\n1.7976931348623157e308 .5\n") ==
        values{5e-324, 0, 1.7976931348623157e308, 0.5});
}

TEST_CASE("thousands separators are read only where they cannot be decimal marks", "[formats]") {
  CHECK(read("\"1,234.5\",\"1,234,567\"\n") == values{1234.5, 1234567});
  CHECK(read("1\xc2\xa0"
             "234 ;1'234'567.5\n") == values{1234, 1234567.5});
  CHECK(read("x;y\n12 345,5;1\xa0"
             "000\n") == values{12345.5, 1000});
  CHECK(read("12 345\n") == values{12, 345});
  CHECK(read("12 345,5\n") == values{12, 345.5});
  CHECK(read("1.234,5;7\n") == values{1234.5, 7});
  CHECK(read("1,234;5,678\n") == values{1.234, 5.678});
  CHECK(read("1,234\t5,678\n", decimal(decimal_mark::point)) == values{1234, 5678});
  CHECK(read("1,234\t5.678\n", decimal(decimal_mark::comma)) == values{1.234, 5678});
  check_refusal("1,234\t5,678\n", "line 1, column 1: \"1,234\" could have a decimal comma");
  check_refusal("1.234;5,5\n", "--decimal");
  check_refusal("1,5;2\n", "\"1,5\" is not a number", decimal(decimal_mark::point));
}

TEST_CASE("a bad cell is refused with its line and column", "[formats]") {
  check_refusal("x,y\n1,2\n3,abc\n", "line 3, column 2 (y): \"abc\" is not a number");
  check_refusal("x,y\n1,abc\n3,4\n", "line 2, column 2 (y)");
  check_refusal("x,y\nabc,def\n3,4\n", "line 2, column 1 (x)");
  check_refusal("u,v\nabc,def\n3,4\n", "line 2, column 1 (u)");
  check_refusal("abc,1\n3,4\n", "line 1, column 1");
  check_refusal("1 abc\n", "line 1, column 2");
  check_refusal("NA,NA\n3,4\n", "line 1, column 1");
  check_refusal("1 2\n0x10 4\n", "line 2, column 1");
  check_refusal("1 2\n--3 4\n", "line 2, column 1");
  check_refusal("1 2\r\n\r\n3 nan\r\n", "line 3, column 2: \"nan\" is NaN");
  check_refusal("-inf 2\n", "line 1, column 1: \"-inf\" is infinite");
  check_refusal("1 1e999\n", "line 1, column 2: \"1e999\" is infinite");
  check_refusal("n,x,y\n\"a\nb\",1,2\nc,,4\n", "line 4, column 2 (x): the coordinate is missing");
  check_refusal("x,y\n1,2\n#N/A,#N/A\n", "line 3, column 1 (x)");
  check_refusal("1 2\n3\n", "line 2, column 2: the coordinate is missing");
  check_refusal("x\n1.5\n2.5\n", "line 2, column 2: the coordinate is missing");
  check_refusal("1\n2\n3\n", "line 1, column 2");
  check_refusal("x,y,n\n1,2,\"a\n3,4,b\n", "line 2, column 3 (n): a quote opens here");
  check_refusal("hello\nworld\n", "line 1, column 1");
}

TEST_CASE("a row whose cells may have slipped is refused", "[formats]") {
  check_refusal("x,y\n1,5,2,5\n", "line 2, column 3: the row has 4 cells");
  check_refusal("n,k,x,y\na,1,2,3\nb,c,1,2,3\n", "line 3");
  check_refusal("id x y\n1 2 3\n4 5\n", "line 3");
  check_refusal("x y t\n1 2 3\n4 5\n", "line 3, column 3 (t): the row has 2 cells");
}

TEST_CASE("a first row with coordinates is never passed over as a title", "[formats]") {
  check_refusal("New York -74 40.7\nBoston -71 42.3\nMiami -80 25.7\n", "line 1");
  check_refusal("P1,-9,-9,corner\nP2,4,0\nP3,4,4\n", "line 1");
}

TEST_CASE("a header with more words than there are columns shifts nothing", "[formats]") {
  const std::string table = "Point ID X Y Z\n1 10 11 5\n";
  check_refusal(table, "line 1 has 5 names, but no row has more than 4 cells");
  check_refusal(table, "line 1 has 5 names", columns({"x", "y"}));
  CHECK(read(table, columns({"2", "3"})) == values{10, 11});
}

TEST_CASE("stray quotes and doubtful comments lose no row silently", "[formats]") {
  check_refusal("x\ty\tn\n0\t0\t\"Big Rock\n9\t0\tb\n0\t9\tthe \"Elm\" tree\n1\t1\te\n",
                "line 2, column 3 (n): a quote opens here");
  std::string warned;
  CHECK(read("x,y,n\n1,0,\"\n9,9,\"\n0,1,gate\n", {}, &warned) == values{1, 0, 0, 1});
  CHECK(warned.starts_with("t.csv: line 2 opens a quote round lines that look like rows"));
  CHECK(read("n,x,y,note\na,0,0,b\n#2 well,5,6\n", {}, &warned) == values{0, 0, 5, 6});
  CHECK(warned.starts_with("t.csv: line 3 is read as data"));
  CHECK(read("n,x,y\n\"a\nb\",1,2\n# c,3,4\n", {}, &warned) == values{1, 2});
  CHECK(warned.empty());
}

TEST_CASE("columns are never guessed", "[formats]") {
  check_refusal("a,b,c\n1,2,3\n", R"(--columns (the columns are "a", "b", "c"))");
  check_refusal("from_lon,from_lat,to_lon,to_lat\n1,2,3,4\n", "--columns");
  check_refusal("id,value\n1,2\n", "--columns");
  check_refusal("x,y\n1,2\n", "no column \"z\"", columns({"x", "z"}));
  check_refusal("1,2\n", "no column \"0\": there is no header", columns({"0", "1"}));
  check_refusal("x,y,y\n1,2,3\n", "several columns", columns({"x", "y"}));
  check_refusal("PK\3\4\0\0\0\0"s, "binary data");
}

TEST_CASE("a column of row labels or times is not silently taken for x", "[formats]") {
  const values plane{5, 5, 6, 5, 5, 6};
  CHECK(read("# id x y\n1,5,5\n2,6,5\n3,5,6\n") == plane);
  CHECK(read("# columns: id x y\n7 5 5\n8 6 5\n9 5 6\n") == plane);
  CHECK(read("# time [s]  x [m]  y [m]\n7 5 5\n8 6 5\n9 5 6\n") == plane);
  CHECK(read("% x y\n5 5\n6 5\n5 6\n") == plane);
  CHECK(read("\"V1\" \"V2\"\n\"1\" 5 5\n\"2\" 6 5\n\"3\" 5 6\n") == plane);
  CHECK(read("x y\n1 5 5\n2 6 5\n3 5 6\n") == plane);
  CHECK(read(",0,1\n0,5,5\n1,6,5\n2,5,6\n") == plane);
  CHECK(read(",0,1\n0,5,5\n1,6,5\n2,5,6\n", columns({"2", "3"})) == plane);
  CHECK(read("# some points in x y z order\n5 5 6\n5 5 6\n") == values{5, 5, 6, 5, 5, 6});
  check_refusal("# timestamp tx ty tz\n100 0 0 0\n200 1 0 0\n", "--columns");
  const std::string loose =
      "#  POINT3D_ID, X, Y, TRACK[] as pairs\n# Number: 3\n4 5 5 1\n8 6 5 1\n9 5 6 1\n";
  check_refusal(loose, "line 1 puts another column before x and y");
  CHECK(read(loose, columns({"2", "3"})) == plane);

  std::string warned;
  CHECK(read("1 5 5\n2 6 5\n3 5 6\n4 5 5\n", {}, &warned).size() == 12);
  CHECK(warned.find("it counts the rows") != std::string::npos);
  CHECK(read("0,1\n5,5\n6,5\n", {}, &warned).size() == 6);
  CHECK(warned.find("a data frame's header") != std::string::npos);
}

TEST_CASE("a count of the rows may stand before them", "[formats]") {
  CHECK(listing_of("t.txt", "//X Y Z R\n2\n1 2 3 9\n4 5 6 9\n") == "0: 1 2 3\n1: 4 5 6\n");
  CHECK(listing_of("t.txt", "1\n7 8 9 9\n") == "0: 7 8 9\n");
  check_refusal("x,y\n3\n1,2\n4,5\n", "line 2 has just one number");
}

TEST_CASE("z is found by its name", "[formats]") {
  CHECK(read("OID,POINT_X,POINT_Y,Z_Min,POINT_Z\n1,2,3,4,5\n") == values{2, 3, 5});
  CHECK(read("lon,lat,z\n1,2,3\n") == values{1, 2});
  CHECK(read("lon,lat,z\n1,2,3\n", {.dimension = 3}) == values{1, 2, 3});
  CHECK(read("Elevation (m),Easting,Northing\n1,2,3\n", {.dimension = 3}) == values{2, 3, 1});
}

}  // namespace
}  // namespace taut::testing
