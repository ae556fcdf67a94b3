# Which GPUs to compile for, from what CMAKE_CUDA_COMPILER knows and this machine has.

# taut_known_architectures(RESULT): those for which this nvcc makes machine code, ascending.
function(taut_known_architectures result)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE listing
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[0-9]+" known "${listing}")
  list(SORT known COMPARE NATURAL)
  set(${result} ${known} PARENT_SCOPE)
endfunction()

# taut_own_architectures(RESULT): this machine's GPUs, as machine code and PTX. One that nvcc does
# not know gets the PTX of the last before it. With none, Hopper, and PTX for those from Turing on;
# a draft does without that PTX, which nearly doubles the time to compile.
function(taut_own_architectures result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE capabilities RESULT_VARIABLE failed ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" gpus "${capabilities}")
  list(TRANSFORM gpus REPLACE "\\." "")
  list(REMOVE_DUPLICATES gpus)
  if(failed)
    set(gpus "")
  endif()
  taut_known_architectures(known)
  set(architectures "")
  foreach(gpu IN LISTS gpus)
    set(chosen "")
    foreach(architecture IN LISTS known)
      if(architecture EQUAL gpu)
        set(chosen ${architecture})
      elseif(architecture LESS gpu)
        set(chosen ${architecture}-virtual)
      endif()
    endforeach()
    if(NOT chosen)
      message(STATUS "taut: this nvcc has dropped compute capability ${gpu}, so that GPU goes unused")
    elseif(NOT chosen STREQUAL gpu)
      message(STATUS "taut: this nvcc does not know compute capability ${gpu}, which gets ${chosen}")
    endif()
    list(APPEND architectures ${chosen})
  endforeach()
  if(NOT architectures AND TAUT_DRAFT_KERNELS)
    set(architectures 90)
  elseif(NOT architectures)
    set(architectures 90 75-virtual)
  endif()
  list(REMOVE_DUPLICATES architectures)
  set(${result} ${architectures} PARENT_SCOPE)
endfunction()

# taut_common_architectures(RESULT): machine code from Turing to Blackwell, as far as this nvcc goes,
# and PTX of the last for later GPUs. Ada runs the code for 86.
function(taut_common_architectures result)
  taut_known_architectures(known)
  set(architectures "")
  foreach(architecture 75 80 86 90 100 120)
    if(architecture IN_LIST known)
      list(APPEND architectures ${architecture})
    endif()
  endforeach()
  list(POP_BACK architectures newest)
  list(TRANSFORM architectures APPEND -real)
  set(${result} ${architectures} ${newest} PARENT_SCOPE)
endfunction()
