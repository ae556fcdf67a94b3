target_sources(taut PRIVATE sample_sort.cpp)
if(TAUT_HAS_CUDA)
  target_sources(taut PRIVATE cub_sorts.cu)
endif()
