include "mlir/IR/EnumAttr.td"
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
def Toy_Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"Wrap", 0, "wrap">, I32EnumAttrCase<"Clamp", 2, "clamp">]>;
def MixOp : Toy_Op<"mix", [Pure, AllTypesMatch<["value", "result"]>, AttrSizedOperandSegments]> {
  let arguments = (ins RankedTensorOf<[F32]>:$value, Variadic<Index>:$at, Optional<F32>:$bias,
                       DefaultValuedAttr<Toy_Mode, "Mode::Wrap">:$mode, OptionalAttr<I64Attr>:$limit, UnitAttr:$exact);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $value `[` $at `]` (`plus` $bias^)? (`as` $mode^ (`to` $limit^)?)? (`exact` $exact^)? attr-dict `:` type($result)
  }];
}
def HintOp : Toy_Op<"hint", [Pure]> { let arguments = (ins I32:$value); }
def FillOp : Toy_Op<"fill", [Pure]> {
  let arguments = (ins AnyMemRef:$buffer);
  let results = (outs I32);
}
def MapOp : Toy_Op<"map", [Pure, SingleBlockImplicitTerminator<"YieldOp">]> {
  let results = (outs I32:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}
def BallotOp : Toy_Op<"ballot", [Pure]> {
  let arguments = (ins I1:$vote);
  let results = (outs I64);
  let hasCustomAssemblyFormat = 1;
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
def YieldOp : Toy_Op<"yield", [Pure, Terminator]> { let assemblyFormat = "attr-dict"; }
def KernelOp : Toy_Op<"kernel", [IsolatedFromAbove, Symbol]> {
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{ static StringRef getDefaultDialect() { return "toy"; } }];
}
