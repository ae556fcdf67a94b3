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
      "x,y\n\u00b5m,\u00b5m\n1.5,2\n-3,4.25\n",
      "t,x,y,salt\nUTC,US ft,US ft,1e-3\n,Avg,Avg,\n7,1.5,2,9\n8,-3,4.25,9\n",
      "x,y\n1.5,2\nx,y\n-3,4.25\n",
      "n,x,y\n,-,-\na,1.5,2\nb,-3,4.25\n",
      "lat lon\n2,1.5\n4.25,-3\n",
      "#,y,x\n7,2,1.5\n8,4.25,-3\n",
      "colour,x,y\n#ff0000,1.5,2\n#00ff00,-3,4.25\n",
      "day,x,y\n########,1.5,2\n#REF!,-3,4.25\n",
      "Plot 5\t1.5\t2\nPlot 6\t-3\t4.25\n",
      "a,b,Plot 12 13,x,y\nc,d,Plot 12 13 e,1.5,2\nc,d,Plot 12 14 e,-3,4.25\n",
      "x, y\n1,5, 2\n-3, 4,25\n",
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
  CHECK(read("9007199254740993e0 9007199254740993.0000001\n") == values{0x1p53, 0x1p53 + 2});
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
  CHECK(read("12 34,5\n1 2,5\n") == values{12, 34.5, 1, 2.5});
  CHECK(read("x;y\n512 345;5 412 345\n") == values{512345, 5412345});
  CHECK(read("512 345\t5 412 345\n") == values{512345, 5412345});
  CHECK(read("512.345;5.412.345\n") == values{512345, 5412345});
  CHECK(read("lon\tlat\n2,352\t48,857\n") == values{2.352, 48.857});
  CHECK(read("x\ty\tw\n2,352\t48,857\t1,5\n") == values{2.352, 48.857});
  CHECK(read("1.125;2.375\n") == values{1.125, 2.375});
  for (const char* const table : {"x;y\n998;5\n1.250;7\n", "x\ty\tw\n998\t5\t1,5\n1.250\t7\t2\n"}) {
    check_refusal(table,
                  "line 3, column 1 (x): \"1.250\" could have a decimal point or a thousands");
    CHECK(read(table, decimal(decimal_mark::comma)) == values{998, 5, 1250, 7});
  }
  check_refusal("x;y;w\n1,250;7;2.5\n", "could have a decimal comma");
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
  check_refusal("x,y\n~1,~2\n3,4\n", "line 2, column 1 (x)");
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

TEST_CASE("stray quotes lose no row", "[formats]") {
  const values square{0, 0, 9, 0, 0, 9};
  CHECK(read("x\ty\tn\n0\t0\t\"Big Rock\n9\t0\tb\n0\t9\tthe \"Elm\" tree\n") == square);
  CHECK(read("n\tx\ty\n\"Old mill\t0\t0\nb\t9\t0\nc\t0\t9\n") == square);
  CHECK(read("n\tx\ty\tm\na\t0\t0\tb\n\"Top\t9\t0\tgate\"\nc\t0\t9\td\n") == square);
  CHECK(read("n\tx\ty\n\"a\nb\tc\"\t0\t0\nb\t9\t0\nc\t0\t9\n") == square);
  for (const char* const table :
       {"x,y,n\n0,0,\"\n9,0,\"\n0,9,gate\n", "x\ty\tn\n0\t0\t\"Top\n9\t0\tgate\"\n0\t9\tc\n"}) {
    check_refusal(table, "line 2 opens a quote round line 3, which looks like a row");
    CHECK(read(table, {.quotes = io::quote_rule::text}) == square);
    CHECK(read(table, {.quotes = io::quote_rule::cells}) == values{0, 0, 0, 9});
  }
}

TEST_CASE("a quote between tabs that stays open for long is a letter", "[formats]") {
  std::string table = "n\tx\ty\n\"Old mill\t0\t0\n";
  constexpr std::size_t rows = 2500;
  for (std::size_t k = 1; k < rows; ++k) {
    table += std::string(1000, 'a') + "\t1\t-2\n";
  }
  CHECK(reading{"t.tsv", table + "gate\"\t3\t4\n", {}, false}.points.count == rows + 1);
}

