"""What `cmake --install` leaves, after it has been moved."""

import json
import re

import pytest
from checkout import BUILD, HAS_LASZIP, ROOT, files_in, install, run


def test_nothing_points_back_to_the_checkout_or_the_first_prefix(prefix):
    texts = [path.read_text() for path in prefix.rglob("*.cmake")]
    assert len(texts) == 4
    for text in [*texts, run("readelf", "--dynamic", prefix / "bin/taut")]:
        for place in (ROOT, BUILD, prefix.parent, "/usr/local/cuda"):
            assert str(place) not in text


def test_only_headers_for_users_are_installed(prefix):
    headers = files_in(prefix / "include/taut")
    assert {name.split("/")[0] for name in headers} == {"core", "arith", "sort", "geometry"}
    assert all(name.endswith((".hpp", ".h")) for name in headers)
    assert "core/detail/test_backend.hpp" not in headers


def test_the_components_share_out_the_files(prefix, tmp_path):
    library = files_in(install(BUILD, tmp_path / "library", "--component", "library"))
    program = files_in(install(BUILD, tmp_path / "program", "--component", "program"))
    assert library | program == files_in(prefix)
    assert "share/doc/taut/LICENSE" in library & program
    assert "bin/taut" in program - library
    assert "include/taut/geometry/convex_hull.hpp" in library - program


@pytest.mark.parametrize("sample", ["gaussian.csv", "cone_1_4.laz"])
def test_the_program_works_alone(tmp_path, sample):
    if sample.endswith("laz") and not HAS_LASZIP:
        pytest.skip("this build has no LASzip")
    program = install(BUILD, tmp_path, "--component", "program") / "bin/taut"
    words = ["hull", ROOT / "data" / sample, "--format", "json"]
    assert json.loads(run(program, *words)) == json.loads(run(BUILD / "bin/taut", *words))
    assert not re.search(f"not found|{re.escape(str(ROOT))}/", run("ldd", program))
