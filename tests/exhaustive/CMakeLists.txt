add_executable(test-exhaustive-integers main.c generate.c)
target_link_libraries(test-exhaustive-integers PRIVATE wavefold_core)
add_test(NAME exhaustive-integers COMMAND test-exhaustive-integers)
