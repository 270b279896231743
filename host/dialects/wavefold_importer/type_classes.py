"""From the predicate of a type constraint to a class of types.

A predicate is C++, of which only the common forms are understood. Each is evaluated over all the types that a
class can tell apart, to the set that may satisfy it and the set that must. The class covers the first.
"""

import operator
import re
from collections.abc import Callable
from functools import cache, reduce
from typing import NamedTuple

from .records import Record, Records, is_a

SIGNLESS = ("i1", "i8", "i16", "i32", "i64", "signless")
FLOATS = ("f16", "bf16", "f32", "f64", "float")
INTEGERS = (*SIGNLESS, "signed", "unsigned")
ELEMENTS = (*INTEGERS, "index", *FLOATS, "complex", "dialect", "other")
RANKS = range(8)  # The last stands for all higher ones.


class Shape(NamedTuple):
    container: str  # Empty for a scalar.
    rank: int | None
    is_static: bool


SHAPES = [
    Shape("", None, False),
    *(Shape("vector", rank, True) for rank in RANKS),
    *(Shape(kind, None, False) for kind in ("tensor", "memref")),
    *(Shape(kind, rank, True) for kind in ("tensor", "memref") for rank in RANKS),
    *(Shape(kind, rank, False) for kind in ("tensor", "memref") for rank in RANKS[1:]),
]

# A set of types is an integer with a bit for each shape and element.
EVERY_ELEMENT = (1 << len(ELEMENTS)) - 1
EVERY_TYPE = (1 << len(SHAPES) * len(ELEMENTS)) - 1


def with_shape(test: Callable[[Shape], object]) -> int:
    return sum(EVERY_ELEMENT << place * len(ELEMENTS) for place, shape in enumerate(SHAPES) if test(shape))


@cache
def with_element(*names: str) -> int:
    return EVERY_TYPE // EVERY_ELEMENT * sum(1 << ELEMENTS.index(name) for name in names)


SCALARS = with_shape(lambda shape: not shape.container)
VECTORS = with_shape(lambda shape: shape.container == "vector")
TENSORS = with_shape(lambda shape: shape.container == "tensor")
MEMREFS = with_shape(lambda shape: shape.container == "memref")
RANKED = with_shape(lambda shape: shape.rank is not None)
DIALECT_TYPES = SCALARS & with_element("dialect")


class Bounds(NamedTuple):
    may: int
    must: int


UNKNOWN = Bounds(EVERY_TYPE, 0)

SHAPED_CLASSES = {
    "VectorType": Bounds(VECTORS, VECTORS),
    "FixedVectorType": Bounds(VECTORS, 0),
    "ScalableVectorType": Bounds(VECTORS, 0),
    "TensorType": Bounds(TENSORS, TENSORS),
    "RankedTensorType": Bounds(TENSORS & RANKED, TENSORS & RANKED),
    "UnrankedTensorType": Bounds(TENSORS & ~RANKED, TENSORS & ~RANKED),
    "BaseMemRefType": Bounds(MEMREFS, MEMREFS),
    "MemRefType": Bounds(MEMREFS & RANKED, MEMREFS & RANKED),
    "UnrankedMemRefType": Bounds(MEMREFS & ~RANKED, MEMREFS & ~RANKED),
    "ShapedType": Bounds(EVERY_TYPE & ~SCALARS | DIALECT_TYPES, EVERY_TYPE & ~SCALARS),
}

# The elements that surely pass, and the others that may.
SCALAR_TESTS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "IntegerType": (INTEGERS, ()),
    "IndexType": (("index",), ()),
    "FloatType": (FLOATS, ()),
    "ComplexType": (("complex",), ()),
    "BFloat16Type": (("bf16",), ()),
    **{f"Float{width}Type": ((f"f{width}",), ()) for width in (16, 32, 64)},
    **{name: ((), ("other",)) for name in ("NoneType", "TupleType", "FunctionType")},
    "isInteger()": (INTEGERS, ()),
    "isSignlessInteger()": (SIGNLESS, ()),
    "isSignedInteger()": (("signed",), ()),
    "isUnsignedInteger()": (("unsigned",), ()),
    "isIndex()": (("index",), ()),
    "isSignlessIntOrIndex()": ((*SIGNLESS, "index"), ()),
    "isIntOrIndex()": ((*INTEGERS, "index"), ()),
    "isBF16()": (("bf16",), ()),
    **{f"isF{width}()": ((f"f{width}",), ()) for width in (16, 32, 64)},
    **{f"isSignlessInteger({width})": ((f"i{width}",), ()) for width in (1, 8, 16, 32, 64)},
    **{f"isInteger({width})": ((f"i{width}",), ("signed", "unsigned")) for width in (1, 8, 16, 32, 64)},
    "isCompatibleFloatingPointType": ((), (*FLOATS, "dialect")),
}
PARTIAL_SCALAR_TESTS = {
    r"isSignlessInteger\(\d+\)": ("signless",),
    r"isSignedInteger\(\d+\)": ("signed",),
    r"isUnsignedInteger\(\d+\)": ("unsigned",),
    r"isInteger\(\d+\)": ("signless", "signed", "unsigned"),
    r"isT?F\d+\w*\(\)|Float(\d|TF)\w+Type": ("float",),
}
RANK_TESTS = {"==": operator.eq, ">=": operator.ge, ">": operator.gt}
ELEMENT_OF_SELF = re.compile(
    r"[\w:]*cast<[\w:]*\b(Shaped|Vector|Tensor|RankedTensor|MemRef)Type>\(\$_self\)\.getElementType\(\)"
    r"|[\w:]*getElementTypeOrSelf\(\$_self\)"
)


