# Which GPUs each back end is compiled for.

set(targets_help "`native` for the GPUs of this machine, `all` for the current ones that the compiler knows, \
`auto` for the first of these that gives any, or a list")
set(WAVEFOLD_NVIDIA_TARGETS auto CACHE STRING "NVIDIA GPUs to compile for: ${targets_help} such as sm_86;sm_90")
set(WAVEFOLD_AMD_TARGETS auto CACHE STRING "AMD GPUs to compile for: ${targets_help} such as gfx90a;gfx942")
set(WAVEFOLD_KFD_NODES /sys/class/kfd/kfd/topology/nodes CACHE PATH "Where the kernel describes AMD GPUs")
mark_as_advanced(WAVEFOLD_KFD_NODES)

set(current_NVIDIA sm_80 sm_90 sm_100 sm_120)
set(current_AMD gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1201)

function(find_present_NVIDIA result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE answer RESULT_VARIABLE status ERROR_QUIET)
  set(found)
  if(status EQUAL 0)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" found "${answer}")
  endif()
  list(FILTER found EXCLUDE REGEX "^[1-7]\\.") # The kernel stages with cp.async, which came with sm_80.
  list(TRANSFORM found REPLACE "(.+)\\.(.)" "sm_\\1\\2")
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# The kernel spells gfx90a as 90010: two decimal places for each of the last two hexadecimal digits.
function(find_present_AMD result)
  file(GLOB nodes ${WAVEFOLD_KFD_NODES}/*/properties)
  set(found)
  foreach(node ${nodes})
    execute_process(COMMAND cat ${node} OUTPUT_VARIABLE properties ERROR_QUIET) # A container may forbid some.
    if(properties MATCHES "gfx_target_version ([1-9][0-9]*)([0-9][0-9])([0-9][0-9])")
      string(SUBSTRING 0123456789abcdef ${CMAKE_MATCH_2} 1 minor)
      string(SUBSTRING 0123456789abcdef ${CMAKE_MATCH_3} 1 step)
      list(APPEND found gfx${CMAKE_MATCH_1}${minor}${step})
    endif()
  endforeach()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

function(compiler_knows_NVIDIA target result)
  execute_process(COMMAND ${NVCC} --list-gpu-code OUTPUT_VARIABLE known ERROR_QUIET)
  string(FIND "${known}" "${target}\n" place)
  string(COMPARE NOTEQUAL ${place} -1 knows)
  set(${result} ${knows} PARENT_SCOPE)
endfunction()

function(compiler_knows_AMD target result)
  execute_process(COMMAND ${HIPCC} -x hip --offload-arch=${target} --cuda-device-only -fsyntax-only /dev/null
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  string(COMPARE EQUAL "${status}" 0 knows)
  set(${result} ${knows} PARENT_SCOPE)
endfunction()

# choose_targets(VENDOR RESULT) may give an empty list.
function(choose_targets vendor result)
  set(choice ${WAVEFOLD_${vendor}_TARGETS})
  if(NOT choice MATCHES "^(auto|native|all)$")
    set(${result} ${choice} PARENT_SCOPE)
    return()
  endif()
  cmake_language(CALL find_present_${vendor} present)
  list(REMOVE_DUPLICATES present)
  set(wanted ${present})
  if(choice STREQUAL all OR (choice STREQUAL auto AND NOT present))
    set(wanted ${current_${vendor}})
  endif()
  set(chosen)
  foreach(target ${wanted})
    cmake_language(CALL compiler_knows_${vendor} ${target} knows)
    if(knows)
      list(APPEND chosen ${target})
    elseif(target IN_LIST present)
      message(WARNING "This machine has a ${target}, which the ${vendor} compiler is too old for")
    endif()
  endforeach()
  set(${result} ${chosen} PARENT_SCOPE)
endfunction()
