"""Programs over TOSA, on matrices of i32 or f32."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from math import prod

from program import SHIELD, Generator, Program, Value, listed

LOWERING = "func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith{include-apply-rescale},tosa-to-tensor)"
NUMBERS = {"i32": ["0", "0", "1", "1", "4", "-7", "100"], "f32": ["0.0", "0.0", "-0.0", "1.0", "1.0", "2.5", "-3.5"]}
LIMITS = {
    "i32": ["-2147483648", "-5", "0", "9", "2147483647"],
    "f32": ["0xFF800000", "-2.0", "0.0", "6.0", "0x7F800000"],
}


def with_shields(text: str) -> str:
    """Keeps the lowering from folding. Shifts and zero points, which it must see, have one dimension."""
    result = r'%(\w+) = ("?tosa\..* -> (tensor<[\d?]+x[\d?]+x\S*>))$'
    return re.sub(result, rf"%bare\1 = \2\n%\1 = {SHIELD}(%bare\1) : (\3) -> \3", text, flags=re.MULTILINE)


@dataclass(frozen=True)
class Tensor:
    sizes: list[int]
    element: str
    name: str = ""

    @property
    def type(self) -> str:
        return f"tensor<{''.join(f'{size}x' for size in self.sizes)}{self.element}>"


def op(p: Program, name: str, like: Tensor, *operands: Tensor | Value, attributes: str = "") -> Tensor:
    names, types = listed(each.name for each in operands), listed(each.type for each in operands)
    text = f"tosa.{name} {names} {{{attributes}}} : ({types}) -> {like.type}"
    return replace(like, name=p.op(text, like.type, False).name)


def shape(p: Program, numbers: list[int]) -> Value:
    values, type = f"dense<{numbers}> : tensor<{len(numbers)}xindex>", f"!tosa.shape<{len(numbers)}>"
    return p.op(f"tosa.const_shape {{values = {values}}} : () -> {type}", type, False)


def constant(p: Program, like: Tensor, values: object = None) -> Tensor:
    values = p.pick(NUMBERS[like.element]) if values is None else values
    text = f'"tosa.const"() <{{values = dense<{values}> : {like.type}}}> : () -> {like.type}'
    return replace(like, name=p.op(text, like.type, False).name)


def zero(p: Program, element: str) -> Tensor:
    return constant(p, Tensor([1], element), "0.0" if element == "f32" else "0")


def drawn(p: Program, like: Tensor) -> Tensor:
    elements = listed(p.draw(like.element) for _ in range(prod(like.sizes)))
    return replace(like, name=p.op(f"tensor.from_elements {elements} : {like.type}", like.type, False).name)


def fresh(p: Program, like: Tensor) -> Tensor:
    if p.chance(0.5):
        return drawn(p, like)
    data = "".join(f"{p.between(0, 255):02X}00{p.between(0, 127):02X}40" for _ in range(prod(like.sizes)))
    return constant(p, like, f'"0x{data}"' if p.chance(0.3) else None)


def partner(p: Program, t: Tensor) -> Tensor:
    like = replace(t, sizes=[p.pick([1, size]) for size in t.sizes])
    return constant(p, like) if p.chance(0.8) else drawn(p, like)


def arithmetic(p: Program, t: Tensor) -> Tensor:
    name, operands = p.pick(["add", "sub", "mul", "maximum"]), p.shuffled([t, partner(p, t)])
    return op(p, name, t, *operands, *[zero(p, "i8")] * (name == "mul"))


def small_arithmetic(p: Program, t: Tensor) -> Tensor:
    """Ops that are undefined for some operands."""
    a = constant(p, t)
    if t.element == "f32":
        return op(p, "reciprocal", t, a)
    if p.chance(0.5):
        return op(p, "mul", t, a, constant(p, t), constant(p, Tensor([1], "i8"), p.between(1, 3)))
    return op(p, "intdiv", t, p.pick([a, t]), constant(p, t, p.pick([1, 3, -2])))


def twice(p: Program, t: Tensor) -> Tensor:
    name = "negate" if t.element == "f32" and p.chance(0.5) else "abs"
    zeros = [zero(p, t.element)] * 2 * (name == "negate")
    return op(p, name, t, op(p, name, t, t, *zeros), *zeros)


def cast(p: Program, t: Tensor) -> Tensor:
    source = t if t.element == "i32" else constant(p, t)
    return op(p, "cast", replace(t, element=p.pick(["i32", "f32"])), source)


def select(p: Program, t: Tensor) -> Tensor:
    name, flags = p.pick(["equal", "greater", "greater_equal"]), replace(t, element="i1")
    left = p.pick([t, constant(p, t)])
    condition = op(p, name, flags, left, left if p.chance(0.3) else partner(p, t))
    if p.chance(0.4):
        condition = op(p, "logical_not", flags, condition)
    return op(p, "select", t, condition, *p.shuffled([t, t if p.chance(0.3) else partner(p, t)]))


def clamps(p: Program, t: Tensor) -> Tensor:
    for _ in range(p.between(1, 2)):
        least, greatest = (LIMITS[t.element][i] for i in p.pick([(0, 4), sorted(p.random.sample(range(5), 2))]))
        mode = p.pick(["PROPAGATE", "PROPAGATE", "IGNORE"])
        bounds = f"min_val = {least} : {t.element}, max_val = {greatest} : {t.element}, nan_mode = {mode}"
        t = op(p, "clamp", t, t, attributes=bounds)
    return t


def along_axis(p: Program, t: Tensor) -> Tensor:
    name, axis = p.pick(["reduce_sum", "reduce_max", "reduce_min", "reduce_product", "reverse"]), p.between(0, 1)
    sizes = [1 if i == axis and name != "reverse" else size for i, size in enumerate(t.sizes)]
    return op(p, name, replace(t, sizes=sizes), t, attributes=f"axis = {axis} : i32")


def reshape(p: Program, t: Tensor, sizes: list[int] | None = None) -> Tensor:
    sizes = sizes or p.pick([t.sizes, t.sizes[::-1], [1, prod(t.sizes)]])
    return op(p, "reshape", replace(t, sizes=sizes), t, shape(p, sizes))


def transposes(p: Program, t: Tensor) -> Tensor:
    whole = reshape(p, t, [*t.sizes, 1])
    for _ in range(p.between(1, 2)):
        order = p.shuffled(range(3))
        like = replace(t, sizes=[whole.sizes[i] for i in order])
        whole = op(p, "transpose", like, whole, attributes=f"perms = array<i32: {listed(order)}>")
    return reshape(p, whole, t.sizes)


def sliced(p: Program, t: Tensor) -> Tensor:
    sizes = [p.pick([1, size, p.between(1, size)]) for size in t.sizes]
    starts = [p.between(0, whole - size) for whole, size in zip(t.sizes, sizes)]
    return op(p, "slice", replace(t, sizes=sizes), t, shape(p, starts), shape(p, sizes))


def concatenated(p: Program, t: Tensor) -> Tensor:
    axis = p.between(0, 1)
    unit = replace(t, sizes=[1 if i == axis else size for i, size in enumerate(t.sizes)])
    for _ in range(p.between(1, 2)):
        parts = p.shuffled([t, *(fresh(p, unit) for _ in range(p.between(0, 2)))])
        sizes = [size + (len(parts) - 1) * (i == axis) for i, size in enumerate(t.sizes)]
        t = op(p, "concat", replace(t, sizes=sizes), *parts, attributes=f"axis = {axis} : i32")
    return sliced(p, t)


def pad(p: Program, t: Tensor, amounts: list[int], value: Tensor) -> Tensor:
    sizes = [size + sum(amounts[2 * i : 2 * i + 2]) for i, size in enumerate(t.sizes)]
    return op(p, "pad", replace(t, sizes=sizes), t, shape(p, amounts), value)


def padded(p: Program, t: Tensor) -> Tensor:
    most = p.between(0, 2)
    return sliced(p, pad(p, t, [p.between(0, most) for _ in range(4)], constant(p, Tensor([1], t.element))))


def tiled(p: Program, t: Tensor) -> Tensor:
    return op(p, "tile", t, t, shape(p, [1, 1]))


def windows(p: Program, t: Tensor) -> Tensor:
    """A convolution or a pool of a padded image."""
    is_pool, element = t.element == "i32", t.element
    value = constant(p, Tensor([1], element), p.pick([LIMITS[element][0] if is_pool else "0.0", None]))
    image = pad(p, reshape(p, t, [1, *t.sizes, 1]), [0, 0, 1, p.between(0, 1), p.between(0, 1), 1, 0, 0], value)
    sizes = [size - 1 for size in image.sizes[1:3]]
    like, steps = Tensor([1, *sizes, 1], element), "pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>"
    if is_pool:
        return reshape(p, op(p, "max_pool2d", like, image, attributes=f"kernel = array<i64: 2, 2>, {steps}"), sizes)
    name, kernel = p.pick([("conv2d", [1, 2, 2, 1]), ("depthwise_conv2d", [2, 2, 1, 1])])
    operands = [image, constant(p, Tensor(kernel, element)), *[zero(p, element)] * 3]
    steps += ", dilation = array<i64: 1, 1>, acc_type = f32"
    return reshape(p, op(p, name, like, *operands, attributes=steps), sizes)


STEPS: list[Callable[[Program, Tensor], Tensor]] = [
    *[arithmetic] * 4,
    *[small_arithmetic, twice, cast, select, select, clamps, along_axis, along_axis],
    *[reshape, transposes, sliced, concatenated, padded, tiled, windows],
]


def chain(p: Program) -> None:
    t = fresh(p, Tensor([p.between(1, 2), p.between(1, 3)], p.pick(["i32", "f32"])))
    for _ in range(p.between(1, 3)):
        t = p.pick(STEPS)(p, t)
    for place in product(*map(range, t.sizes)):
        indices = listed(p.constant(index, shield=False) for index in place)
        p.observe(p.op(f"tensor.extract {t.name}[{indices}] : {t.type}", t.element, False))


GENERATORS: dict[Generator, int] = {chain: 110}