def scalar_bounds(must: tuple[str, ...], may: tuple[str, ...], of_element: bool) -> Bounds:
    among = EVERY_TYPE if of_element else SCALARS
    return Bounds(with_element(*must, *may) & among, with_element(*must) & among)


@cache
def shape_bounds(test: str) -> Bounds:
    if found := re.fullmatch(r"getRank\(\)(==|>=|>)(\d+)", test):
        passes, bound = RANK_TESTS[found[1]], min(int(found[2]), RANKS[-1])
        highest = with_shape(lambda shape: shape.rank == RANKS[-1]) if bound == RANKS[-1] else 0
        types = with_shape(lambda shape: shape.rank is not None and passes(shape.rank, bound))
        return Bounds(types | highest | DIALECT_TYPES, types & ~highest)
    known = {"hasRank()": RANKED, "hasStaticShape()": with_shape(lambda shape: shape.is_static)}
    return Bounds(known[test] | DIALECT_TYPES, known[test]) if test in known else UNKNOWN


def either(parts: list[Bounds]) -> Bounds:
    return reduce(lambda a, b: Bounds(a.may | b.may, a.must | b.must), parts, Bounds(0, 0))


class Classifier:
    def __init__(self, records: Records) -> None:
        self.records = records
        self.interfaces = {record["cppInterfaceName"] for record in records.of_class("TypeInterface")}
        self.known: dict[tuple[str, bool], Bounds] = {}

    def named_test(self, name: str, of_element: bool) -> Bounds:
        if name in SCALAR_TESTS:
            return scalar_bounds(*SCALAR_TESTS[name], of_element)
        for pattern, elements in PARTIAL_SCALAR_TESTS.items():
            if re.fullmatch(pattern, name):
                return scalar_bounds((), elements, of_element)
        if name in SHAPED_CLASSES:
            return scalar_bounds((), ("other", "dialect"), True) if of_element else SHAPED_CLASSES[name]
        if name == "isCompatibleVectorType" and not of_element:
            return Bounds(VECTORS | DIALECT_TYPES, 0)
        return UNKNOWN

    def class_test(self, path: str, of_element: bool) -> Bounds:
        *namespaces, name = [word for word in path.split("::") if word not in ("", "mlir")]
        if not namespaces:
            return self.named_test(name, of_element)
        is_concrete = name not in self.interfaces and "Interface" not in name
        return scalar_bounds((), ("dialect",), of_element) if is_concrete else UNKNOWN

    def leaf(self, code: str, of_element: bool) -> Bounds:
        code = re.sub(r"\s+", "", code)[1:-1]
        if code == "true":
            return Bounds(EVERY_TYPE, EVERY_TYPE)
        if found := re.fullmatch(r"[\w:]*\bisa<([\w:,]+)>\(\$_self\)", code):
            return either([self.class_test(path, of_element) for path in found[1].split(",")])
        if found := re.fullmatch(r"\$_self\.(\w+\(\d*\))|[\w:]*LLVM::(\w+)\(\$_self\)", code):
            return self.named_test(found[1] or found[2], of_element)
        if of_element:
            return UNKNOWN
        if re.fullmatch(r"\$_self\.hasTrait<[\w:]*ValueSemantics>\(\)", code):
            return Bounds(VECTORS | TENSORS | DIALECT_TYPES, VECTORS | TENSORS)
        found = re.fullmatch(r"[\w:]*cast<(?:::)?(?:mlir::)?\w+>\(\$_self\)\.(.*)", code)
        return shape_bounds(found[1]) if found else UNKNOWN

    def combine(self, predicate: Record, of_element: bool) -> Bounds:
        if is_a(predicate, "CPred"):
            return self.leaf(predicate["predExpr"], of_element)
        children = [self.records[child] for child in predicate["children"]]
        if is_a(predicate, "SubstLeaves"):
            subject = predicate["replacement"].strip()
            if of_element or not (subject == "elementType" or ELEMENT_OF_SELF.fullmatch(subject)):
                return UNKNOWN
            may, must = self.bounds(children[0], True)
            return Bounds(may | DIALECT_TYPES, must & ~DIALECT_TYPES)
        parts = [self.bounds(child, of_element) for child in children]
        if is_a(predicate, "Concat"):
            return parts[0] if ELEMENT_OF_SELF.search(predicate["suffix"]) else UNKNOWN
        if is_a(predicate, "Neg"):
            return Bounds(EVERY_TYPE & ~parts[0].must, EVERY_TYPE & ~parts[0].may)
        if is_a(predicate, "Or"):
            return either(parts)
        every = Bounds(EVERY_TYPE, EVERY_TYPE)
        return reduce(lambda a, b: Bounds(a.may & b.may, a.must & b.must), parts, every)

    def bounds(self, predicate: Record, of_element: bool) -> Bounds:
        key = (predicate["!name"], of_element)
        if key not in self.known:
            self.known[key] = self.combine(predicate, of_element)
        return self.known[key]


