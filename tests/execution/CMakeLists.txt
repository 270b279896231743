find_program(PYTHON python3)
# mlir-runner cannot load a library that needs the sanitizers.
if(NOT LLVM_TOOLS OR NOT PYTHON OR WAVEFOLD_SANITIZE)
  return()
endif()

add_library(execution-runtime MODULE runtime.c)
target_link_libraries(execution-runtime PRIVATE m)
set_target_properties(execution-runtime PROPERTIES C_VISIBILITY_PRESET default)

set(compare ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py --llvm ${LLVM_TOOLS} --runtime $<TARGET_FILE:execution-runtime>)
add_test(NAME execution COMMAND ${compare} --tool $<TARGET_FILE:wavefold-opt> --programs 4000 --coverage 90)
add_test(NAME execution-of-other-passes COMMAND ${compare} --tool $<TARGET_FILE:wavefold-opt> --programs 400 --other-passes)
add_test(NAME execution-catches-broken-rule COMMAND ${compare} 
         --tool "$<TARGET_FILE:wavefold-opt> --rules=${CMAKE_CURRENT_SOURCE_DIR}/broken.rules" --programs 400)
set_tests_properties(execution-catches-broken-rule PROPERTIES PASS_REGULAR_EXPRESSION
                     "gives [0-9a-f]+ before the passes and [0-9a-f]+ after")
set_tests_properties(execution execution-of-other-passes execution-catches-broken-rule PROPERTIES LABELS unsanitized)
