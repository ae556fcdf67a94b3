# taut-fuzz: the readers built again by clang, for libFuzzer under ASan and UBSan.
find_program(TAUT_CLANG NAMES clang++-22 clang++)
if(NOT TAUT_CLANG)
  return()
endif()

taut_require(hwy libhwy-dev)
taut_require(simdjson libsimdjson-dev)

# LASzip is not ours to fuzz, so LAZ is refused here.
get_target_property(sources taut_readers SOURCES)
list(REMOVE_ITEM sources read/laz.cpp read/no_laszip.cpp)
list(APPEND sources read/no_laszip.cpp)
list(TRANSFORM sources REPLACE "^.+$" "#include \"io/\\0\"")
list(JOIN sources "\n" includes)
file(CONFIGURE OUTPUT all.cpp CONTENT "@includes@
#include \"dataset/field_values.cpp\"
#include \"apps/sample_files.cpp\"
#include \"fuzz/readers.cpp\"
" @ONLY)

file(GLOB unistring ${TAUT_UNISTRING_LIBRARY}.?) # By the name that the loader asks for.

# taut_fuzzer(TARGET FOLDER OPTIMISATION): the folder gets the script, and shared libraries.
function(taut_fuzzer target folder optimisation)
  set(libraries $<TARGET_SONAME_FILE:fmt::fmt> $<TARGET_SONAME_FILE:simdjson::simdjson>
                $<TARGET_SONAME_FILE:TBB::tbb> $<TARGET_SONAME_FILE:hwy::hwy> ${unistring})
  if(TAUT_HAS_CUDA)
    set(runtime $<TARGET_FILE:CUDA::cudart_static>)
  endif()
  set(folder ${PROJECT_BINARY_DIR}/${folder})
  add_custom_command(OUTPUT ${folder}/taut-fuzz
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}/lib
    COMMAND ${CMAKE_COMMAND} -E copy ${libraries} ${folder}/lib
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.sh ${folder}
    COMMAND ${TAUT_CLANG} -std=c++20 ${optimisation} -gline-tables-only -w -D_GLIBCXX_ASSERTIONS
            -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all
            -I${PROJECT_SOURCE_DIR}/apps -I${PROJECT_SOURCE_DIR}/tests
            -I${PROJECT_BINARY_DIR}/include -MD -MF ${target}.d -MT ${folder}/taut-fuzz
            all.cpp $<TARGET_FILE:taut> ${libraries} ${runtime} -lz -o ${folder}/taut-fuzz
    DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/all.cpp fuzz.sh taut
    DEPFILE ${target}.d)
  add_custom_target(${target} DEPENDS ${folder}/taut-fuzz)
endfunction()
taut_fuzzer(taut-fuzz fuzz -O1)
taut_fuzzer(taut-fuzz-brief fuzz-brief -O0) # Faster to build than to run.