TEST_CASE("a row that starts like a comment never vanishes with its coordinates", "[formats]") {
  CHECK(read("n,x,y,note\na,0,0,b\n#2 well,5,6\n") == values{0, 0, 5, 6});
  for (const char* const label : {"# 3 well", "#P7", "//host"}) {
    const std::string table = "n,x,y\na,1,2\n"s + label + ",3,4\n# a note\n";
    check_refusal(table, "line 3 starts like a comment, but has coordinates");
    CHECK(read(table, {.hash_rows = io::hash_rule::data}) == values{1, 2, 3, 4});
    CHECK(read(table, {.hash_rows = io::hash_rule::comments}) == values{1, 2});
  }
  check_refusal("id,x,y\n1,1,2\n#2,3,4\n", "--hash-rows data or --hash-rows comments");
  for (const char* const table :
       {"x,y\n0,0\n########,99\n", "x y\n0 0\n#### ####\n", "x,y\n0,0\n##,9\n"}) {
    check_refusal(table, "line 3, column 1 (x): \"#");
  }
  check_refusal("x;y\n0;0\n#WERT!;9\n", "line 3");
  CHECK(read("x y\n########\n### notes\n1 2\n") == values{1, 2});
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
  CHECK(read("# x y\n5 6 7\n") == values{5, 6, 7});
  CHECK(read("% x y\n5 5\n6 5\n5 6\n") == plane);
  CHECK(read("\"V1\" \"V2\"\n\"1\" 5 5\n\"2\" 6 5\n\"3\" 5 6\n") == plane);
  CHECK(read("x y\n1 5 5\n2 6 5\n3 5 6\n") == plane);
  CHECK(read(",0,1\n0,5,5\n1,6,5\n2,5,6\n") == plane);
  CHECK(read(",0,1\n0,5,5\n1,6,5\n2,5,6\n", columns({"2", "3"})) == plane);
  CHECK(read("# some points in x y z order\n5 5 6\n5 5 6\n") == values{5, 5, 6, 5, 5, 6});
  CHECK(read("# timestamp tx ty tz\n100 5 6 7\n") == values{5, 6, 7});
  check_refusal("# timestamp tx ty tz qx qy qz\n100 0 0 0 0 0 0\n", "--columns");
  check_refusal("# latitude and longitude of the stations\n48,2\n", "y before x");
  const std::string loose =
      "#  POINT3D_ID, X, Y, TRACK[] as pairs\n# Number: 3\n4 5 5 1\n8 6 5 1\n9 5 6 1\n";
  check_refusal(loose, "line 1 puts another column before x and y");
  CHECK(read(loose, columns({"2", "3"})) == plane);

  for (const char* const table : {"1 5 5\n2 6 5\n3 5 6\n", "101,5,5\n102,6,5\n103,5,6\n",
                                  "a 7 5.0 5.0\nb 20 6.0 5.0\nc 90 5.0 6.0\n"}) {
    check_refusal(table, "may be x, or may number the rows");
    CHECK(read(table, columns(table[0] == 'a' ? std::vector<std::string>{"3", "4"}
                                              : std::vector<std::string>{"2", "3"})) == plane);
  }
  check_refusal("7 0.5 0.5 0.1\n1 0.5 0.9 0.2\n1 0.8 0.4 0.2\n",
                "--columns 1,2,3 or --columns 2,3,4");
  check_refusal("10,0,0\n20,4,0\n30,4,4\n40,0,4\n", "may number the rows");
  CHECK(read("0 0 0\n1 1 1\n2 2 2\n").size() == 9);
  CHECK(read("0 7 5\n1 7 9\n2 7 4\n").size() == 9);
}

