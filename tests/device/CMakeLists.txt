add_library(failing-backend MODULE Inputs/failing_backend.c)
