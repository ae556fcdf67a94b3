# A program of its own, since it replaces operator new.
add_executable(taut-fault-tests failing_memory.cpp faults_test.cpp public_calls.cpp)
taut_apply_options(taut-fault-tests)
taut_unite(taut-fault-tests)
target_link_libraries(taut-fault-tests PRIVATE taut_test_runner Threads::Threads)
target_compile_options(taut-fault-tests PRIVATE -O0 -fno-sanitize=all)
foreach(backend cpu gpu)
  taut_test(faults/${backend} taut-fault-tests --backend ${backend} "[${backend}]")
endforeach()
