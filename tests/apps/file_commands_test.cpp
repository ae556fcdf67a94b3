// The program on files of each kind, large ones among them, and what it writes for other programs.
#include <algorithm>
#include <random>

#include <geos_c.h>

#include "apps/sample_files.hpp"
#include "apps/workspace.hpp"

namespace taut::testing {
namespace {

/// The geometry's type and its points, as GEOS reads it; a polygon must be counter-clockwise.
std::string as_geos_sees(const std::string& text) {
  auto* const geos = GEOS_init_r();
  GEOSWKTReader* const wkt = GEOSWKTReader_create_r(geos);
  GEOSGeoJSONReader* const json = GEOSGeoJSONReader_create_r(geos);
  GEOSGeometry* const shape = text.starts_with('{')
                                  ? GEOSGeoJSONReader_readGeometry_r(geos, json, text.c_str())
                                  : GEOSWKTReader_read_r(geos, wkt, text.c_str());
  std::string seen = "invalid";
  if (shape != nullptr && GEOSisValid_r(geos, shape) == 1) {
    char counter_clockwise = 1;
    if (GEOSGeomTypeId_r(geos, shape) == GEOS_POLYGON && GEOSisEmpty_r(geos, shape) == 0) {
      const GEOSGeometry* const ring = GEOSGetExteriorRing_r(geos, shape);
      GEOSCoordSeq_isCCW_r(geos, GEOSGeom_getCoordSeq_r(geos, ring), &counter_clockwise);
    }
    char* const type = GEOSGeomType_r(geos, shape);
    seen = fmt::format("{}{} {}", counter_clockwise == 1 ? "" : "clockwise ", type,
                       GEOSGetNumCoordinates_r(geos, shape));
    GEOSFree_r(geos, type);
  }
  GEOSGeom_destroy_r(geos, shape);
  GEOSGeoJSONReader_destroy_r(geos, json);
  GEOSWKTReader_destroy_r(geos, wkt);
  GEOS_finish_r(geos);
  return seen;
}

TEST_CASE_METHOD(workspace, "GEOS takes every hull as valid, and taut reads it back", "[program]") {
  write("point.txt", "1e-7 2e22\n");
  write("line.txt", "0 0\n1 1\n2 2\n");
  write("sliver.txt", "0 0\n1 1\n2 2.0000000000000004\n");
  for (const std::string format : {"wkt", "geojson"}) {
    const auto seen = [&](const std::string& input) {
      return as_geos_sees(run(fmt::format("taut hull $ON --format {} {}", format, input)).out);
    };
    CHECK(seen("box.csv") == "Polygon 5");
    CHECK(seen("sliver.txt") == "Polygon 4");
    CHECK(seen("line.txt") == "LineString 2");
    CHECK(seen("point.txt") == "Point 1");
    CHECK(seen("/dev/null") == "Polygon 0");
    CHECK(output_of("taut hull box.csv --format " + format + " | taut verify box.csv - $ON")
              .starts_with("right"));
  }
  CHECK(as_geos_sees(output_of("taut hull box.csv --group-by name --format geojson $ON")) ==
        "GeometryCollection 6");
  for (const std::string format : {"csv", "wkt", "geojson"}) {
    CHECK(output_of("taut hull box.csv --group-by name --format " + format +
                    " | taut hull - --format wkt $ON") == "POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0))\n");
  }
  CHECK(as_geos_sees("POLYGON ((0 0, 0 1, 1 0, 0 0))") == "clockwise Polygon 4");
}

TEST_CASE_METHOD(workspace, "files of all formats make one set of points", "[program]") {
  std::string names;
  for (int k = 0; const auto& [format, bytes] : triangle_samples()) {
    const std::string name = fmt::format("{}.{}", k++, format);
    write(name, bytes);
    names += ' ' + name;
  }
  const std::size_t count = triangle_samples().size();
  CHECK(run("taut sort --dim 3 --planar --unique --format csv $ON" + names).out ==
        fmt::format("index,x,y,z,count\n1,-4,0.25,6,{0}\n0,1.5,2,3,{0}\n2,7,8,-9,{0}\n", count));
  CHECK(run("taut hull --dim 2 --planar --format json $ON" + names)
            .out.starts_with(fmt::format(
                R"({{"points": {}, "dimension": 2, "vertices": [1, 0, 2], "area": 11.6875,)",
                3 * count)));
}

TEST_CASE_METHOD(workspace, "LAS coordinates are never rounded", "[program]") {
  // Doubles near 2^60 are 256 apart.
  const las_sample first{.points = {{0, 0, 0}, {8, 0, 0}, {4, 4, 0}, {0, 8, 0}},
                         .scale = {0.5, 0.25, 1},
                         .offset = {0x1p60, 0, 0}};
  write("a.las", first.bytes());
  write("b.las", las_sample{.points = {{254, 1, 0}, {251, 0, 0}},
                            .scale = {-1, 1, 1},
                            .offset = {0x1p60 + 256, 0, 0}}
                     .bytes());
  CHECK(output_of("taut hull a.las --dim 2 --format json $ON")
            .starts_with(R"({"points": 4, "dimension": 2, "vertices": [0, 1, 3], "area": 4,)"));
  CHECK(output_of("taut hull a.las b.las --dim 2 --format json $ON")
            .starts_with(R"({"points": 6, "dimension": 2, "vertices": [0, 5, 3], "area": 5,)"));
  CHECK(output_of("taut hull a.las b.las --dim 2 --group-by classification --format indices $ON") ==
        "0 2\n3 1 5\n");
  CHECK(output_of("echo 0 1 3 | taut verify a.las - --indices --dim 2 $ON").starts_with("right"));
  CHECK(output_of("taut locate a.las a.las --dim 2 $ON") == "0\n0\n0\n0\n");
  CHECK(output_of("taut sort a.las --dim 2 --format indices $ON") == "0\n3\n2\n1\n");

  constexpr std::int64_t far = std::int64_t{1} << 62;
  write("c.npy", npy_sample("'<i8'", "(3, 2)", little_endian(far, 0L, far + 1, 0L, far, 1L)));
  CHECK(output_of("taut hull c.npy --format wkt $ON") ==
        fmt::format("POLYGON (({0} 0, {1} 0, {0} 1, {0} 0))\n", far, far + 1));
  CHECK(output_of("taut sort c.npy $ON") == fmt::format("{0} 0\n{0} 1\n{1} 0\n", far, far + 1));
}

TEST_CASE_METHOD(workspace, "LAZ gives what LAS gives, or says what it needs", "[program]") {
  const std::string all = " --dim 2 --keep all --format csv $ON";
  for (const std::string name : {TAUT_DATA_DIR "/cone_1_2", TAUT_DATA_DIR "/cone_1_4"}) {
#ifdef TAUT_HAS_LASZIP
    CHECK(output_of(fmt::format("taut hull {}.laz{}", name, all)) ==
          output_of(fmt::format("taut hull {}.las{}", name, all)));
    CHECK(output_of("cat " + name + ".laz | taut sort - $ON") ==
          output_of("taut sort " + name + ".las $ON"));
    check_fails("head -c -40 " + name + ".laz | taut sort -", 2, "truncated");
    CHECK(output_of("cp " + name + ".laz a.laz").empty());
    std::string damaged = read("a.laz");
    damaged[damaged.find("laszip encoded") + 52 + 33] = '\xff';  // The number of a record's parts.
    write("a.laz", damaged);
    check_fails("taut sort a.laz", 2, "LASzip's settings");
#else
    check_fails(fmt::format("taut hull {}.laz{}", name, all), 2, "without LASzip");
#endif
  }
}

TEST_CASE_METHOD(workspace, "LAZ has withheld points and counts as LAS has", "[program]") {
#ifdef TAUT_HAS_LASZIP
  for (const std::string version : {"1_2", "1_4"}) {
    CHECK(output_of(fmt::format("cp '{0}/cone_{1}.laz' a.laz; cp '{0}/withheld_{1}.laz' w.laz",
                                TAUT_DATA_DIR, version))
              .empty());
    const std::string all = output_of("taut sort a.laz --format csv $ON");
    CHECK(output_of("taut sort w.laz --keep-withheld --format csv $ON") == all);
    CHECK(run("taut sort w.laz --format csv $ON").out ==
          output_of("taut sort a.laz --format csv $ON | grep -v '^[0-9]*[13579],'"));
    const std::string right = read("a.laz");
    for (const int count : {0, 199, 201, 60'000}) {
      write("b.laz",
            std::string{right}.replace(version == "1_2" ? 107 : 247, 4, little_endian(count)));
      check_fails("taut hull b.laz", 2, "--point-count 200");
      CHECK(output_of("taut sort b.laz --point-count 200 --format csv $ON") == all);
    }
  }
#else
  check_fails("taut hull '" TAUT_DATA_DIR "/withheld_1_2.laz'", 2, "without LASzip");
#endif
}

TEST_CASE_METHOD(workspace, "files are joined by their columns' names", "[program]") {
  write("ab.csv", "a,b\n0,0\n10,0\n0,1\n");
  write("ba.csv", "B,A\n0.25,5\n");
  CHECK(output_of("taut sort ab.csv ba.csv $ON") == "0 0\n0 1\n5 0.25\n10 0\n");
  CHECK(output_of("taut locate ab.csv ba.csv $ON") == "1\n");
  CHECK(output_of("printf 'b,a\\n0,0\\n0,10\\n1,0\\n' | taut verify ab.csv - $ON")
            .starts_with("right"));
  check_fails("printf 'b,c\\n1,2\\n' | taut sort ab.csv -", 2, "do not match");
  write("first.csv", "lat,lon\n48,2\n");
  check_fails("echo 49,3 | taut sort first.csv -", 2, "--columns 2,1");
}

TEST_CASE_METHOD(workspace, "every command takes long integers in text exactly", "[program]") {
  write("t.csv",
        "t,v\n1700000000000000001,0.5\n1700000000000000100,0.5\n1700000000000000050,1.5\n");
  CHECK(output_of("taut measure t.csv --format json $ON").find("\"area\": 49.5,") !=
        std::string::npos);
  CHECK(
      output_of("taut hull t.csv --format csv $ON | taut verify t.csv - $ON").starts_with("right"));
  CHECK(output_of("echo 1700000000000000000 0.5 | taut locate t.csv - $ON") == "-1\n");
  CHECK(
      output_of("echo 0 0 1 1 9007199254740992 9007199254740993 | taut predicate orient2d - $ON") ==
      "1\n");
}

TEST_CASE_METHOD(workspace, "repeated column names are kept apart", "[program]") {
  write("t.csv", "x,y,n,n,n\n0,0,a,b,c\n");
  CHECK(output_of("taut hull t.csv t.csv --keep all --format csv $ON") ==
        "index,x,y,n,input_n,input_n_2\n0,0,0,a,b,c\n");
}

TEST_CASE_METHOD(workspace, "all columns are those of every file and feature", "[program]") {
  write("a.csv", "x,y,id,n\n0,0,a,1\n");
  write("b.csv", "kind,x,y,ID\ntree,4,0,b\n");
  write("c.csv", "x,y\n0,4\n");
  CHECK(output_of("taut hull c.csv a.csv b.csv --keep all --format csv $ON") ==
        "index,x,y,id,n,kind\n1,0,0,a,1,\n2,4,0,b,,tree\n0,0,4,,,\n");
  check_fails("taut hull a.csv b.csv --keep n --format csv", 2, "no column");

  const auto feature = [](int x, int y, std::string_view properties) {
    return fmt::format(R"({{"type": "Feature", "properties": {}, "geometry": )"
                       R"({{"type": "Point", "coordinates": [{}, {}]}}}}{})",
                       properties, x, y, '\n');
  };
  write("f.geojson", feature(0, 0, "null") + feature(4, 0, R"({"a": 1, "A": 2})") +
                         feature(1, 1, R"({"inner": 3})") + feature(0, 4, R"({"b": "t", "A": 5})"));
  CHECK(output_of("taut hull f.geojson --keep all --format csv $ON") ==
        "index,x,y,a,A,inner,b\n0,0,0,,,,\n1,4,0,1,2,,\n3,0,4,,5,,t\n");
  CHECK(output_of("taut hull f.geojson --keep all --where 'b == \"t\"' --format csv $ON") ==
        "index,x,y,b,A\n3,0,4,t,5\n");
}

TEST_CASE_METHOD(workspace, "no output replaces a file of a folder that is read", "[program]") {
  REQUIRE(run("mkdir d; echo 0 0 >d/a.csv; echo 5 5 >d/b.csv").status == 0);
  for (const std::string command : {"hull d", "sort d", "voronoi d", "locate d d/a.csv"}) {
    check_fails("taut " + command + " -o d/b.csv", 2, "also an input");
  }
  CHECK(output_of("cat d/b.csv") == "5 5\n");
  CHECK(output_of("taut hull d -o d/h.wkt $ON && taut hull d -o d/h.wkt $ON && cat d/h.wkt") ==
        "LINESTRING (0 0, 5 5)\n");
}

TEST_CASE_METHOD(workspace, "columns without names are not guessed beside lat, lon", "[program]") {
  write("a.csv", "v,lat,lon\n7,50,10\n7,50,12\n7,52,10\n");
  write("b.txt", "50.5,11\n");
  check_fails("taut hull a.csv b.txt", 2, "y before x");
  check_fails("taut hull b.txt a.csv", 2, "y before x");
  check_fails("taut locate a.csv b.txt", 2, "--query-columns");
  check_fails("taut locate b.txt a.csv", 2, "y before x");
  check_fails("taut interpolate a.csv b.txt --values v", 2, "y before x");
  CHECK(output_of("taut locate a.csv b.txt --query-columns 2,1 $ON") == "1\n");
  CHECK(output_of("taut locate a.csv b.txt --query-columns 1,2 $ON") == "-1\n");
}

TEST_CASE_METHOD(workspace, "degrees are not mixed with metres", "[program]") {
  write("m.csv", "x,y\n570000,5540000\n715000,5540000\n570000,5650000\n");
  write("d.csv", "lon,lat\n11,50.5\n");
  for (const std::string command :
       {"hull m.csv d.csv", "hull d.csv m.csv", "locate m.csv d.csv", "locate d.csv m.csv"}) {
    check_fails("taut " + command, 2, "range of degrees");
    CHECK(run("taut " + command + " --planar $ON").status == 0);
  }
}

TEST_CASE_METHOD(workspace, "an empty row does not shift the answers after it", "[program]") {
  write("p.csv", "x,y\n0,0\n4,0\n0,4\n,\n1,1\n");
  check_fails("taut locate p.csv p.csv", 2, "line 5");
  check_fails(R"(printf 'x,y\n,\n1,1\n' | taut locate p.csv -)", 2, "line 2");
  write("q.csv", "wkt\nPOINT (1 1)\n\"\"\nPOINT (7 7)\n");
  check_fails("taut locate p.csv q.csv", 2, "line 3");
  check_fails("(yes 1,1 | head -600000; echo ,; echo 1,1) | taut locate p.csv -", 2, "line 600001");
  CHECK(output_of("printf 'x,y\\n1,1\\n\\n9,9\\n,\\n,\\n' | taut locate p.csv - $ON") == "1\n-1\n");
}

TEST_CASE_METHOD(workspace, "no group's name is taken for a keyword of STL", "[program]") {
  write("t.csv", "g,x,y,z\nendsolid Vertex,0,0,0\nendsolid Vertex,1,0,0\nendsolid Vertex,0,1,0\n");
  CHECK(output_of("taut hull t.csv --group-by g --format stl $ON")
            .starts_with("solid 0_ends-olid_V-ertex\n"));
}

TEST_CASE_METHOD(workspace, "many tiny groups have the hulls that each has alone", "[program]") {
  const auto hulls = [&](int first, int end) {
    std::string text = "g,x,y,z\n";
    for (int group = first; group < end; ++group) {
      for (int k = 0; k < (group % 100 < 6 ? group % 100 : 0) + 1; ++k) {
        text += fmt::format("{},{},{},{}\n", group, k, k * k, (group + (k * k * k)) % 7);
      }
    }
    write("t.csv", text);
    return output_of("taut hull t.csv --group-by g --format stl $ON 2>/dev/null | grep -v solid");
  };
  CHECK(hulls(0, 40'000) == hulls(0, 20'000) + hulls(20'000, 40'000));
}

TEST_CASE_METHOD(workspace, "a long stream has the hull of all its points", "[program]") {
  CHECK(output_of("taut generate grid -n 1100000 -o p.txt --hull h.txt").empty());
  CHECK(output_of("cat p.txt | taut hull - --format indices $ON") == read("h.txt"));
  CHECK(output_of(
            "sed 's/^/a /' p.txt | taut hull - --group-by 1 --format indices $ON | tr ' ' '\\n'") ==
        read("h.txt"));
  const std::string picture = output_of("taut hull p.txt --format svg $ON");
  CHECK(picture.size() < 300'000);
  CHECK(picture.find("Points: 1100000.") != std::string::npos);
  CHECK(picture.find("points a cell") != std::string::npos);
  check_fails("(cat p.txt; echo 1 oops) | taut hull - $ON", 2, "line 1100001, column 2");
  CHECK(run("taut sort p.txt | head -1").err.empty());
}

TEST_CASE_METHOD(workspace, "a large LAS file has the hull that its stream has", "[program]") {
  las_sample cloud{.points = {}, .point_format = 3};
  for (std::mt19937 random{1}; cloud.points.size() < 600'000;) {
    const auto x = static_cast<std::int32_t>(random() % 1401) - 700;
    const auto y = static_cast<std::int32_t>(random() % 1401) - 700;
    if ((x * x) + (y * y) <= 700 * 700) {
      cloud.points.push_back({x, y, 0});
    }
  }
  const std::size_t others = cloud.points.size();
  for (std::size_t place = 0; place < others; place += 997) {
    cloud.points.insert(cloud.points.begin() + static_cast<int>(place),
                        {place % 2 == 0 ? 9000 : 0, 0, 0});
    cloud.withheld.push_back(place);
  }
  write("a.las", cloud.bytes());
  const std::string options = " --dim 2 --keep point_source_id --format csv $ON";
  const std::string hull = run("taut hull a.las" + options).out;
  CHECK(hull == run("cat a.las | taut hull -" + options).out);
  CHECK(std::ranges::count(hull, '\n') > 100);
  CHECK(run("taut hull a.las --dim 2 $ON")
            .out.starts_with("points     600000\nwithheld   602, left out\n"));
}

TEST_CASE_METHOD(workspace, "--skip-invalid reports what it drops, and keeps the rows' numbers",
                 "[program]") {
  write("gaps.csv", "x,y\n,\t1\n0,0\nNA,NA\n4,0\n0,3\n");
  check_fails("taut hull gaps.csv", 2,
              "line 2, column 1 (x): the coordinate is missing; --skip-invalid");
  const outcome hull = run("taut hull gaps.csv --skip-invalid --format indices $ON");
  CHECK(hull.out == "1\n3\n4\n");
  CHECK(hull.err == "taut: gaps.csv: left out 2 of 5 rows for invalid coordinates, first row 0\n");
  CHECK(run("taut sort gaps.csv --skip-invalid --format indices $ON").out == "1\n4\n3\n");
  CHECK(run("taut hull gaps.csv --skip-invalid --exact-decimal --format indices $ON").out ==
        hull.out);
  CHECK(run("taut measure gaps.csv --skip-invalid $ON").out.find("points 3 and 4") !=
        std::string::npos);
  CHECK(run("echo 1 3 4 | taut verify gaps.csv - --indices --skip-invalid $ON").status == 0);
  CHECK(run("echo 2 3 4 | taut verify gaps.csv - --indices --skip-invalid $ON").status == 1);
}

TEST_CASE_METHOD(workspace, "Latin-1 keeps an accent that ends a name or a cell", "[program]") {
  write("t.csv", "x,y,cit\xe9\n0,0,caf\xe9\n1,0,caf\xe8\n");
  CHECK(output_of("taut hull t.csv --group-by cité --format csv $ON | cut -d, -f1") ==
        "cité\ncafé\ncafè\n");
}

TEST_CASE_METHOD(workspace, "kept cells stay text in a spreadsheet", "[program]") {
  write("t.csv", "index,x,y,H\xf6he\n=1+1,0,0,-5\n\"a,b\",4,0,@me\nc,1,1,2\n -x,0,3,\n");
  CHECK(output_of("taut hull t.csv --keep all --format csv $ON") ==
        "index,x,y,input_index,Höhe\n0,0,0,'=1+1,-5\n1,4,0,\"a,b\",'@me\n3,0,3,'-x,\n");
  CHECK(output_of("taut hull t.csv --keep höhe --format csv $ON | head -2") ==
        "index,x,y,Höhe\n0,0,0,-5\n");
  check_fails("taut hull t.csv --keep all", 2, "--format csv");
}

TEST_CASE_METHOD(workspace, "the program helps with slips and doubts", "[program]") {
  write("fiji.csv", "longitude,latitude\n178,-17\n-179,-16\n179,-19\n");
  check_fails("taut hull fiji.csv --columns longitdue,latitude", 2,
              "(did you mean \"longitude\"?)");
  check_fails("taut hul box.csv", 2, "(did you mean \"hull\"?)");
  check_fails("taut hull - -o box.csv <box.csv", 2, "also an input");
  const std::string steps = run("taut hull box.csv --timing $ON").err;
  CHECK(steps.starts_with("read "));
  CHECK(std::ranges::count(steps, '\n') == 3);
  for (const std::string command : {"hull", "measure", "locate", "sort", "predicate", "verify",
                                    "generate", "picture", "info"}) {
    CHECK(output_of("taut " + command + " --help").find("Example") != std::string::npos);
  }
}

TEST_CASE_METHOD(workspace, "output to a file that is open already joins what is there",
                 "[program]") {
  const std::string hull = "taut hull box.csv --format indices $ON -o ";
  CHECK(output_of("echo a; " + hull + "/dev/stdout; echo b") == "a\n0\n1\n3\n4\nb\n");
  CHECK(output_of("echo a >log; " + hull + "/dev/fd/3 3>>log; cat log") == "a\n0\n1\n3\n4\n");
}

TEST_CASE_METHOD(workspace, "no output gets the extension of another format", "[program]") {
  check_fails("taut generate disk -n 1 -o p.npy", 2, ".npy: name one with --format");
  check_fails("taut generate disk -n 1 --hull h.json", 2, "cannot be .json");
  check_fails("taut sort box.csv -o p.json", 2, ".json: name one with --format");
  check_fails("taut locate box.csv box.csv -o p.json", 2, "cannot be .json");
  check_fails("taut hull box.csv --format csv -o h.csv.gz", 2, "not compressed");
  CHECK(files() == 1);
  write("t.txt", "0;0;1;0;0;1\n");
  check_fails("taut predicate orient2d t.txt -o t.txt", 2, "also an input");
  CHECK(output_of("taut predicate orient2d t.txt --delimiter ';' -o s.out $ON; cat s.out") ==
        "1\n");
  CHECK(output_of("taut measure box.csv --format indices $ON") == "0\n1\n3\n4\n");
  CHECK(output_of("taut measure box.csv $ON").starts_with("points     6\ncolumns    x, y\n"));
}

TEST_CASE_METHOD(workspace, "an interrupt leaves no file behind", "[program]") {
  for (const std::string signal : {"INT", "TERM", "HUP"}) {
    const outcome result =
        run("env --default-signal taut generate disk -n 9999999999 -o box.csv & "
            "until ls -A | grep -q tmp || ! kill -0 $!; do sleep 0.01; done; kill -" +
            signal + " $!; wait $!; kill -l $?");
    CHECK(result.out == signal + '\n');
    CHECK(files() == 1);
    CHECK(read("box.csv").starts_with("name,y,x\n"));
  }
}

}  // namespace
}  // namespace taut::testing
