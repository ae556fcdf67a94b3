// The commands that group, measure, locate and de-duplicate.
#include <string>

#include "apps/workspace.hpp"

namespace taut::testing {
namespace {

/// One key is in Latin-1, one has a quote, and the zip codes are no numbers.
constexpr const char* towns =
    "town,zip,area,e,n\nK\xf6ln,01,7,0,0\n\"a,\"\"b\",02,8,5,5\nK\xf6ln,01,7,4,0\nK\xf6ln,01,7,0,"
    "3\n";

TEST_CASE_METHOD(workspace, "bounds writes each box in every format that suits it", "[program]") {
  write("p.csv", "g,x,y\na,0,1\na,4,0.5\nb,7,7\na,1,3\nb,7,9\n");
  CHECK(output_of("taut bounds p.csv --format json $ON") ==
        "{\"points\": 5, \"min\": [0, 0.5], \"max\": [7, 9]}\n");
  CHECK(output_of("taut bounds p.csv --group-by g --format csv $ON") ==
        "g,points,min_x,min_y,max_x,max_y,wkt\n"
        "a,3,0,0.5,4,3,\"POLYGON ((0 0.5, 4 0.5, 4 3, 0 3, 0 0.5))\"\n"
        "b,2,7,7,7,9,\"LINESTRING (7 7, 7 9)\"\n");
  write("p.xyz", "0 1 2\n3 0 5\n1 4 3\n");
  CHECK(output_of("taut bounds p.xyz -o box.obj $ON && taut hull box.obj --format json")
            .find("\"volume\": 36") != std::string::npos);
  CHECK(run("echo x,y | taut bounds - --format json $ON").out ==
        "{\"points\": 0, \"min\": [null, null], \"max\": [null, null]}\n");
}

TEST_CASE_METHOD(workspace, "hull writes a row or a feature for each group", "[program]") {
  write("p.csv", towns);
  const auto as = [&](const std::string& format) {
    return output_of("taut hull p.csv --group-by town,zip,area $ON --format " + format);
  };
  CHECK(
      as("json") ==
      R"([{"group": ["Köln", "01", 7], "points": 3, "dimension": 2, "vertices": [0, 2, 3], "area": 6, "perimeter": 12},)"
      "\n"
      R"( {"group": ["a,\"b", "02", 8], "points": 1, "dimension": 0, "vertices": [1], "area": 0, "perimeter": 0}])"
      "\n");
  CHECK(as("csv") ==
        "town,zip,group_area,points,dimension,vertices,area,perimeter,wkt\n"
        "Köln,01,7,3,2,3,6,12,\"POLYGON ((0 0, 4 0, 0 3, 0 0))\"\n"
        "\"a,\"\"b\",02,8,1,0,1,0,0,POINT (5 5)\n");
  CHECK(as("wkt | cut -f1,2 | head -2") == "wkt\ttown\nPOLYGON ((0 0, 4 0, 0 3, 0 0))\tKöln\n");
  CHECK(as("indices") == "0 2 3\n1\n");
  CHECK(as("summary").starts_with("4 points in 2 groups"));
  CHECK(as("svg").find("<title>Köln, 01, 7: 3 points, area 6,") != std::string::npos);
  CHECK(as("geojson | python3 -c 'import json, sys; f = json.load(sys.stdin)[\"features\"]; "
           "print(f[0][\"geometry\"], f[1][\"properties\"][\"group_area\"])'") ==
        "{'type': 'Polygon', 'coordinates': [[[0, 0], [4, 0], [0, 3], [0, 0]]]} 8\n");
  CHECK(output_of(
            "printf '7 0 0\\n8 1 1\\n7 2 2\\n' | taut hull - --group-by 1 --format indices $ON") ==
        "0 2\n1\n");
  CHECK(run("echo x,y,g | taut hull - --group-by g --format json $ON").out == "[]\n");
  write("keys.csv", "g,x,y\n#5,0,0\n5,1,1\na b,2,2\na\tb,3,3\n#5,4,4\n");
  CHECK(run("taut hull keys.csv --group-by g --hash-rows data --format indices $ON").out ==
        "0 4\n1\n2\n3\n");
  check_fails("taut hull p.csv --group-by city", 2, "no column \"city\"");
  check_fails("taut hull p.csv --group-by town --exact-decimal", 2, "--group-by");
}

TEST_CASE_METHOD(workspace, "one hull is a geometry of WKT or GeoJSON", "[program]") {
  CHECK(output_of("taut hull box.csv --format wkt $ON") == "POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0))\n");
  CHECK(output_of(
            "printf '+.50 007\\n1. -0.0e3\\n' | taut hull - --exact-decimal --format geojson $ON")
            .ends_with(
                R"("geometry": {"type": "LineString", "coordinates": [[0.50, 7], [1, -0.0e3]]}})"
                "\n"));
}

TEST_CASE_METHOD(workspace, "measure gives the centroid, diameter, width and rectangle",
                 "[program]") {
  CHECK(output_of("taut measure box.csv --format json $ON") ==
        R"({"points": 6, "dimension": 2, "vertices": [0, 1, 3, 4], "area": 12, "perimeter": 14, )"
        R"("centroid": [2, 1.5], "diameter": 5, "diameter_pair": [0, 3], "width": 3, )"
        R"("min_rectangle": {"area": 12, "corners": [[0, 0], [4, 0], [4, 3], [0, 3]]}, )"
        R"("min_circle": {"centre": [2, 1.5], "radius": 2.5}})"
        "\n");
  CHECK(output_of("taut measure box.csv $ON").find("diameter   5, between points 0 and 3") !=
        std::string::npos);
  CHECK(run("taut measure /dev/null --format json $ON").out.find(R"("centroid": null)") !=
        std::string::npos);
  write("p.csv", towns);
  CHECK(
      output_of(
          "taut measure p.csv --columns e,n --group-by zip --format csv $ON | cut -d, -f1,9,12") ==
      "zip,diameter,width\n01,5,2.4\n02,0,0\n");
}

TEST_CASE_METHOD(workspace, "locate answers a query a line", "[program]") {
  CHECK(output_of("printf '1 1\\n4 2\\n4.000000000000001 2\\n' | taut locate box.csv - $ON") ==
        "1\n0\n-1\n");
  write("p.csv", "g,x,y\na,0,0\nb,5,5\na,4,0\na,0,3\n");
  write("q.csv", "x,y,g\n1,1,a\n1,1,b\n5,5,b\n1,1,c\n");
  CHECK(output_of("taut locate p.csv q.csv --group-by g $ON") == "1\n-1\n0\n-1\n");
  check_fails("echo 1 nan | taut locate box.csv -", 2, "line 1");
}

TEST_CASE_METHOD(workspace, "sort --unique keeps the first of equal points", "[program]") {
  CHECK(output_of("taut sort box.csv --unique --format csv $ON | head -3") ==
        "index,x,y,count\n0,0,0,2\n4,0,3,1\n");
}

}  // namespace
}  // namespace taut::testing
