add_executable(test-rules-library library.c)
target_link_libraries(test-rules-library PRIVATE wavefold)
add_test(NAME rules-library COMMAND test-rules-library WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/Inputs)

find_program(PYTHON python3)
if(PYTHON)
  add_test(NAME rules-python COMMAND ${PYTHON} ${PROJECT_SOURCE_DIR}/tests/python/test_rules.py)
  set_tests_properties(rules-python PROPERTIES LABELS unsanitized ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()