TEST_CASE("a first row that may be a header is settled by --header", "[formats]") {
  const std::string table = "0,1\n5,5\n6,5\n";
  check_refusal(table, "--header 0 takes it as a point, and --header 1 as a header");
  CHECK(read(table, {.header = 0}) == values{0, 1, 5, 5, 6, 5});
  CHECK(read(table, {.header = 1}) == values{5, 5, 6, 5});
  CHECK(read("origin,7,7\n\"odd\nn,y,x\n-,m,m\na,1,2\n",
             {.header = 4, .quotes = io::quote_rule::text}) == values{2, 1});
  check_refusal("1,2\n", "it has 1 lines", {.header = 2});
}

TEST_CASE("a position's names win over those of other vectors", "[formats]") {
  for (const char* const header :
       {"acc_x,acc_y,gps_lat,gps_lon", "count_x,count_y,stop_lat,stop_lon",
        "a,b,GPSLatitude,GPSLongitude", "a,b,latitud,longitud", "a,b,LATITUDINE,LONGITUDINE",
        "a,b,Breite,L\xe4nge", "a,b,INTPTLAT,INTPTLON", "a,b,ycoord,xcoord", "a,b,Y_COORD,X_COORD",
        "vx,vy,y,x", "dest_lon,dest_lat,lat,lon", "id,H,N,E", "a,b,Hochwert,Rechtswert",
        "wind_east,wind_north,y1,x1", "a,b,\u7eac\u5ea6,\u7ecf\u5ea6", "a,b,lat_N,lon_E"}) {
    CAPTURE(header);
    CHECK(listing_of("t.csv", header + "\n1,2,3,4\n"s) == "0: 4 3\n");
  }
  check_refusal("lat,lon,x,y,z\n1,2,3,4,5\n", "--columns lon,lat or --columns x,y");
  check_refusal("lat_x,lon_x,lat_y,lon_y\n1,2,3,4\n", "two sets of columns");
  check_refusal("u,v,acc_x,acc_y\n1,2,3,4\n", "cannot tell which columns");
  check_refusal("latitude,other\n1,2\n", "--columns other,latitude or --columns latitude,other");
  CHECK(read("t,acc_y,acc_x\n1,2,3\n") == values{3, 2});
  CHECK(read("pos_x,pos_y,acc_z\n1,2,3\n") == values{1, 2});
}

TEST_CASE("degrees are read with their signs, minutes and hemispheres", "[formats]") {
  for (const char* const table :
       {"lat,lon\n48.5°,-2.75°\n", "lat,lon\n48.5\xb0N,2.75\xb0W\n", "lat,lon\nN48.5,W 2.75\n",
        "48.5°N 2.75°W\n", "48.5 N,2.75 W\n", "48.5° N 2.75° W\n", "a;b\n48,5° N;2,75° W\n",
        "lat,lon\n48°30'N,\"2°45'0\"\"W\"\n", "48° 30′ 0″ N\t2° 45′ 0″ W\n",
        "lat,lon\n48 30 0 N,2:45:00W\n", "lat,lon\n48 deg 30' 0.00\" N,2 deg 45' 0.00\" W\n",
        "lat,ns,lon,ew\n48.5,N,2.75,W\n", "7,N,48.5,W,2.75\n", "lat lon\n48.5° N 2.75° W\n",
        "48.5° north,2.75°w\n"}) {
    CAPTURE(table);
    CHECK(read(table) == values{-2.75, 48.5});
  }
  CHECK(read("S1,5,6\nS2,7,8\n") == values{5, 6, 7, 8});
  for (const char* const cell : {"2.75°O", "-2.75°W", "2°75'", "2.5°30'", "21.5°C"}) {
    check_refusal("lat,lon\n48°,"s + cell + '\n', "is not a number");
  }
  check_refusal("lon,lat\n48.5°N,2.75°W\n", "names do not fit their N, S, E and W");
  check_refusal("48° 30' 2° 45'\n", "the angle goes on in the next cell");
}

TEST_CASE("where commas or blanks may part the cells, the user says which", "[formats]") {
  const std::string table = "48,5, 2,25\n51,5, -0,125\n";
  check_refusal(table, "--delimiter comma or --delimiter blank");
  CHECK(read(table, {.delimiter = ' '}) == values{48.5, 2.25, 51.5, -0.125});
  check_refusal("12 345,5\n", "commas or blanks");
  check_refusal("1.5 2.5 3.5\t255\t0\n", "tabs or blanks");
}

