// The commands on 3D points.
#include <string>

#include "apps/sample_files.hpp"
#include "apps/workspace.hpp"

namespace taut::testing {
namespace {

/// A tetrahedron, with a point inside and one within a face.
constexpr const char* corner_points =
    "n,x,y,z\na,1,1,1\nb,0,0,0\nc,6,0,0\nd,0,6,0\ne,0,0,6\nf,1,1,0\n";

bool has_text(const std::string& text, std::string_view words) {
  return text.find(words) != std::string::npos;
}

TEST_CASE_METHOD(workspace, "a 3D hull is written in each format", "[program]") {
  write("t.csv", corner_points);
  CHECK(has_text(output_of("taut hull t.csv $ON"),
                 "dimension  3 (a solid)\nvertices   4\nfacets     4\ntriangles  4\n"));
  CHECK(output_of("taut hull t.csv --format indices $ON") == "1\n2\n3\n4\n");
  CHECK(output_of("taut hull t.csv --format csv --keep n $ON") ==
        "index,x,y,z,n\n1,0,0,0,b\n2,6,0,0,c\n3,0,6,0,d\n4,0,0,6,e\n");
  CHECK(has_text(output_of("taut hull t.csv --format json $ON"),
                 R"("volume": 36, "triangles": [[1, 2, 4], [1, 3, 2], [1, 4, 3], [2, 3, 4]], )"));
  CHECK(output_of("taut hull t.csv --format obj $ON") ==
        "o hull\nv 0 0 0\nv 6 0 0\nv 0 6 0\nv 0 0 6\nf 1 2 4\nf 1 3 2\nf 1 4 3\nf 2 3 4\n");
  for (const char* name : {"h.obj", "h.ply", "h.stl", "h.off", "h.json"}) {
    CHECK(output_of(fmt::format("taut hull t.csv -o {0} $ON && taut verify t.csv {0} $ON", name)) ==
          "right: the exact hull of 6 points, facing outwards\n");
  }
  CHECK(output_of("taut hull t.csv --format svg $ON | grep -c '<polygon'") == "2\n");
  CHECK(output_of("taut generate sphere -n 30000 | taut hull - -o s.svg && test $(wc -c <s.svg) "
                  "-lt 300000 && echo small") == "small\n");
  CHECK(output_of("taut hull t.csv --format wkt $ON") == "POLYGON ((0 0, 6 0, 0 6, 0 0))\n");
  check_fails("taut hull box.csv -o box.obj", 2, "obj is for 3D hulls");
  check_fails("taut measure box.csv -o box.obj", 2, "obj is for 3D hulls");
}

TEST_CASE_METHOD(workspace, "3D input of lower dimension is written too", "[program]") {
  CHECK(output_of("echo 1 2 3 | taut hull - --format obj $ON") == "o hull\nv 1 2 3\np 1\n");
  CHECK(output_of(R"(printf '0 0 0\n2 2 2\n1 1 1\n' | taut hull - --format obj $ON)") ==
        "o hull\nv 0 0 0\nv 2 2 2\nl 1 2\n");
  CHECK(has_text(output_of(R"(printf '0 0 1\n2 0 1\n0 2 1\n' | taut hull - --format json $ON)"),
                 R"("dimension": 2, "vertices": [0, 1, 2], "area": 2, "volume": 0)"));
  CHECK(has_text(run("echo x,y,z | taut hull - --dim 3 --format json $ON").out,
                 R"("dimension": -1, "vertices": [], )"));
  CHECK(has_text(output_of("echo 1 2 3 | taut hull - --format svg $ON"), "<polyline"));

  write("line.txt", "0 0 0\n0.1 0.2 0.3\n0.3 0.6 0.9\n0.3 0 0\n0.1 0.1 0.15\n");
  CHECK(output_of("taut hull line.txt --exact-decimal --format csv $ON") ==
        "index,x,y,z\n0,0,0,0\n2,0.3,0.6,0.9\n3,0.3,0,0\n");
  CHECK(has_text(
      output_of(R"(printf '0 0 0\n.1 0 0\n0 .2 0\n0 0 .3\n' | taut hull - --exact-decimal $ON)"),
      "volume     0.001\n"));
}

TEST_CASE_METHOD(workspace, "3D groups have hulls, and queries their places", "[program]") {
  write("g.csv", "g,x,y,z\nA,0,0,0\nB b,5,5,5\nA,6,0,0\nA,0,6,0\nA,0,0,6\n");
  write("q.csv", "g,x,y,z\nA,1,1,1\nA,2,2,2\nA,5,5,5\nB b,5,5,5\nC,0,0,0\n");
  CHECK(output_of("taut hull g.csv --group-by g --format csv $ON | cut -d, -f1-5,7") ==
        "g,points,dimension,vertices,facets,volume\nA,4,3,4,4,36\nB b,1,0,1,0,0\n");
  CHECK(output_of("taut hull g.csv --group-by g --format indices $ON") == "0 2 3 4\n1\n");
  CHECK(output_of("taut hull g.csv --group-by g --format obj $ON | tail -n 3") ==
        "o 1_B_b\nv 5 5 5\np 5\n");
  CHECK(has_text(output_of("taut hull g.csv --group-by g --format json $ON"),
                 R"( {"group": ["B b"], "points": 1, )"));
  CHECK(output_of("taut locate g.csv q.csv --group-by g $ON") == "1\n0\n-1\n0\n-1\n");
  CHECK(output_of("taut locate g.csv q.csv $ON") == "1\n1\n0\n0\n0\n");
  check_fails("taut locate g.csv box.csv", 2, "the points are 3D, but the queries are 2D");
}

TEST_CASE_METHOD(workspace, "--max-vertices gives a polytope round every point", "[program]") {
  CHECK(output_of("taut generate ball -n 3000 -o b.txt && taut hull b.txt --max-vertices 20 -o "
                  "c.csv $ON && "
                  "test $(wc -l <c.csv) -le 21 && taut locate c.csv b.txt | grep -c -v -e -1") ==
        "3000\n");
  CHECK(has_text(output_of("taut hull b.txt --max-vertices 20 $ON"), "% of the hull's volume)\n"));
  CHECK(has_text(output_of("taut hull b.txt --max-vertices 8 --format json $ON"),
                 R"("added_volume": )"));
  // These coordinates are integers times a scale, which no doubles hold.
  const std::string cone = TAUT_DATA_DIR "/cone_1_2.las";
  CHECK(output_of(fmt::format(
            "taut hull '{0}' --max-vertices 8 -o k.ply $ON && taut locate k.ply '{0}' | sort -u",
            cone)) == "1\n");
  check_fails("taut hull b.txt --max-vertices 3", 2, "are always enough");
  check_fails("taut hull b.txt --max-vertices 8 --format indices", 2, "no rows of the input");
  check_fails("taut hull box.csv --max-vertices 8", 2, "--max-vertices is for 3D hulls");
}

TEST_CASE_METHOD(workspace, "3D coordinates that are no doubles keep their exact hull",
                 "[program]") {
  const auto ones = little_endian<std::int64_t, std::int64_t, std::int64_t>;
  write("i.npy", npy_sample("'<i8'", "(4, 3)",
                            ones(0, 0, 0) + ones(1, 0, 0) + ones(0, 1, 0) + ones(0, 0, 1)));
  CHECK(output_of("taut hull i.npy --max-vertices 64 --format csv $ON") ==
        "x,y,z\n0,0,0\n1,0,0\n0,1,0\n0,0,1\n");
  write("wide.txt", "1e-280 -1 -1\n1e280 0 0\n");
  CHECK(output_of("taut hull i.npy wide.txt --format indices $ON") == "0\n2\n3\n4\n5\n");
  write("j.npy", npy_sample("'<i4'", "(1, 3)", little_endian(0, 1, 0)));
  write("ends.txt", "5e-324 -1 -1\n1e308 0 0\n0 0 1\n");
  CHECK(has_text(output_of("taut hull j.npy ends.txt $ON"), "\nvertices   4\n"));

  write("far.txt", "0 0 0\n1e400 0 0\n0 0.1 0\n0 0 0.1\n");
  CHECK(has_text(output_of("taut hull far.txt --exact-decimal --format json $ON"),
                 ", -0.07071067811865"));
  check_fails("taut hull far.txt --exact-decimal --max-vertices 8", 2, "reaches the largest");
}

TEST_CASE_METHOD(workspace, "verify names the fault of a 3D hull", "[program]") {
  write("t.csv", corner_points);
  const auto verdict = [&](std::string_view hull, std::string_view options = "") {
    write("h", hull);
    const outcome result = run(fmt::format("taut verify t.csv h {} $ON", options));
    return fmt::format("{} {}{}", result.status, result.out, result.err);
  };
  CHECK(verdict("4\n3\n2\n1\n") == "0 right: the exact hull of 6 points, as a set of vertices\n");
  CHECK(verdict("0 0 0\n6 0 0\n0 6 0\n1 1 1\n") == "1 wrong: point 4 at 0 0 6 lies outside\n");
  CHECK(verdict("4\n2 1 4\n3 1 2\n4 1 3\n3 2 4\n", "--triangles") ==
        "0 right: the exact hull of 6 points, facing inwards\n");
  CHECK(has_text(verdict("1 2 4\n1 3 2\n1 4 3\n", "--triangles"),
                 "1 wrong: not just one triangle runs back"));
  CHECK(has_text(verdict("1 2 4  1 4 3  2 3 4  1 3 0  3 2 0  2 1 0", "--triangles"),
                 "1 wrong: the mesh has a reflex edge from corner"));
  CHECK(has_text(verdict("v 0 0 0\nv 6 0 0\nv 0 7 0\nf -3/1 -2/1 -1/1\n"),
                 "1 wrong: corner 2 of triangle 0 (at 0 7 0) is not one of"));
  CHECK(has_text(verdict("v 0 0 0\nv 6 0 0\nv 0 6 0\nf 1 2 4\n"),
                 "2 taut: h: triangle 0 names a vertex beyond the 3"));
  CHECK(
      has_text(verdict("2 2 3 4", "--triangles"), "2 taut: h: 4 indices are not whole triangles"));
  CHECK(has_text(verdict("1 2 4\n1 2 3\n1 3 4\n2 3 4\n", "--triangles"),
                 "0 right: the exact hull of 6 points, with triangles that face both"));
  CHECK(verdict("4\n1\n2\n4\n3\n") ==
        "0 right: the exact hull of 6 points, as a set of vertices\n");
  CHECK(has_text(verdict("3\n1\n2\n4\n"), "if it is Qhull's count of them"));
  CHECK(has_text(output_of("taut generate sphere -n 3000 -o s.txt && taut hull s.txt -o s.json && "
                           "taut verify s.txt s.json $ON"),
                 "right"));
  check_fails("taut hull s.txt --max-vertices 8 -o m.json && taut verify s.txt m.json", 2,
              "a polytope round a hull");
  CHECK(has_text(verdict("0 0\n1 1\n"), "its rows are 2D"));
  CHECK(output_of(
            "taut generate cube -n 70000 --hull i.txt -o c.txt && taut verify c.txt i.txt $ON") ==
        "right: the exact hull of 70000 points, as a set of vertices\n");
}

}  // namespace
}  // namespace taut::testing
