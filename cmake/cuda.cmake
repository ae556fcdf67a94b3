# Decides whether to build the CUDA back end, and for which GPUs. Sets TAUT_HAS_CUDA.

set(TAUT_CUDA AUTO CACHE STRING "Build the CUDA back end: ON, OFF, or AUTO (if a toolkit is found)")
set_property(CACHE TAUT_CUDA PROPERTY STRINGS AUTO ON OFF)

set(TAUT_HAS_CUDA OFF)
if(TAUT_CUDA)
  # NVIDIA's packages put nvcc here and leave PATH alone.
  if(NOT DEFINED CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
    find_program(TAUT_NVCC nvcc PATHS /usr/local/cuda/bin)
    if(TAUT_NVCC)
      set(ENV{CUDACXX} ${TAUT_NVCC})
    endif()
  endif()
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    find_package(CUDAToolkit 12 QUIET) # The first with C++20.
  endif()
  if(CMAKE_CUDA_COMPILER AND CUDAToolkit_FOUND)
    set(TAUT_HAS_CUDA ON)
  elseif(NOT TAUT_CUDA STREQUAL "AUTO")
    message(FATAL_ERROR "TAUT_CUDA is on, but no CUDA Toolkit 12 or later was found. "
                        "Put its nvcc on PATH, or configure with -DTAUT_CUDA=OFF.")
  endif()
endif()

if(TAUT_HAS_CUDA)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    # This machine's GPUs; with none, Hopper. Each architecture gets machine code and PTX.
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE capabilities RESULT_VARIABLE failed ERROR_QUIET)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" architectures "${capabilities}")
    list(TRANSFORM architectures REPLACE "\\." "")
    list(REMOVE_DUPLICATES architectures)
    if(failed OR NOT architectures)
      set(architectures 90)
    endif()
    set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "GPU architectures to compile for")
  endif()
  enable_language(CUDA)
  message(STATUS "taut: CUDA ${CUDAToolkit_VERSION}, architectures ${CMAKE_CUDA_ARCHITECTURES}")
else()
  message(STATUS "taut: no CUDA back end")
endif()
