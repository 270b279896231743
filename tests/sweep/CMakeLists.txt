find_package(Threads REQUIRED)
if(LLVM_TOOLS)
  add_test(NAME lit-sweep COMMAND ${LLVM_TOOLS}/lit -sv --no-progress-bar -Dbuild=${PROJECT_BINARY_DIR} -Dllvm=${LLVM_TOOLS}
                                  ${CMAKE_CURRENT_SOURCE_DIR})
endif()

foreach(name builder library)
  add_executable(test-sweep-${name} ${name}.c)
  target_link_libraries(test-sweep-${name} PRIVATE wavefold Threads::Threads)
  add_test(NAME sweep-${name} COMMAND test-sweep-${name})
endforeach()
