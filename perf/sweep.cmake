add_executable(wavefold-bench-sweep sweep.c)
target_link_libraries(wavefold-bench-sweep PRIVATE wavefold_core benchmark_wrapper)
add_test(NAME sweep-benchmarks-run
         COMMAND wavefold-bench-sweep --benchmark_min_time=0 --benchmark_filter=cpu-1-thread/real
                 ${PROJECT_SOURCE_DIR}/docs/examples/gemm.mlir ${PROJECT_SOURCE_DIR}/docs/examples/gemm-million.txt)
set_tests_properties(sweep-benchmarks-run PROPERTIES LABELS unsanitized)
