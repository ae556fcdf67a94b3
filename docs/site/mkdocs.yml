# ./run docs copies this to build-manual, beside the pages and the generated references.
site_name: taut
docs_dir: pages
use_directory_urls: false
strict: true
validation:
  anchors: warn
  omitted_files: warn
theme:
  name: readthedocs
  highlightjs: false # It would come from another host.
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [../apps/python]
          options: {show_source: false, show_root_heading: true, inherited_members: true}
nav:
  - taut: README.md
  - First results: docs/start.md
  - Gallery: docs/gallery.md
  - Guides:
      - Triangulate points: docs/delaunay.md
      - Follow lines and fill polygons: docs/constraints.md
      - Make a terrain model: docs/interpolation.md
      - Find Voronoi cells: docs/voronoi.md
      - Outline a survey: docs/outlines.md
      - Find hulls by group, and measure them: docs/pipeline.md
      - Find a 3D hull: docs/hull3.md
      - Make colliders: docs/solids.md
      - Work with maps: docs/places.md
      - Use many machines: docs/dask.md
      - Link exact predicates: docs/predicates.md
      - Sort: docs/sorting.md
      - Compute with wide integers: docs/arithmetic.md
  - Reference:
      - Installing and linking: docs/install.md
      - The program: docs/program.md
      - File formats: docs/formats.md
      - Python: docs/python.md
      - Every Python name: python.md
      - C++: docs/library.md
      - Every C++ name: cpp/index.html
  - Background:
      - Benchmarks: docs/benchmarks.md
      - How taut works: docs/architecture.md
      - Contributing: CONTRIBUTING.md
      - Changes: CHANGELOG.md
