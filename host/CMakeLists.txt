find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)

file(GLOB_RECURSE HOST_SOURCES CONFIGURE_DEPENDS *.c)
list(FILTER HOST_SOURCES EXCLUDE REGEX "/host/cli/")

# Everything but the commands. Tests and benchmarks link this to reach the internals.
add_library(wavefold_core OBJECT ${IR_SOURCES} ${HOST_SOURCES})
target_link_libraries(wavefold_core PUBLIC OpenMP::OpenMP_C Threads::Threads ${CMAKE_DL_LIBS} m)

add_executable(wavefold-opt cli/opt.c)
target_link_libraries(wavefold-opt PRIVATE wavefold_core)