TEST_CASE("rows that sum up the others are no points", "[formats]") {
  const std::string rows = "n,x,y\na,1,1\nb,4,1\nc,1,5\n";
  const values points{1, 1, 4, 1, 1, 5};
  for (const char* const footer : {"Total,6,7\n", "Average,2,2.33\n", "Summe:,6,7\nMedian,1,1\n",
                                   "Min,1,1\nMax,4,5\nMean (m),2.0,2.3\n", "Grand total,,\n"}) {
    CAPTURE(footer);
    CHECK(read(rows + footer) == points);
  }
  CHECK(listing_of("t.csv", rows + "North total,6,7\nd,2,2\ne,3,1\nSouth total,5,3\nTotal,11,10\n")
            .ends_with("4: 3 1\nt.csv: line 5 holds the columns' totals, and is left out, with 2 "
                       "more like it\n"));
  CHECK(read(rows + "Max,3,2\n").size() == 8);
  CHECK(read(rows + "Total,50,50\nd,2,2\n").size() == 10);
  CHECK(read("0 0\n3 1\n1 3\n4 4\n").size() == 8);
  CHECK(read("state,x,y\ngood,0,0\naverage,4,0\npoor,2,3\naverage,2,1\n").size() == 8);

  for (const char* const footer :
       {"Total,60,70\n", "Std. dev.,1.7,2.3\n", "Yhteens\u00e4,6,7\n", ",6,7\n"}) {
    check_refusal(rows + footer, "--footer 1 leaves it out, and --footer 0 takes it");
    CHECK(read(rows + footer + ",,\n# end\n", {.footer = 1}) == points);
    CHECK(read(rows + footer, {.footer = 0}).size() == 8);
  }
  check_refusal("1 1\n4 1\n1 5\n6 7\n2 2.33\n", "--footer 2 leaves");
  check_refusal("n,x,y\nAll,6,7\na,1,1\nb,4,1\nc,1,5\n",
                "line 2 may sum up the other rows, or be a point: --header 2");
}

TEST_CASE("a count of the rows may stand before them", "[formats]") {
  CHECK(listing_of("t.txt", "//X Y Z R\n2\n1 2 3 9\n4 5 6 9\n") == "0: 1 2 3\n1: 4 5 6\n");
  CHECK(listing_of("t.txt", "1\n7 8 9 9\n") == "0: 7 8 9\n");
  check_refusal("x,y\n3\n1,2\n4,5\n", "line 2 has just one number");
  const std::string scans = "2\n1 2 3 9 7 7 7\n4 5 6 9 7 7 7\n0\n1\n7 8 9 9\n";
  CHECK(listing_of("t.pts", scans) == "0: 1 2 3\n1: 4 5 6\n2: 7 8 9\n");
  check_refusal(scans + "1 1 1 9\n", "line 5 has just one number, and so promises 1 points, but 2");
}

TEST_CASE("a molecule's first column is its elements", "[formats]") {
  for (const char* const title : {"water", "", "-76.4", "0 1", "i = 1, E = -3.5", "# none"}) {
    const std::string frame = fmt::format("2\n{}\n8 0 0 1\n1 0 2 3\n", title);
    CHECK(listing_of("t.xyz", frame) == "0: 0 0 1\n1: 0 2 3\n");
    CHECK(listing_of("t.xyz", frame + frame).ends_with("2: 0 0 1\n3: 0 2 3\n"));
  }
}

TEST_CASE("z is found by its name", "[formats]") {
  CHECK(read("OID,POINT_X,POINT_Y,Z_Min,POINT_Z\n1,2,3,4,5\n") == values{2, 3, 5});
  CHECK(read("lon,lat,z\n1,2,3\n") == values{1, 2});
  CHECK(read("lon,lat,z\n1,2,3\n", {.dimension = 3}) == values{1, 2, 3});
  CHECK(read("Elevation (m),Easting,Northing\n1,2,3\n", {.dimension = 3}) == values{2, 3, 1});
}

}  // namespace
}  // namespace taut::testing
