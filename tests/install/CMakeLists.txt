foreach(way packages git)
  add_test(NAME install-${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/from-${way} ${PROJECT_BINARY_DIR})
  set_tests_properties(install-${way} PROPERTIES LABELS unsanitized TIMEOUT 900)
endforeach()
