"""Prints gemm.mlir. MLIR has no macros, so the parts that repeat for each register are written out here."""

CHUNKS = 4  # Of 8 halves, that one thread copies of each operand's tile at most.
FRAGMENTS = 4  # Of 16 rows or columns, that one wave holds at most.
INDEX_PARAMETERS = ["BM", "BN", "BK", "STAGES", "WAVES_M", "WAVES_N", "PAD", "GROUP_M"]
FLAGS = ["SWIZZLE", "EVEN", "SCHEDULE", "BIAS", "RELU"]
PARAMETERS = {**dict.fromkeys(INDEX_PARAMETERS, "index"), **dict.fromkeys(FLAGS, "i1"), "ALPHA": "f32"}
LDS = "memref<?x?x?xf16, #gpu.address_space<workgroup>>"
SUM = "vector<4xf32>"
SIDES = {"a": "M", "b": "N"}
PAIRS = [(i, j) for i in range(FRAGMENTS) for j in range(FRAGMENTS)]
SUM_TYPES = ", ".join([SUM] * len(PAIRS))

HEAD = """\
// C = relu(ALPHA * A * transpose(B) + bias) for gfx942, with f16 operands and 16x16x16 matrix instructions.
// K must be a multiple of BK, and N of 4. Launch ceil(M / BM) * ceil(N / BN) workgroups of
// 64 * WAVES_M * WAVES_N threads. gemm-source.py writes this file.
//
//   BM, BN, BK        The tile of a workgroup.
//   STAGES            The tiles of each operand that LDS holds at once.
//   WAVES_M, WAVES_N  How the waves divide the tile.
//   PAD               Halves between the rows in LDS, unless SWIZZLE permutes their chunks.
//   GROUP_M           Rows of tiles that consecutive workgroups go down, to share B in the L2 cache.
//   EVEN              M and N are multiples of the tile, so nothing is clamped or masked.
//   SCHEDULE          With several stages, keeps the compiler from mixing the copies and the products.
//   BIAS, RELU, ALPHA The epilogue.
"""


def check(name: str, predicate: str, left: str, right: str, message: str) -> str:
    return f"""
        %{name} = arith.cmpi {predicate}, %{left}, %{right} : index
        cf.assert %{name}, "{message}"
    """


def shapes() -> str:
    numbers = "\n".join(f"%c{number} = arith.constant {number} : index" for number in [0, 1, 2, 3, 4, 8, 16, 64])
    text = f"""
        {numbers}
        %zeros = arith.constant dense<0.0> : {SUM}
        %M = memref.dim %a, %c0 : memref<?x?xf16>
        %N = memref.dim %b, %c0 : memref<?x?xf16>
        %K = memref.dim %a, %c1 : memref<?x?xf16>
        // What the parameters imply.
        %waves = arith.muli %WAVES_M, %WAVES_N : index
        {check("waves_fit", "ule", "waves", "c16", "a workgroup has at most 16 waves")}
        {check("has_stage", "uge", "STAGES", "c1", "STAGES must be at least 1")}
        %threads = arith.muli %waves, %c64 : index
        %steps = arith.divui %BK, %c16 : index
        %whole_steps = arith.muli %steps, %c16 : index
        {check("has_whole_steps", "eq", "whole_steps", "BK", "BK must be a multiple of 16")}
        %row_chunks = arith.divui %BK, %c8 : index
        %last_chunk = arith.subi %row_chunks, %c1 : index
        scf.if %SWIZZLE {{
        %shared_bits = arith.andi %row_chunks, %last_chunk : index
        {check("is_power", "eq", "shared_bits", "c0", "SWIZZLE needs BK to be a power of two")}
        }}
        %padding = arith.select %SWIZZLE, %c0, %PAD : index
        %pitch = arith.addi %BK, %padding : index
        %lead = arith.subi %STAGES, %c1 : index
        %is_pipelined = arith.cmpi ugt, %STAGES, %c1 : index
        %is_serial = arith.cmpi eq, %STAGES, %c1 : index
        %is_scheduled = arith.andi %SCHEDULE, %is_pipelined : i1
    """
    for x, d in SIDES.items():
        text += f"""
            %{x}_span = arith.muli %WAVES_{d}, %c16 : index
            %{x}_fragments = arith.divui %B{d}, %{x}_span : index
            %{x}_covered = arith.muli %{x}_fragments, %{x}_span : index
            {check(f"{x}_divides", "eq", f"{x}_covered", f"B{d}", f"B{d} must be a multiple of 16 * WAVES_{d}")}
            {check(f"{x}_fits", "ule", f"{x}_fragments", "c4", f"B{d} must be at most 64 * WAVES_{d}")}
            %{x}_chunks = arith.muli %B{d}, %row_chunks : index
            %{x}_copies = arith.divui %{x}_chunks, %threads : index
            %{x}_copied = arith.muli %{x}_copies, %threads : index
            {check(f"{x}_shared", "eq", f"{x}_copied", f"{x}_chunks", f"the threads cannot share {x.upper()} evenly")}
            {check(f"{x}_few", "ule", f"{x}_copies", "c4", f"a thread would copy too much of {x.upper()}")}
            %{x}_lds = memref.alloca(%STAGES, %B{d}, %pitch) {{alignment = 16 : i64}} : {LDS}
        """
    return text


