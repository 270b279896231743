include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect { let name = "toy"; }
class Toy_Op<string name, list<Trait> traits = []> : Op<Toy_Dialect, name, traits>;

def AddOp : Toy_Op<"add", [Pure, Commutative, SameOperandsAndResultType]> {
  let arguments = (ins I32:$left, I32:$right);
  let results = (outs I32);
}
def ScaleOp : Toy_Op<"scale", [Pure, Commutative]> {
  let arguments = (ins AnyType:$left, AnyType:$right);
  let results = (outs AnyType);
}
def ConstantOp : Toy_Op<"constant", [Pure, ConstantLike]> {
  let arguments = (ins I32Attr:$value);
  let results = (outs I32);
}
def LoadOp : Toy_Op<"load"> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$source);
  let results = (outs I32);
}
def NewOp : Toy_Op<"new"> { let results = (outs Res<AnyMemRef, "", [MemAlloc]>:$buffer); }
def ReserveOp : Toy_Op<"reserve", [MemoryEffects<[MemAlloc]>]>;
def DependsOp : Toy_Op<"depends", [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let arguments = (ins Arg<AnyType, "", [MemRead]>:$source);
}
def LoopOp : Toy_Op<"loop", [RecursiveMemoryEffects]> { let regions = (region AnyRegion:$body); }
def YieldOp : Toy_Op<"yield", [Pure, Terminator]>;
def KernelOp : Toy_Op<"kernel", [IsolatedFromAbove, Symbol]> {
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "toy"; } }];
}
