// The program's hulls and sorts, and what all its commands share.
#include <algorithm>
#include <random>
#include <string>

#include "apps/workspace.hpp"
#include "io/bytes/text_list.hpp"
#include "support/cgal_oracle.hpp"

namespace taut::testing {
namespace {

TEST_CASE_METHOD(workspace, "hull writes each of its formats", "[program]") {
  CHECK(output_of("taut hull box.csv $ON") ==
        "points     6\ncolumns    x, y\ndimension  2 (a polygon)\nvertices   4\narea       12\n"
        "perimeter  14\nbackend    " +
            backend_under_test() + "\n");
  CHECK(output_of("taut hull box.csv --format indices $ON") == "0\n1\n3\n4\n");
  CHECK(output_of("taut hull box.csv --format csv $ON") ==
        "index,x,y\n0,0,0\n1,4,0\n3,4,3\n4,0,3\n");
  CHECK(output_of("taut hull box.csv -o h.JSON $ON && cat h.JSON") ==
        R"({"points": 6, "dimension": 2, "vertices": [0, 1, 3, 4], "area": 12, "perimeter": 14})"
        "\n");
  const std::string picture = output_of("taut hull box.csv -o h.svg $ON && cat h.svg");
  CHECK(picture.find(R"(points="0.00,540.00 720.00,540.00 720.00,0.00 0.00,0.00 ")") !=
        std::string::npos);
  CHECK(picture.ends_with("</svg>\n"));
}

TEST_CASE_METHOD(workspace, "sort writes points in order, and equal ones as they came",
                 "[program]") {
  CHECK(output_of("taut sort box.csv $ON") == "0 0\n0 0\n0 3\n2 1\n4 0\n4 3\n");
  for (const char* method : {"auto", "slice", "odd-even"}) {
    CHECK(output_of(fmt::format("taut sort box.csv --format indices --method {} $ON", method)) ==
          "0\n5\n4\n2\n1\n3\n");
  }
  write("space.txt", "1 2 3\n0 5 0.1\n1 2 -1e300\n-0 5 0.1\n");
  CHECK(output_of("taut sort space.txt -o s.csv $ON && cat s.csv") ==
        "index,x,y,z\n1,0,5,0.1\n3,-0,5,0.1\n2,1,2,-1e+300\n0,1,2,3\n");
  CHECK(output_of("taut sort space.txt box.csv --dim 2 --format indices $ON") ==
        "4\n9\n8\n1\n3\n0\n2\n6\n5\n7\n");
  write("g.txt", output_of("taut generate grid -n 90000"));
  CHECK(output_of("taut sort g.txt $ON | cksum") ==
        output_of("LC_ALL=C sort -k1,1n -k2,2n g.txt | cksum"));
  check_fails("taut sort space.txt box.csv $ON", 2, "box.csv");
  check_fails("taut sort box.csv --dim 3 $ON", 2, "box.csv");
  check_fails("taut sort box.csv -o box.csv", 2, "also an input");
  check_fails("taut sort box.csv -o box.svg", 2, ".svg");
  check_fails("printf '1 2\\nnan 1\\n' | taut sort - $ON", 2, "line 2");
}

TEST_CASE_METHOD(workspace, "hull takes standard input, several files and chosen columns",
                 "[program]") {
  CHECK(output_of("echo 9 9 | taut hull box.csv - --format indices $ON") == "0\n1\n6\n4\n");
  CHECK(output_of("taut hull --columns 2,x box.csv --format indices $ON") == "0\n4\n3\n1\n");
  CHECK(output_of("echo 1 2 3 | taut hull - --dim 2 --format csv $ON") == "index,x,y\n0,1,2\n");
}

TEST_CASE_METHOD(workspace, "empty and extreme hulls are valid output", "[program]") {
  const outcome empty = run("taut hull /dev/null --format json $ON");
  CHECK(empty.status == 0);
  CHECK(empty.err == "taut: /dev/null has no points\n");
  CHECK(empty.out == R"({"points": 0, "dimension": -1, "vertices": [], "area": 0, "perimeter": 0})"
                     "\n");
  write("huge.txt", "-1.7e308 0\n1.7e308 0\n0 1e308\n");
  write("tiny.txt", "0 0\n5e-324 0\n0 5e-324\n");
  CHECK(output_of("taut hull huge.txt --format json $ON")
            .ends_with("\"area\": null, \"perimeter\": null}\n"));
  for (const std::string file : {"huge.txt", "tiny.txt", "/dev/null"}) {
    const std::string picture = run("taut hull --format svg $ON " + file).out;
    CHECK(picture.find("nan") == std::string::npos);
    CHECK(picture.ends_with("</svg>\n"));
  }
}

TEST_CASE_METHOD(workspace, "a row of totals is left out, and the user is told", "[program]") {
  write("sums.csv", "n,x,y\na,0,0\nb,4,0\nc,0,3\nTotal,4,3\n");
  const outcome result = run("taut hull sums.csv --format indices $ON");
  CHECK(result.out == "0\n1\n2\n");
  CHECK(result.err == "taut: sums.csv: line 5 holds the columns' totals, and is left out\n");
}

TEST_CASE_METHOD(workspace, "printed coordinates read back to the same hull", "[program]") {
  const std::string first =
      output_of("taut generate circle -n 500 | taut hull - -o a.csv $ON && cut -d, -f2,3 a.csv");
  CHECK(output_of("taut hull a.csv --format csv $ON | cut -d, -f2,3") == first);
  CHECK(std::ranges::count(first, '\n') == 501);
}

TEST_CASE_METHOD(workspace, "predicate prints a sign a line", "[program]") {
  write("t.txt", "0 0 1 0 0 1\n1 1 2 2 3 3\n1e-300 0 1 1 2 2\n");
  for (const std::string arith : {"auto", "multi-modulus", "signed-digit"}) {
    CHECK(output_of("taut predicate orient2d t.txt $ON --arith " + arith) == "1\n0\n-1\n");
  }
  CHECK(run("taut predicate orient2d t.txt --stages $ON").err == "filter 2, residues 0, wide 1\n");
  CHECK(output_of("taut predicate orient2d /dev/null $ON").empty());
  CHECK(output_of("taut generate orient2d-random -n 5 --format csv | taut predicate orient2d - $ON "
                  "| wc -l") == "5\n");
}

TEST_CASE_METHOD(workspace, "--exact-decimal takes numbers as they are written", "[program]") {
  write("line.csv", "x;y\n0,1;0,3\n0,20;6e-1\n0,7;2,1\n-1 000,3;-3 000,9\n");
  CHECK(output_of("taut hull line.csv --format json $ON").find("\"dimension\": 2") !=
        std::string::npos);
  CHECK(output_of("taut hull line.csv --exact-decimal --format csv $ON") ==
        "index,x,y\n3,-1000.3,-3000.9\n2,0.7,2.1\n");
  CHECK(output_of("printf '0 0\\n.3 0\\n0 0.4\\n' | taut hull - --exact-decimal --format json $ON")
            .ends_with("\"area\": 0.06, \"perimeter\": 1.2}\n"));
  CHECK(output_of("taut hull box.csv --exact-decimal $ON") == output_of("taut hull box.csv $ON"));
  CHECK(run("taut hull /dev/null --exact-decimal --format svg $ON").out.ends_with("</svg>\n"));

  write("sums.csv", "n,x,y\na,0,0\nb,4,0\nc,0,3\nTotal,4,3\n");
  CHECK(run("taut hull sums.csv --exact-decimal --format indices $ON").out == "0\n1\n2\n");
}

TEST_CASE_METHOD(workspace, "--exact-decimal tells long integers apart", "[program]") {
  const std::string big = fmt::format("7{:0398}", 0);
  write("far.txt", fmt::format("{0}0 -{0}4\n{0}3 -{0}4\n{0}1 -{0}3\n{0}0 -{0}0\n", big));
  CHECK(output_of("taut hull far.txt --exact-decimal --format json $ON")
            .ends_with("[0, 1, 3], \"area\": 6, \"perimeter\": 12}\n"));
  CHECK(output_of("taut hull far.txt --exact-decimal --format csv $ON | tail -1") ==
        fmt::format("3,{0}0,-{0}0\n", big));
  CHECK(output_of("taut hull far.txt --exact-decimal --format svg $ON")
            .find(R"(points="0.00,720.00 540.00,720.00 0.00,0.00 ")") != std::string::npos);

  // Each test has a unit of its own.
  write("t.txt", fmt::format("0.1 0.1 0.2 0.3 0.3 0.5\n0 0 1 1 {0}0 {0}1\n"
                             "0 0 1e-9000 2e-9000 3e-9000 5.9e-9000\n0 0 0 0 0 0\n",
                             big));
  for (const std::string arith : {"auto", "multi-modulus", "signed-digit"}) {
    CHECK(output_of("taut predicate orient2d t.txt --exact-decimal $ON --arith " + arith) ==
          "0\n1\n-1\n0\n");
  }
  CHECK(output_of("taut predicate orient2d /dev/null --exact-decimal $ON").empty());
}

TEST_CASE_METHOD(workspace, "--exact-decimal hulls equal CGAL's on rationals", "[program]") {
  std::mt19937_64 random{1};
  for (const int places : {1, 12, 40, 700}) {
    CAPTURE(places);
    std::string text;
    std::vector<point2<std::string>> rationals;
    for (int i = 0; i < 300; ++i) {  // Near the line y = 3x, in units of two sizes.
      const int t = static_cast<int>(random() % 2000) - 1000;
      const int y = (3 * t) + (i % 9 == 0 ? static_cast<int>(random() % 3) - 1 : 0);
      const int shift = i % 2 == 0 ? places : 1;
      text += fmt::format("{0}e-{2} {1}E-{2}\n", t, y, shift);
      const std::string unit = fmt::format("/1{:0{}}", 0, shift);
      rationals.push_back({std::to_string(t) + unit, std::to_string(y) + unit});
    }
    write("near.txt", text);
    CHECK(output_of("taut hull near.txt --exact-decimal --format indices $ON") ==
          fmt::format("{}\n", io::joined(cgal_rational_hull(rationals).indices, "\n")));
  }
}

TEST_CASE_METHOD(workspace, "--exact-decimal names its limit", "[program]") {
  write("widest.txt", "0 0\n1 1\n" + std::string(2465, '9') + " 1\n");
  CHECK(output_of("taut hull widest.txt --exact-decimal --format indices $ON") == "0\n2\n1\n");
  check_fails("echo 0.5 0 | taut hull widest.txt - --exact-decimal", 2,
              "line 1, column 1: \"0.5\" makes the coordinates span 2466 decimal places");
  check_fails("echo 1 1e99999999 | taut hull - --exact-decimal", 2, "2465 places (8192 bits)");
  check_fails("echo 1e99999999999999999999 0 | taut hull - --exact-decimal", 2, "999999999");
  check_fails("echo 0 0 0 0 1 -inf | taut predicate orient2d - --exact-decimal", 2, "column 6");
}

TEST_CASE_METHOD(workspace, "generate repeats itself for a seed and for no other", "[program]") {
  const std::string first = output_of("taut generate disk -n 3 --seed 5");
  CHECK(output_of("taut generate disk -n 3 --seed 5") == first);
  CHECK(output_of("taut generate disk -n 3 --seed 6") != first);
  CHECK(output_of("taut generate grid -n 1 -o g.csv && cat g.csv") == "x,y\n0,0\n");
}

TEST_CASE_METHOD(workspace, "bad input and usage get status 2 and a reason", "[program]") {
  write("bad.csv", "x,y\n1,2\n3,oops\n");
  check_fails("taut hull gone.csv $ON", 2, "gone.csv: cannot open: No such file");
  check_fails("mkdir none && taut hull none $ON", 2, "none: ");
  check_fails("taut hull bad.csv $ON", 2, "bad.csv: line 3, column 2 (y)");
  check_fails("echo 1 2 | taut hull - --tolerance 1", 2, "--dim 3");
  check_fails("echo 1 2 3 4 5 inf | taut predicate orient2d -", 2, "line 1, column 6");
  check_fails("echo 1 2 3 4 5 | taut predicate orient2d -", 2, "6 numbers a line");
  check_fails("taut predicate inbox box.csv", 2, "orient2d");
  check_fails("taut hull box.csv --columns x", 2, "--columns");
  check_fails("taut hull box.csv --format png", 2, "svg");
  check_fails("taut hull box.csv -o h.png", 2, ".png");
  check_fails("taut generate blob -n 1", 2, "gaussian");
  check_fails("taut generate disk -n -1", 2, "whole number");
  check_fails("taut", 2, "hull");
}

TEST_CASE_METHOD(workspace, "a GPU that is not there gets status 3", "[program]") {
  check_fails("CUDA_VISIBLE_DEVICES=-1 taut hull box.csv --backend gpu", 3, "no GPU");
  check_fails("CUDA_VISIBLE_DEVICES=-1 taut predicate orient2d /dev/null --backend gpu", 3,
              "no GPU");
  CHECK(output_of("CUDA_VISIBLE_DEVICES=-1 taut info").find("\nno GPU") != std::string::npos);
}

TEST_CASE_METHOD(workspace, "a failure leaves every file as it was", "[program]") {
  write("old.csv", "precious");
  const std::string box = read("box.csv");
  check_fails("echo 1 oops | taut hull - -o old.csv", 2, "oops");
  check_fails("trap '' XFSZ; ulimit -f 8; taut generate disk -n 99999 -o old.csv", 2,
              "old.csv: cannot write");
  check_fails("taut hull box.csv -o ./box.csv", 2, "also an input");
  check_fails("taut hull box.csv -o nowhere/h.csv", 2, "cannot write");
  check_fails("taut hull box.csv >/dev/full", 2, "No space left");
  CHECK(read("old.csv") == "precious");
  CHECK(read("box.csv") == box);
  CHECK(files() == 2);
}

}  // namespace
}  // namespace taut::testing
