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

set(WAVEFOLD_NVIDIA_TARGETS "sm_90" CACHE STRING "NVIDIA GPUs to compile for; others from sm_80 on compile the PTX when first used")
set(WAVEFOLD_AMD_TARGETS "gfx90a" CACHE STRING "AMD GPUs to compile for")
find_program(NVCC nvcc PATHS /usr/local/cuda/bin)
find_program(HIPCC hipcc PATHS /opt/rocm/bin)
find_path(ROCPRIM_INCLUDE rocprim/rocprim.hpp PATHS /opt/rocm/include)

# The compilers are called directly, since CMake 3.25 does not find HIP in Debian's layout.
function(add_backend vendor compiler)
  cmake_parse_arguments(PARSE_ARGV 2 backend "" "" "COMPILE;LINK")
  set(library ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/wavefold/backend-${vendor}.so)
  foreach(name kernels backend)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}-${vendor}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${name}.hip DEPFILE ${object}.d COMMENT "Compiling ${name}.hip for ${vendor}"
      COMMAND ${compiler} ${backend_COMPILE} -std=c++17 -I${PROJECT_SOURCE_DIR} -I${PROJECT_BINARY_DIR}/generated
              -MD -MF ${object}.d -c ${CMAKE_CURRENT_SOURCE_DIR}/${name}.hip -o ${object})
    list(APPEND objects ${object})
  endforeach()
  add_custom_command(OUTPUT ${library} DEPENDS ${objects}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/wavefold
    COMMAND ${compiler} ${backend_LINK} -shared ${objects} -o ${library})
  add_custom_target(backend-${vendor} ALL DEPENDS ${library})
  install(FILES ${library} DESTINATION ${CMAKE_INSTALL_LIBDIR}/wavefold)
  message(STATUS "GPU back end for ${vendor}: ${compiler}")
endfunction()

if(WAVEFOLD_GPU AND NVCC)
  list(JOIN WAVEFOLD_NVIDIA_TARGETS "," targets)
  set(targets -arch=compute_80 -code=compute_80,${targets})
  # As one whole program, ptxas needs many minutes and gigabytes for the rules. 64 registers allow 32 wavefronts on an SM.
  list(APPEND targets -rdc=true -Xcompiler=-fPIC,-fvisibility=hidden)
  add_backend(nvidia ${NVCC} COMPILE -x cu -O2 -maxrregcount=64 ${targets} LINK ${targets})
endif()
if(WAVEFOLD_GPU AND HIPCC AND ROCPRIM_INCLUDE)
  list(TRANSFORM WAVEFOLD_AMD_TARGETS PREPEND --offload-arch= OUTPUT_VARIABLE targets)
  add_backend(amd ${HIPCC} COMPILE -O2 ${targets} -fPIC -fvisibility=hidden LINK ${targets})
endif()
