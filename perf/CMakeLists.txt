find_path(BENCHMARK_INCLUDE benchmark/benchmark.h)
if(NOT BENCHMARK_INCLUDE)
  message(STATUS "Google Benchmark was not found, so perf/ is not built")
  return()
endif()
enable_language(CXX)
find_package(benchmark REQUIRED)

add_library(benchmark_wrapper STATIC benchmark.cpp)
target_link_libraries(benchmark_wrapper PRIVATE benchmark::benchmark)

add_executable(wavefold-bench engine.c)
target_link_libraries(wavefold-bench PRIVATE wavefold_core benchmark_wrapper)

# Only that they run: speed goals are no business of the tests.
add_test(NAME benchmarks-run COMMAND wavefold-bench --benchmark_min_time=0 "--benchmark_filter=read|print|job|/20/"
                                     ${PROJECT_SOURCE_DIR}/docs/examples)
# Kernels as people write them: without a module around them, and with aliases and symbols that collide.
if(LLVM_TOOLS)
  add_test(NAME race-runs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/race --peer-runs 1 --tool $<TARGET_FILE:wavefold-opt>
                                  ${PROJECT_SOURCE_DIR}/tests/cli/Inputs/race)
  set_tests_properties(race-runs PROPERTIES ENVIRONMENT MLIR_OPT=${LLVM_TOOLS}/mlir-opt)
endif()
include(sweep.cmake)
