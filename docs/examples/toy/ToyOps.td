include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect { let name = "toy"; }
class Toy_Op<string name, list<Trait> traits = []> : Op<Toy_Dialect, name, traits>;

def ScaleOp : Toy_Op<"scale", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnySignlessInteger:$input, I32Attr:$factor);
  let results = (outs AnySignlessInteger:$result);
  let assemblyFormat = "$input `by` $factor attr-dict `:` type($result)";
}

def PrintOp : Toy_Op<"print"> {
  let arguments = (ins AnyType:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
