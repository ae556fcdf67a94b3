# Decides whether to build the CUDA back end, and for which GPUs. Sets TAUT_HAS_CUDA.

set(TAUT_CUDA AUTO CACHE STRING "Build the CUDA back end: ON, OFF, or AUTO (if a toolkit is found)")
set_property(CACHE TAUT_CUDA PROPERTY STRINGS AUTO ON OFF)
set(TAUT_CUDA_ARCHITECTURES "" CACHE STRING
    "GPUs to compile for, in place of CMAKE_CUDA_ARCHITECTURES: such a list, or common")

# taut_find_nvcc(): caches CMAKE_CUDA_COMPILER if there is one that works, and else leaves no trace.
function(taut_find_nvcc)
  include(CheckLanguage)
  if(DEFINED ENV{CUDACXX})
    check_language(CUDA)
  else()
    # NVIDIA's packages put nvcc here and leave PATH alone.
    find_program(TAUT_NVCC nvcc PATHS /usr/local/cuda/bin)
    if(TAUT_NVCC)
      set(ENV{CUDACXX} ${TAUT_NVCC})
      check_language(CUDA)
      unset(ENV{CUDACXX})
    endif()
  endif()
  if(NOT CMAKE_CUDA_COMPILER)
    unset(CMAKE_CUDA_COMPILER CACHE)
  endif()
endfunction()

# taut_own_architectures(RESULT): this machine's GPUs; with none, Hopper. Machine code and PTX.
function(taut_own_architectures result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE capabilities RESULT_VARIABLE failed ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" architectures "${capabilities}")
  list(TRANSFORM architectures REPLACE "\\." "")
  list(REMOVE_DUPLICATES architectures)
  if(failed OR NOT architectures)
    set(architectures 90)
  endif()
  set(${result} ${architectures} PARENT_SCOPE)
endfunction()

# taut_common_architectures(RESULT): machine code from Turing to Blackwell, as far as this nvcc goes,
# and PTX of the last for later GPUs. Ada runs the code for 86.
function(taut_common_architectures result)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE listing
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[0-9]+" supported "${listing}")
  set(architectures "")
  foreach(architecture 75 80 86 90 100 120)
    if(architecture IN_LIST supported)
      list(APPEND architectures ${architecture})
    endif()
  endforeach()
  list(POP_BACK architectures newest)
  list(TRANSFORM architectures APPEND -real)
  set(${result} ${architectures} ${newest} PARENT_SCOPE)
endfunction()

set(TAUT_HAS_CUDA OFF)
if(TAUT_CUDA)
  if(NOT DEFINED CMAKE_CUDA_COMPILER)
    taut_find_nvcc()
  endif()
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
  if(NOT TAUT_CUDA_ARCHITECTURES AND NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    taut_own_architectures(architectures)
    if(PROJECT_IS_TOP_LEVEL)
      set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "GPU architectures to compile for")
    else() # A parent that turns to CUDA later gets CMake's default, as it would without us.
      set_property(CACHE TAUT_CUDA_ARCHITECTURES PROPERTY VALUE ${architectures})
    endif()
  endif()
  enable_language(CUDA)
  if(TAUT_CUDA_ARCHITECTURES STREQUAL "common")
    taut_common_architectures(CMAKE_CUDA_ARCHITECTURES)
  elseif(TAUT_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES ${TAUT_CUDA_ARCHITECTURES})
  endif()
  message(STATUS "taut: CUDA ${CUDAToolkit_VERSION}, architectures ${CMAKE_CUDA_ARCHITECTURES}")
else()
  message(STATUS "taut: no CUDA back end")
endif()
