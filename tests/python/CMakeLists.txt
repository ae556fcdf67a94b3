# These test the wheel, where ./run has installed it. Without that, they are skipped.
set(python ${PROJECT_BINARY_DIR}/wheel-env/bin/python)
set(pytest "\"$0\" -B -m pytest -q \"${CMAKE_CURRENT_SOURCE_DIR}\" -m")
taut_test(python/cpu sh -c "test -x \"$0\" || exit 77\n${pytest} 'not gpu'" ${python})
taut_test(python/gpu sh -c "\"$0\" -c 'import taut, sys\nsys.exit(not taut.devices())' || exit 77\n${pytest} gpu"
          ${python})
taut_test(accept/python sh -c "test -x \"$0\" -a -f \"$1\" || exit 77\n\"$0\" -B \"$1\"" ${python}
          ${TAUT_SHARED_DIR}/faults/arrays.py)
set_tests_properties(python/cpu PROPERTIES COST 200 ENVIRONMENT TAUT_SHARED_DIR=${TAUT_SHARED_DIR})
set_tests_properties(python/gpu PROPERTIES RUN_SERIAL ON) # It watches the whole device's free memory.