@cache
def classifier_of(records: Records) -> Classifier:
    return Classifier(records)


def admitted_types(records: Records, constraint: Record) -> int:
    predicate = records[records.innermost(constraint, "baseType")["predicate"]]
    return classifier_of(records).bounds(predicate, False).may


def spell_elements(types: int) -> str:
    names = [name for name in ELEMENTS if types & with_element(name)]
    if len(names) == len(ELEMENTS):
        return "any"
    for family in (SIGNLESS, FLOATS):
        if family[-1] in names:
            names = [name for name in names if name not in family[:-1]]
    return "|".join(names)


def spell_container(container: str, types: int) -> str:
    shapes = [shape for place, shape in enumerate(SHAPES) if types >> place * len(ELEMENTS) & EVERY_ELEMENT]
    ranks = sorted({shape.rank for shape in shapes if shape.rank is not None})
    if container != "vector" and all(shape.rank is not None for shape in shapes):
        container = ("static_" if all(shape.is_static for shape in shapes) else "ranked_") + container
    listed = "" if ranks in ([], list(RANKS)) else f"[{','.join(map(str, ranks))}]"
    return f"{container}{listed}({spell_elements(types)})"


@cache
def spell_class(types: int) -> str:
    if types in (0, EVERY_TYPE):
        return "any"
    containers = {"vector": types & VECTORS, "tensor": types & TENSORS, "memref": types & MEMREFS}
    scalars = [spell_elements(types & SCALARS)] if types & SCALARS else []
    return "|".join(scalars + [spell_container(name, part) for name, part in containers.items() if part])


# These are defined in C++ alone.
UNDECLARED_TYPES = {
    "gpu::AsyncTokenType": "!gpu.async.token",
    "gpu::SparseSpMatHandleType": "!gpu.sparse.spmat_handle",
    "gpu::SparseDnTensorHandleType": "!gpu.sparse.dntensor_handle",
    "gpu::SparseSpGEMMOpHandleType": "!gpu.sparse.spgemmop_handle",
    "LLVM::LLVMTokenType": "!llvm.token",
    "BFloat16Type": "bf16",
}


def type_of_class(records: Records, path: str) -> str | None:
    path = re.sub(r"^(::)?(mlir::)?", "", path)
    for definition in records.of_class("TypeDef"):
        namespace = records[definition["dialect"]]["cppNamespace"]
        if f"::{namespace}::{definition['cppClassName']}".endswith(f"::{path}") and definition["mnemonic"]:
            return None if definition["parameters"]["args"] else f"!{records.prefix(definition)}"
    return UNDECLARED_TYPES.get(path)


@cache
def built_type(records: Records, call: str) -> str | None:
    """The text of the type that a constraint's `builderCall` makes, if it is of a known form."""
    call = re.sub(r"\s+", "", call)
    if found := re.fullmatch(r"\$_builder\.get(?:I(\d+)Type\(\)|IntegerType\((\d+)(?:,.*?(true|false))?\))", call):
        return {None: "i", "true": "si", "false": "ui"}[found[3]] + (found[1] or found[2])
    if found := re.fullmatch(r"\$_builder\.get(Index|None|B?F\d+)Type\(\)", call):
        return found[1].lower()
    if found := re.fullmatch(r"\$_builder\.getType<[\w:]*LLVMPointerType>\((\d+)\)", call):
        return "!llvm.ptr" if found[1] == "0" else f"!llvm.ptr<{found[1]}>"
    if found := re.fullmatch(r"[\w:]*\bVectorType::get\(\{([\d,]+)\},(.*)\)", call):
        element = built_type(records, found[2])
        return element and f"vector<{found[1].replace(',', 'x')}x{element}>"
    found = re.fullmatch(r"\$_builder\.getType<([\w:]+)>\(\)|([\w:]+)::get\(\$_builder\.getContext\(\)\)", call)
    return type_of_class(records, found[1] or found[2]) if found else None
