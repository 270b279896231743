# Each C file in unit/ is a test program.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(test-${name} ${source})
  target_link_libraries(test-${name} PRIVATE wavefold_core)
  add_test(NAME unit-${name} COMMAND test-${name})
endforeach()

find_path(LLVM_TOOLS FileCheck PATHS /usr/lib/llvm-22/bin NO_DEFAULT_PATH DOC "The folder of LLVM 22's tools")
if(LLVM_TOOLS)
  foreach(suite ir rules cli device kernels)
    add_test(NAME lit-${suite} COMMAND ${LLVM_TOOLS}/lit -sv --no-progress-bar -Dbuild=${PROJECT_BINARY_DIR} -Dllvm=${LLVM_TOOLS}
                                       ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
  endforeach()
endif()

# A suite that needs more than these has a folder with a CMakeLists.txt of its own.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