def coordinates() -> str:
    text = """
        // The tile of this workgroup, and the part of this wave and lane.
        %thread = gpu.thread_id x
        %group = gpu.block_id x
        %tiles_m = arith.ceildivui %M, %BM : index
        %tiles_n = arith.ceildivui %N, %BN : index
        %band_size = arith.muli %tiles_n, %GROUP_M : index
        %band = arith.divui %group, %band_size : index
        %in_band = arith.remui %group, %band_size : index
        %band_start = arith.muli %band, %GROUP_M : index
        %rows_left = arith.subi %tiles_m, %band_start : index
        %is_grouped = arith.cmpi ugt, %GROUP_M, %c1 : index
        %short_band = arith.minui %rows_left, %GROUP_M : index
        %band_rows = arith.select %is_grouped, %short_band, %c1 : index
        %down = arith.remui %in_band, %band_rows : index
        %a_tile = arith.addi %band_start, %down : index
        %b_tile = arith.divui %in_band, %band_rows : index
        %wave = arith.divui %thread, %c64 : index
        %a_wave = arith.divui %wave, %WAVES_N : index
        %b_wave = arith.remui %wave, %WAVES_N : index
        %lane = arith.remui %thread, %c64 : index
        %lane_row = arith.remui %lane, %c16 : index
        %lane_group = arith.divui %lane, %c16 : index
        %lane_column = arith.muli %lane_group, %c4 : index
        %k_tiles = arith.divui %K, %BK : index
    """
    for x, d in SIDES.items():
        text += f"""
            %{x}_origin = arith.muli %{x}_tile, %B{d} : index
            %{x}_last = arith.subi %{d}, %c1 : index
            %{x}_wave_rows = arith.divui %B{d}, %WAVES_{d} : index
            %{x}_wave_start = arith.muli %{x}_wave, %{x}_wave_rows : index
        """
        text += "".join(f"%{x}_has_{i} = arith.cmpi ult, %c{i}, %{x}_fragments : index\n" for i in range(FRAGMENTS))
    return text


def swizzled_chunk() -> str:
    return """
        %phase = arith.andi %row, %last_chunk : index
        %permuted = arith.xori %chunk, %phase : index
        %lds_chunk = arith.select %SWIZZLE, %permuted, %chunk : index
        %lds_start = arith.muli %lds_chunk, %c8 : index
    """


def copy_tiles(tile: str) -> str:
    text = f"""
        %exists = arith.cmpi ult, %{tile}, %k_tiles : index
        scf.if %exists {{
        %target = arith.remui %{tile}, %STAGES : index
        %k_start = arith.muli %{tile}, %BK : index
    """
    for x in SIDES:
        for i in range(CHUNKS):
            text += f"""
                %{x}_copies_{i} = arith.cmpi ult, %c{i}, %{x}_copies : index
                scf.if %{x}_copies_{i} {{
                %before = arith.muli %threads, %c{i} : index
                %number = arith.addi %thread, %before : index
                %row = arith.divui %number, %row_chunks : index
                %chunk = arith.remui %number, %row_chunks : index
                %wanted_row = arith.addi %{x}_origin, %row : index
                %clamped_row = arith.minui %wanted_row, %{x}_last : index
                %source_row = arith.select %EVEN, %wanted_row, %clamped_row : index
                %column = arith.muli %chunk, %c8 : index
                %source_column = arith.addi %k_start, %column : index
                %halves = vector.load %{x}[%source_row, %source_column] : memref<?x?xf16>, vector<8xf16>
                {swizzled_chunk()}
                vector.store %halves, %{x}_lds[%target, %row, %lds_start] : {LDS}, vector<8xf16>
                }}
            """
    return text + "}\n"


