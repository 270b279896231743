find_program(PYTHON python3)
if(PYTHON)
  add_test(NAME python COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_binding.py)
  set_tests_properties(python PROPERTIES LABELS unsanitized ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;CC=${CMAKE_C_COMPILER}")
  add_test(NAME python-explain COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_explain.py)
  set_tests_properties(python-explain PROPERTIES LABELS unsanitized ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()

# Debian's Dask and pandas are installed for Debian's own Python, which need not be the first on PATH.
find_program(DEBIAN_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH)
if(DEBIAN_PYTHON)
  add_test(NAME python-pipelines COMMAND ${DEBIAN_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_pipelines.py)
  set_tests_properties(python-pipelines PROPERTIES LABELS unsanitized TIMEOUT 300 ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()
