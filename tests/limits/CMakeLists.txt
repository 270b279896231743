add_test(NAME limits-within COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check --build ${PROJECT_BINARY_DIR} within)

# AddressSanitizer cannot start under a cap on the address space.
add_test(NAME limits-past COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check --build ${PROJECT_BINARY_DIR} past)
set_tests_properties(limits-past PROPERTIES LABELS unsanitized)