def multiply() -> str:
    text = f"""
        %next:{len(PAIRS)} = scf.for %step = %c0 to %steps step %c1
        iter_args({", ".join(f"%s{i}{j} = %t{i}{j}" for i, j in PAIRS)}) -> ({SUM_TYPES}) {{
        %step_start = arith.muli %step, %c16 : index
        %k = arith.addi %step_start, %lane_column : index
        %chunk = arith.divui %k, %c8 : index
        %in_chunk = arith.remui %k, %c8 : index
    """
    for x in SIDES:
        for i in range(FRAGMENTS):
            text += f"""
                %{x}{i} = scf.if %{x}_has_{i} -> vector<4xf16> {{
                %before = arith.muli %c{i}, %c16 : index
                %first_row = arith.addi %{x}_wave_start, %before : index
                %row = arith.addi %first_row, %lane_row : index
                {swizzled_chunk()}
                %column = arith.addi %lds_start, %in_chunk : index
                %halves = vector.load %{x}_lds[%stage, %row, %column] : {LDS}, vector<4xf16>
                scf.yield %halves : vector<4xf16>
                }} else {{
                %unused = ub.poison : vector<4xf16>
                scf.yield %unused : vector<4xf16>
                }}
            """
    text += "// With B first, a lane gets four neighbours in a row of C.\n"
    for i, j in PAIRS:
        text += f"""
            %n{i}{j} = scf.if %has_{i}{j} -> {SUM} {{
            %sum = amdgpu.mfma 16x16x16 %b{j} * %a{i} + %s{i}{j} blgp = none : vector<4xf16>, vector<4xf16>, {SUM}
            scf.yield %sum : {SUM}
            }} else {{
            scf.yield %s{i}{j} : {SUM}
            }}
        """
    return text + f"scf.yield {', '.join(f'%n{i}{j}' for i, j in PAIRS)} : {SUM_TYPES}\n}}\n"


def main_loop() -> str:
    return f"""
        {"".join(f"%has_{i}{j} = arith.andi %a_has_{i}, %b_has_{j} : i1{chr(10)}" for i, j in PAIRS)}
        // Fill all stages but one.
        scf.for %early = %c0 to %lead step %c1 {{
        {copy_tiles("early")}
        }}
        // Copy one tile while multiplying an earlier one.
        %sums:{len(PAIRS)} = scf.for %tile = %c0 to %k_tiles step %c1
        iter_args({", ".join(f"%t{i}{j} = %zeros" for i, j in PAIRS)}) -> ({SUM_TYPES}) {{
        amdgpu.lds_barrier
        %ahead = arith.addi %tile, %lead : index
        {copy_tiles("ahead")}
        scf.if %is_serial {{
        amdgpu.memory_counter_wait load(0) ds(0)
        amdgpu.lds_barrier
        }}
        scf.if %is_scheduled {{
        amdgpu.sched_barrier allow = <none>
        }}
        %stage = arith.remui %tile, %STAGES : index
        {multiply()}
        scf.yield {", ".join(f"%next#{n}" for n in range(len(PAIRS)))} : {SUM_TYPES}
        }}
    """


def epilogue() -> str:
    text = f"""
        // Scale, add the bias, rectify and store.
        %alphas = vector.broadcast %ALPHA : f32 to {SUM}
        %wave_row = arith.addi %a_origin, %a_wave_start : index
        %wave_column = arith.addi %b_origin, %b_wave_start : index
        %first_c_row = arith.addi %wave_row, %lane_row : index
        %first_c_column = arith.addi %wave_column, %lane_column : index
    """
    for n, (i, j) in enumerate(PAIRS):
        text += f"""
            scf.if %has_{i}{j} {{
            %rows = arith.muli %c{i}, %c16 : index
            %columns = arith.muli %c{j}, %c16 : index
            %row = arith.addi %first_c_row, %rows : index
            %column = arith.addi %first_c_column, %columns : index
            %has_row = arith.cmpi ult, %row, %M : index
            %has_column = arith.cmpi ult, %column, %N : index
            %is_inside = arith.andi %has_row, %has_column : i1
            %is_stored = arith.ori %is_inside, %EVEN : i1
            scf.if %is_stored {{
            %scaled = arith.mulf %sums#{n}, %alphas : {SUM}
            %biased = scf.if %BIAS -> {SUM} {{
            %terms = vector.load %bias[%column] : memref<?xf32>, {SUM}
            %sum = arith.addf %scaled, %terms : {SUM}
            scf.yield %sum : {SUM}
            }} else {{
            scf.yield %scaled : {SUM}
            }}
            %rectified = arith.maximumf %biased, %zeros : {SUM}
            %result = arith.select %RELU, %rectified, %biased : {SUM}
            vector.store %result, %c[%row, %column] : memref<?x?xf32>, {SUM}
            }}
            }}
        """
    return text


def indent(text: str) -> str:
    lines, depth = [], 0
    for line in filter(None, map(str.strip, text.splitlines())):
        depth -= line.startswith("}")
        continues = "wavefold.param" in line or line.startswith("iter_args")
        lines.append("\n" * line.startswith("//") + "  " * (depth + 2 * continues) + line)
        depth += line.endswith("{")
    return "\n".join(lines)


def kernel() -> str:
    marked = ",\n".join(f'%{name}: {kind} {{wavefold.param = "{name}"}}' for name, kind in PARAMETERS.items())
    return f"""
        gpu.module @kernels {{
        gpu.func @gemm(%a: memref<?x?xf16>, %b: memref<?x?xf16>, %bias: memref<?xf32>, %c: memref<?x?xf32>,
        {marked}) kernel {{
        {shapes()}{coordinates()}{main_loop()}{epilogue()}
        gpu.return
        }}
        }}
    """


print(HEAD + indent(kernel()))
