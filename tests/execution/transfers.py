"""Programs that move vectors to and from memrefs and tensors."""

from memrefs import buffer, observe_buffer, relaxed
from program import Generator, Program, Value, listed
from vectors import Type, built, drawn, masked, observe


def accesses(p: Program) -> None:
    base, type = buffer(p, [8]), Type((p.between(1, 4),))
    view = relaxed(p, base, layout=False) if p.chance(0.5) else base
    name = p.pick(["load", "store", "maskedload", "maskedstore", "expandload", "compressstore", "gather", "scatter"])
    place, operands = f"{view.value}[{p.index(p.between(0, 4))}]", []
    types = [view.type]
    if name in ("gather", "scatter"):
        offsets = list(range(*type.shape))
        place += f"[{p.constant(f'dense<{offsets if p.chance(0.6) else p.shuffled(offsets)}>', str(type))}]"
        types.append(str(type))
    if name not in ("load", "store"):
        operands = [built(p, Type(type.shape, "i1"), 0), drawn(p, type)]
        types.append(operands[0].type)
    head = listed([drawn(p, type), place] if name == "store" else [place, *operands])
    text = f"vector.{name} {head} : {listed([*types, type])}"
    if name in ("load", "maskedload", "expandload", "gather"):
        observe(p, p.op(text if name == "load" else f"{text} into {type}", str(type)), type)
    else:
        p.line(text)
    observe_buffer(p, base)


def memref_transfers(p: Program) -> None:
    """Only the dimensions that the vector runs along may leave the bounds."""
    base, type = buffer(p, [3, 4]), Type(p.pick([(2,), (4,), (2, 2)]))
    view = relaxed(p, base, layout=False) if p.chance(0.4) else base
    place = f"{view.value}[{p.index(p.between(0, 2))}, {p.index(p.between(0, 3))}]"
    flags = f", {built(p, Type(type.shape, 'i1'), 0)}" if p.chance(0.5) else ""
    if p.chance(0.5):
        text = f"vector.transfer_read {place}, {p.draw('i32')}{flags} : {view.type}, {type}"
        observe(p, p.op(text, str(type)), type)
    else:
        p.line(f"vector.transfer_write {drawn(p, type)}, {place}{flags} : {type}, {view.type}")
        observe_buffer(p, base)


def tensor_transfers(p: Program) -> None:
    tensor, type = "tensor<4xi32>", Type((p.pick([2, 4]),))
    zero, padding = p.constant(0), p.draw("i32")
    places = [zero, zero, zero, p.constant(2), p.index(1)]
    tensors = [p.constant(f"dense<{[p.between(0, 99) for _ in range(4)]}>", tensor, False) for _ in range(2)]
    flags = built(p, Type(type.shape, "i1"), 0)

    def transfer(head: str, tail: str, result: str) -> Value:
        kind = p.between(0, 7)
        if kind == 0 and result != tensor:
            return masked(p, flags, f"{head} : {tail}", result)
        return p.op(f"{head}{f', {flags}' * (kind == 1)} : {tail}", result, result != tensor)

    def read(source: Value) -> Value:
        return transfer(f"vector.transfer_read {source}[{p.pick(places)}], {padding}", f"{tensor}, {type}", str(type))

    for _ in range(p.between(1, 2)):
        value = read(p.pick(tensors)) if p.chance(0.4) else drawn(p, type)
        head = f"vector.transfer_write {value}, {tensors[-1]}[{p.pick(places)}]"
        tensors.append(transfer(head, f"{type}, {tensor}", tensor))
    if p.chance(0.7):
        return observe(p, read(tensors[-1]), type)
    type = Type((2, *type.shape))
    layout = "{permutation_map = affine_map<(i) -> (0, i)>, in_bounds = [true, false]}"
    observe(
        p, p.op(f"vector.transfer_read {tensors[-1]}[{zero}], {padding} {layout} : {tensor}, {type}", str(type)), type
    )


GENERATORS: dict[Generator, int] = {accesses: 25, memref_transfers: 8, tensor_transfers: 10}
