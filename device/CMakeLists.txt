# The device compiles all of ir/ as one translation unit.
list(TRANSFORM IR_SOURCES REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
string(JOIN "" includes ${includes})
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/all_of_ir.h CONTENT "${includes}")

# A check of a second or two that ir/ is still valid device code.
find_program(CLANG_22 clang++-22)
if(CLANG_22)
  add_custom_target(check-device
    COMMAND ${CLANG_22} -x hip -std=c++17 -nogpuinc -nogpulib --cuda-device-only --offload-arch=gfx942 -fsyntax-only
            -pedantic-errors -Werror -Wno-unused-command-line-argument
            -I${PROJECT_SOURCE_DIR} -I${PROJECT_BINARY_DIR}/generated ${PROJECT_BINARY_DIR}/generated/all_of_ir.h)
endif()
