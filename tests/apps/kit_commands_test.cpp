// The robustness kit's commands.
#include <string>

#include "apps/workspace.hpp"

namespace taut::testing {
namespace {

TEST_CASE_METHOD(workspace, "generated answers pass --check, and a wrong one is named",
                 "[program]") {
  for (const char* name : {"orient3d", "insphere", "segments"}) {
    CHECK(output_of(fmt::format("taut generate {0}-ulps -n 50 --signs -o t.csv && "
                                "taut predicate {0} t.csv --check $ON",
                                name)) == "0 of 50 answers are wrong\n");
  }
  write("t.txt", "0 0 1 0 0 1 0.25\n0 0 1 1 2 2 -1e-17\n");
  const outcome wrong = run("taut predicate orient2d t.txt --check $ON");
  CHECK(wrong.status == 1);
  CHECK(wrong.out ==
        "test 1: the file has -1e-17, but the exact answer is 0\n1 of 2 answers are wrong\n");
  CHECK(output_of("echo 0 0 1e-200 0 0 1e-200 1e-400 | taut predicate orient2d - --check $ON") ==
        "0 of 1 answers are wrong\n");
  write("named.csv", "id,ax,bx,cx,ay,by,cy\n7,1,2,3,5,5,5\n");
  CHECK(output_of("taut predicate orient2d named.csv $ON") == "0\n");
  check_fails("taut predicate orient2d named.csv --check", 2, "7 numbers a line");
  check_fails("taut predicate orient2d t.txt", 2, "--check");
  check_fails("taut predicate incircle t.txt --check", 2, "9 numbers a line");
  const std::string circle = "echo 0.3 0.4 -0.5 0 0 -0.5 0.5 0 | taut predicate incircle - $ON";
  CHECK(output_of(circle) != "0\n");
  CHECK(output_of(circle + " --exact-decimal") == "0\n");
  check_fails("echo 1e700 1 1 1 1 1 1 1 | taut predicate incircle - --exact-decimal", 2, "616");
}

TEST_CASE_METHOD(workspace, "generate has 3D points, and a hull that verifies", "[program]") {
  CHECK(output_of("taut generate grid --dim 3 -n 27 | taut sort - --unique | tail -1") ==
        "2 2 2\n");
  CHECK(
      output_of(
          "taut generate ulp-grid -n 70000 -o p.txt --hull h.txt && taut verify p.txt h.txt $ON") ==
      "right: the exact hull of 70000 points, counter-clockwise\n");
  check_fails("taut generate disk -n 1 --dim 3", 2, "ball");
  check_fails("taut generate disk -n 1 --signs", 2, "--hull");
  check_fails("taut generate disk -n 1 -o a.txt --hull ./a.txt", 2, "different files");
}

TEST_CASE_METHOD(workspace, "verify takes indices or coordinates, and names a witness",
                 "[program]") {
  const auto verdict = [&](const std::string& hull, const std::string& options = "") {
    write("hull.txt", hull);
    const outcome found = run("taut verify box.csv hull.txt $ON " + options);
    return std::to_string(found.status) + ' ' + found.out;
  };
  const std::string right = "0 right: the exact hull of 6 points, ";
  CHECK(verdict("3\n1\n5\n4\n") == right + "clockwise\n");
  CHECK(verdict("1 2 4 5 1\n", "--indices --first-index 1") == right + "counter-clockwise\n");
  CHECK(verdict(output_of("taut hull box.csv --format csv")) == right + "counter-clockwise\n");
  CHECK(verdict("0\n5\n1\n3\n4\n") ==
        right + "counter-clockwise\nredundant: vertex 1 (point 5 at 0 0) is no corner\n");
  CHECK(verdict("0\n1\n3\n") == "1 wrong: point 4 at 0 3 lies outside\n");
  CHECK(verdict("0\n2\n1\n3\n4\n") ==
        "1 wrong: the ring has a reflex turn at vertex 1 (point 2 at 2 1)\n");
  CHECK(verdict("0 0\n4 0\n4 3.1\n0 3\n") ==
        "1 wrong: vertex 2 (at 4 3.1) is not one of the 6 input points\n");
  CHECK(verdict("0\n-1\n") == "1 wrong: vertex 1 (point -1) is not one of the 6 input points\n");
  CHECK(verdict("0\n1\n3\n4\n0\n1\n3\n4\n").starts_with("1 wrong: the ring winds twice"));
  for (const char* list :
       {"[0, 1, 3, 4]\n", "index\r\n0\r\n1\r\n3\r\n4", "# mine\n0.0\n1e0\n3\n4\n"}) {
    CHECK(verdict(list) == right + "counter-clockwise\n");
  }
  CHECK(verdict("0 1 3\n4\n", "--indices") == right + "counter-clockwise\n");
  check_fails("printf '0\\n0.5\\n' | taut verify box.csv -", 2, "line 2: 0.5 is no index");
  check_fails("echo '[[0,0],[4,0],[4,3],[0,3]]' | taut verify box.csv -", 2, "JSON");
  check_fails("taut hull box.csv --format json | taut measure -", 2, "JSON");
  check_fails("taut verify - -", 2, "standard input");
}

TEST_CASE_METHOD(workspace, "the picture's exact panel has a clean diagonal", "[program]") {
  const std::string picture = output_of("taut picture");
  const std::size_t exact = picture.find("taut::orient2d");
  CHECK(picture.find("M255 0h1M254 1h1M253 2h1") > exact);
  CHECK(picture.find("M255 0h1M254 1h1M253 2h1") != std::string::npos);
}

}  // namespace
}  // namespace taut::testing
