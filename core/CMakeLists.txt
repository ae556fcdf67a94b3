taut_sources(core cpu.cpp gpu.cpp system.cpp detail/block_cache.cpp detail/cpu_backend.cpp
             detail/memory_limit.cpp)
if(TAUT_HAS_CUDA)
  taut_sources(core detail/device_context.cpp detail/device_scope.cpp detail/mailbox.cu
               detail/private_pool.cpp detail/profiler_range.cpp)
else()
  taut_sources(core detail/no_cuda.cpp)
endif()
target_compile_definitions(taut PRIVATE TAUT_VERSION="${PROJECT_VERSION}")
