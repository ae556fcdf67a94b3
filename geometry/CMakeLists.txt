target_sources(taut PRIVATE
  hull2/convex_hull.cpp
  hull2/cull_block.cpp
  hull2/exact_measures.cpp
  enclose/coarse_polytopes.cpp
  enclose/enclose.cpp
  hull3/fence.cpp
  hull3/fence_block.cpp
  hull3/from_host.cpp
  hull3/on_host.cpp
  hull3/serial_growth.cpp
  mesh/mesh_point.cpp
  kit/generate.cpp
  kit/named_predicates.cpp
  kit/point_families.cpp
  kit/test_families.cpp
  kit/verify.cpp
  kit/verify_mesh.cpp
  pipeline/from_host.cpp
  pipeline/on_host.cpp
  hull2/wrap_lanes.cpp
  predicates/batch.cpp
  predicates/faults.cpp
  predicates/filter_block.cpp
  predicates/shewchuk.cpp
  hull2/wide_hull.cpp
  predicates/wide_orient2d.cpp)
if(TAUT_HAS_CUDA)
  target_sources(taut PRIVATE
    hull2/convex_hull_device.cu
    hull3/on_device.cu
    pipeline/on_device.cu
    predicates/batch_device.cu
    hull2/wide_hull_device.cu
    predicates/wide_orient2d_device.cu)
else()
  target_sources(taut PRIVATE no_cuda.cpp hull3/no_cuda.cpp pipeline/no_cuda.cpp)
endif()

# Lets the compiler turn the filters' choices into vector selections.
set_source_files_properties(predicates/filter_block.cpp TARGET_DIRECTORY taut
                            PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
