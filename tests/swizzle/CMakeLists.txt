if(LLVM_TOOLS)
  add_test(NAME lit-swizzle COMMAND ${LLVM_TOOLS}/lit -sv --no-progress-bar -Dbuild=${PROJECT_BINARY_DIR}
                                    -Dllvm=${LLVM_TOOLS} ${CMAKE_CURRENT_SOURCE_DIR})
endif()
