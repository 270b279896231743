// For gemm-to-assembly: makes a global of each memref.alloca.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %buffers = transform.structured.match ops{["memref.alloca"]} in %root
        : (!transform.any_op) -> !transform.op<"memref.alloca">
    %uses, %globals = transform.memref.alloca_to_global %buffers
        : (!transform.op<"memref.alloca">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
