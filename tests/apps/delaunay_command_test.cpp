// Triangulations from files, in every format, and their verification.
#include <string>

#include "apps/workspace.hpp"

namespace taut::testing {
namespace {

constexpr const char* kite = "x,y,z\n0,0,5\n4,0,6\n2,1,7\n2,-1,8\n0,0,9\n";

TEST_CASE_METHOD(workspace, "delaunay writes a 2D mesh in every format", "[program]") {
  write("p.csv", kite);
  const auto as = [&](const std::string& format) {
    return output_of("taut delaunay p.csv --dim 2 $ON --format " + format);
  };
  CHECK(
      as("json") ==
      R"({"points": 5, "distinct": 4, "dimension": 2, "simplices": [[0, 3, 2], [3, 1, 2]], "neighbours": [[1, -1, -1], [-1, 0, -1]]})"
      "\n");
  CHECK(as("csv") == "a,b,c\n0,3,2\n3,1,2\n");
  CHECK(as("indices") == "0 3 2\n3 1 2\n");
  CHECK(as("summary").find("simplices  2\n") != std::string::npos);
  CHECK(as("obj") == "o mesh\nv 0 0 5\nv 4 0 6\nv 2 1 7\nv 2 -1 8\nf 1 4 3\nf 4 2 3\n");
  CHECK(as("vtk").find("CELLS 2 8\n3 0 3 2\n3 3 1 2\nCELL_TYPES 2\n5\n5\n") != std::string::npos);
  CHECK(as("svg").find("Simplices: 2.") != std::string::npos);
  CHECK(
      as("geojson | python3 -c 'import json, sys; print(json.load(sys.stdin)[\"features\"][1])'") ==
      "{'type': 'Feature', 'properties': {'a': 3, 'b': 1, 'c': 2}, 'geometry': {'type': 'Polygon', "
      "'coordinates': [[[2, -1, 8], [4, 0, 6], [2, 1, 7], [2, -1, 8]]]}}\n");
  for (const std::string format : {"json", "csv", "indices", "npy", "obj", "ply", "stl", "off"}) {
    CAPTURE(format);
    CHECK(output_of(fmt::format("taut delaunay p.csv --dim 2 -o m.{0} $ON && taut verify p.csv "
                                "m.{0} --dim 2 --delaunay $ON",
                                format)) ==
          "right: the only exact Delaunay triangulation of 5 points\n");
  }
}

TEST_CASE_METHOD(workspace, "delaunay writes tetrahedra where they suit", "[program]") {
  REQUIRE(run("taut generate grid --dim 3 -n 4096 -o p.csv").status == 0);
  for (const std::string file : {"m.json", "m.npy --delaunay", "m.csv --delaunay"}) {
    CHECK(output_of(fmt::format("taut delaunay p.csv -o {} $ON && taut verify p.csv {} $ON",
                                file.substr(0, file.find(' ')), file)) ==
          "right: one exact Delaunay triangulation of 4096 points\n");
  }
  CHECK(output_of("taut delaunay p.csv --format vtk $ON | grep -c '^4 .* .* .* '") == "20250\n");
  const auto refused = run("taut delaunay p.csv $ON -o m.obj");
  CHECK((refused.status == 2 && refused.err.find("--dim 2") != std::string::npos));
  CHECK(output_of("taut delaunay p.csv --format geojson $ON") ==
        output_of("taut delaunay p.csv --dim 2 --format geojson $ON"));
  CHECK(run("taut hull p.csv -o h.vtk").status == 2);
}

TEST_CASE_METHOD(workspace, "delaunay takes groups, skipped rows and exact numbers", "[program]") {
  write("p.csv", "a,x,y\n=1,0,0\nq,5,5\n=1,,\n=1,1,0\nq,6,5\n=1,0,1\n");
  const std::string command = "taut delaunay p.csv --group-by a --skip-invalid $ON --format ";
  CHECK(run(command + "csv").out == "group_a,a,b,c\n'=1,0,3,5\nq,1,4,\n");
  CHECK(run(command + "json")
            .out.ends_with(R"("dimension": 1, "simplices": [[1, 4]], "neighbours": [[-1, -1]]}])"
                           "\n"));
  CHECK(run(command + "obj").out.ends_with("o 1_q\nv 5 5 0\nv 6 5 0\nl 4 5\n"));
  CHECK(run(command + "npy").status == 2);
  write("line.txt", "0.1 0.3\n0.2 0.6\n0.3 0.9\n");
  CHECK(output_of("taut delaunay line.txt --exact-decimal $ON").find("1 (segments)") !=
        std::string::npos);
  CHECK(output_of("taut delaunay line.txt $ON").find("2 (triangles)") != std::string::npos);
  CHECK(run("echo x,y | taut delaunay - --format json $ON").out ==
        R"({"points": 0, "distinct": 0, "dimension": -1, "simplices": [], "neighbours": []})"
        "\n");
}

TEST_CASE_METHOD(workspace, "verify names the witness against a triangulation", "[program]") {
  write("p.csv", kite);
  const auto judged = [&](const std::string& triangles) {
    write("t.txt", triangles);
    const auto done = run("taut verify p.csv t.txt --dim 2 --delaunay --first-index 1 $ON");
    return std::to_string(done.status) + ' ' + done.out;
  };
  CHECK(judged("2\n5 4 3\n2 4 3\n").starts_with("0 right"));
  CHECK(judged("1 2 3\n1 2 4\n") ==
        "1 wrong: point 4 at 2 -1 lies inside the circumcircle of triangle 1 (1, 2, 3)\n");
  CHECK(judged("1 2 3\n") == "1 wrong: point 4 at 2 -1 is no vertex\n");
  CHECK(judged("1 2 3\n1 2\n") == "2 ");
}

}  // namespace
}  // namespace taut::testing
