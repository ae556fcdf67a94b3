"""A user's CMake project, outside the checkout."""

import json
import os
import shlex
import shutil

from checkout import ROOT, run

HULL_OUTPUT = "vertices 0 1 3 5, area 12, perimeter 14\n"


class Consumer:
    """Its program `app` is the example of a hull. `body` follows that in its CMakeLists.txt."""

    def __init__(self, folder, body, languages="CXX"):
        self.source = folder / "consumer"
        self.build = folder / "consumer-build"
        shutil.copytree(ROOT / "apps/examples", self.source)
        (self.source / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.25)\n"
            f"project(consumer LANGUAGES {languages})\n"
            f"add_executable(app hull.cpp)\n{body}"
        )

    def configure(self, *options, fails=False):
        folders = ["-S", self.source, "-B", self.build]
        usual = ["-GNinja", "-Werror=dev", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
        return run("cmake", *folders, *usual, *options, fails=fails)

    def make(self, *targets):
        cores = len(os.sched_getaffinity(0))
        return run("ninja", "-C", self.build, "-v", f"-j{cores}", *targets)

    def output(self, program="app"):
        return run(self.build / program)

    def commands(self):
        """The words of the compiler's command for each source file."""
        listed = json.loads((self.build / "compile_commands.json").read_text())
        return {entry["file"]: shlex.split(entry["command"]) for entry in listed}

    def assert_gets_only_headers(self, include_dir):
        words = self.commands()[str(self.source / "hull.cpp")]
        assert words[1 : words.index("-o")] == ["-isystem", str(include_dir), "-std=gnu++20"]
