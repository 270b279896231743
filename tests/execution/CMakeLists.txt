find_program(PYTHON python3)
# mlir-runner cannot load a library that needs the sanitizers.
if(NOT LLVM_TOOLS OR NOT PYTHON OR WAVEFOLD_SANITIZE)
  return()
endif()

add_library(execution-runtime MODULE runtime.c)
target_link_libraries(execution-runtime PRIVATE m)
set_target_properties(execution-runtime PROPERTIES C_VISIBILITY_PRESET default)

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
add_executable(broken-opt broken_rule.c ${PROJECT_SOURCE_DIR}/host/cli/opt.c
                          $<FILTER:$<TARGET_OBJECTS:wavefold_objects>,EXCLUDE,arith_compare_rules>)
target_link_libraries(broken-opt PRIVATE wavefold_cli $<TARGET_PROPERTY:wavefold_core,INTERFACE_LINK_LIBRARIES>)

set(compare ${PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py --llvm ${LLVM_TOOLS} --runtime $<TARGET_FILE:execution-runtime>)
add_test(NAME execution COMMAND ${compare} --tool $<TARGET_FILE:wavefold-opt> --programs 3000 --coverage 90)
add_test(NAME execution-catches-broken-rule COMMAND ${compare} --tool $<TARGET_FILE:broken-opt> --programs 400)
set_tests_properties(execution-catches-broken-rule PROPERTIES PASS_REGULAR_EXPRESSION
                     "gives [0-9a-f]+ before the passes and [0-9a-f]+ after")
set_tests_properties(execution execution-catches-broken-rule PROPERTIES LABELS unsanitized)
