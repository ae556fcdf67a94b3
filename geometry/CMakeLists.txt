target_sources(taut PRIVATE
  predicates/orient2d.cpp
  predicates/quick_block.cpp
  hull2/convex_hull.cpp
  hull2/cull_block.cpp
  hull2/exact_measures.cpp
  wide/convex_hull.cpp
  wide/orient2d.cpp)
if(TAUT_HAS_CUDA)
  target_sources(taut PRIVATE predicates/orient2d_device.cu hull2/convex_hull_device.cu
                              wide/convex_hull_device.cu wide/orient2d_device.cu)
else()
  target_sources(taut PRIVATE no_cuda.cpp)
endif()
