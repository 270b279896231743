add_library(failing-backend MODULE Inputs/failing_backend.c)
add_library(stand-in-driver MODULE Inputs/driver.c)
target_link_options(stand-in-driver PRIVATE LINKER:-soname,libcuda.so.1)
