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

include(targets.cmake)
find_program(NVCC nvcc PATHS /usr/local/cuda/bin)
find_program(HIPCC hipcc PATHS /opt/rocm/bin)
find_path(ROCPRIM_INCLUDE rocprim/rocprim.hpp PATHS /opt/rocm/include)
add_custom_target(backends ALL)

# The compilers are called directly, since CMake 3.25 does not find HIP in Debian's layout.
function(add_backend vendor compiler)
  cmake_parse_arguments(PARSE_ARGV 2 backend "" "" "TARGETS;COMPILE;LINK")
  set(library ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/wavefold/backend-${vendor}.so)
  set(linked ${CMAKE_CURRENT_BINARY_DIR}/backend-${vendor}.so)
  set(try_step sh ${CMAKE_CURRENT_SOURCE_DIR}/try-step)
  foreach(name kernels backend)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}-${vendor}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${name}.hip DEPFILE ${object}.d COMMENT "Compiling ${name}.hip for ${vendor}"
      COMMAND ${try_step} ${object} ${compiler} ${backend_COMPILE} -std=c++17 -I${PROJECT_SOURCE_DIR} -I${PROJECT_BINARY_DIR}/generated
              -MD -MF ${object}.d -c ${CMAKE_CURRENT_SOURCE_DIR}/${name}.hip -o ${object})
    list(APPEND objects ${object})
  endforeach()
  add_custom_command(OUTPUT ${linked} DEPENDS ${objects} COMMENT "Linking the back end for ${vendor}"
    COMMAND ${try_step} ${linked} ${compiler} ${backend_LINK} -shared ${objects} -o ${linked}
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/publish-if-whole ${library} ${linked} ${objects})
  add_custom_target(backend-${vendor} DEPENDS ${linked})
  add_dependencies(backend-${vendor} primitive_lists)
  add_dependencies(backends backend-${vendor})
  install(FILES ${library} DESTINATION ${CMAKE_INSTALL_LIBDIR}/wavefold OPTIONAL)
  message(STATUS "GPU back end for ${vendor}: ${compiler}, for ${backend_TARGETS}")
endfunction()

if(WAVEFOLD_GPU AND NVCC)
  choose_targets(NVIDIA nvidia_targets)
endif()
if(nvidia_targets)
  # Any other GPU compiles the PTX when it is first used.
  list(JOIN nvidia_targets "," codes)
  set(options -arch=compute_80 -code=compute_80,${codes})
  # As one whole program, ptxas needs many minutes and gigabytes for the rules. 64 registers allow 32 wavefronts on an SM.
  list(APPEND options -rdc=true -Xcompiler=-fPIC,-fvisibility=hidden)
  add_backend(nvidia ${NVCC} TARGETS ${nvidia_targets} COMPILE -x cu -O2 -maxrregcount=64 ${options} LINK ${options})
endif()

if(WAVEFOLD_GPU AND HIPCC AND ROCPRIM_INCLUDE)
  choose_targets(AMD amd_targets)
endif()
if(amd_targets)
  list(TRANSFORM amd_targets PREPEND --offload-arch= OUTPUT_VARIABLE options)
  add_backend(amd ${HIPCC} TARGETS ${amd_targets} COMPILE -O2 ${options} -fPIC -fvisibility=hidden LINK ${options})
endif()

# A package goes to other machines, so it should not have code for this one's GPUs alone.
foreach(vendor NVIDIA AMD)
  string(TOLOWER ${vendor}_targets targets)
  list(LENGTH ${targets} count)
  if(count EQUAL 1)
    string(APPEND warnings "message(WARNING \"The package has code only for ${${targets}}; configure with -DWAVEFOLD_${vendor}_TARGETS=all\")\n")
  endif()
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/generated/before_packaging.cmake "${warnings}")
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_BINARY_DIR}/generated/before_packaging.cmake PARENT_SCOPE)
