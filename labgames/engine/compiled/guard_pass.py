"""A Numba compiler pass that puts each guard beside its step, to raise with the designer's line."""

import math
import operator
from contextlib import suppress
from functools import partial
from typing import Any

from llvmlite.ir import FunctionType  # type: ignore[import-untyped]
from numba.core import analysis, compiler, compiler_machinery, ir, types, untyped_passes
from numba.extending import intrinsic, overload

from labgames.contract.errors import InputError
from labgames.engine.compiled.entry_points import OPTIONS, nb
from labgames.engine.compiled.guards import (
    ON_ONE_OPERAND,
    ON_TWO_OPERANDS,
    Check,
    GuardError,
    answering,
    is_whole,
    looping,
    reading,
    storing,
)
from labgames.own_code.source_code import quoted

# Each check in compiled code names its entry here by index.
_sites: list[tuple[Check, str, str, int]] = []


@intrinsic(prefer_literal=True)
def _guard(typing: Any, site: Any, operands: Any) -> Any:
    """Compiles to the tests that these types of operand call for, which are often none."""
    if not isinstance(site, types.IntegerLiteral):
        return None
    check, name, file, line = _sites[site.literal_value]
    kinds = [types.unliteral(getattr(one, "type", one)) for one in operands]  # past any Optional
    try:
        tests = check(*kinds)
    except GuardError as error:
        raise InputError(f"{name} cannot be compiled, at {quoted(file, line)}\n{error}") from None

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        for fails, words in tests:
            count = fails.__code__.co_argcount
            wanted = [types.int64 if is_whole(one) else one for one in kinds[:count]]
            given = [
                context.cast(builder, builder.extract_value(values[1], index), operands[index], to)
                for index, to in enumerate(wanted)
            ]
            failed = context.compile_internal(builder, fails, types.boolean(*wanted), given)
            with builder.if_then(failed, likely=False):
                context.call_conv.return_user_exc(builder, GuardError, (name, file, line, words))
        return context.get_dummy_value()

    return types.void(site, operands), emit


@intrinsic
def _one_more(typing: Any, turns: Any) -> Any:
    """`turns + 1`, behind empty assembly, so that the optimiser cannot make a formula of a loop.

    Such a formula may divide 128-bit numbers, for which Numba links no code: the process dies.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        whole = values[0].type
        same = builder.asm(FunctionType(whole, [whole]), "", "=r,0", values, side_effect=True)
        return builder.add(same, whole(1))

    return types.int64(types.int64), emit


def _is(a: Any, b: Any) -> bool:
    return a is b


def _is_compiled(a: Any, b: Any) -> Any:
    """A compiled record holds an enum as its number, which `is` would tell from every member."""
    kinds = {type(types.unliteral(getattr(one, "type", one))) for one in (a, b)}
    if kinds <= {types.Integer, types.IntEnumMember}:
        return lambda a, b: (a is None and b is None) if a is None or b is None else a + 0 == b + 0
    return lambda a, b: a is b


def _exponent(base: Any, exponent: Any) -> Any:
    return exponent


def _exponent_compiled(base: Any, exponent: Any) -> Any:
    """Numba multiplies out a float's whole power, whose last digit then differs from Python's."""
    if isinstance(base, types.Float) and is_whole(exponent):
        return lambda base, exponent: float(exponent + 0)
    return lambda base, exponent: exponent


overload(_is)(lambda a, b: _is_compiled(a, b))
overload(_exponent)(lambda base, exponent: _exponent_compiled(base, exponent))


def _read_by(statement: Any) -> set[str]:
    source = statement.value if isinstance(statement, ir.Assign) else statement
    if isinstance(source, ir.Inst):
        return {variable.name for variable in source.list_vars()}
    return {source.name} if isinstance(source, ir.Var) else set()


def _perhaps_unset(blocks: Any, graph: Any) -> list[str]:
    """The variables that some path reads before it sets them. Compiled, they would read as 0."""
    reads, sets = analysis.compute_use_defs(blocks)
    needed, waiting = {label: set(reads[label]) for label in blocks}, list(blocks)
    while waiting:
        label = waiting.pop()
        for earlier, _ in graph.predecessors(label):
            if more := needed[label] - sets[earlier] - needed[earlier]:
                needed[earlier] |= more
                waiting.append(earlier)
    return sorted(name for name in needed[min(blocks)] if not name.startswith("$"))


class _Rewriter:
    """Gives one function's statements again, with their checks."""

    def __init__(self, function: Any) -> None:
        self._function = function
        self._body: list[Any] = []

    def rewrite(self) -> None:
        blocks = self._function.blocks
        graph, self._scope = analysis.compute_cfg_from_blocks(blocks), blocks[min(blocks)].scope
        fresh = partial(self._scope.redefine, "$guard", self._function.loc)
        loops, turns = graph.loops(), fresh()
        is_set = {name: fresh() for name in _perhaps_unset(blocks, graph)}
        for label, block in blocks.items():
            self._loc, self._body = block.terminator.loc, []
            if label == min(blocks):
                for counter in turns, *is_set.values():
                    self._assign(ir.Const(0, self._loc), counter)
            if label in loops:
                self._assign(self._call(_one_more, turns), turns)
                self._check(looping, turns)
            for statement in block.body:
                self._loc = statement.loc
                for name in sorted(_read_by(statement) & is_set.keys()):
                    self._check(reading, is_set[name])
                self._add(statement)
                if isinstance(statement, ir.Assign) and statement.target.name in is_set:
                    self._assign(ir.Const(1, self._loc), is_set[statement.target.name])
            block.body = self._body

    def _add(self, statement: Any) -> None:
        if isinstance(statement, ir.SetAttr):
            self._check(storing(statement.attr), statement.value, statement.target)
        elif isinstance(statement, ir.SetItem | ir.StaticSetItem):
            field = statement.index if isinstance(statement.index, str) else None
            self._check(storing(field), statement.value, statement.target)
        elif isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Expr):
            statement.value = self._checked(statement.value)
        self._body.append(statement)

    def _checked(self, step: Any) -> Any:
        if step.op in {"binop", "inplace_binop"}:
            action = step.fn if step.op == "binop" else step.immutable_fn
            operands = [step.lhs, step.rhs]
        elif step.op == "call" and not step.kws and not step.vararg:
            action, operands = self._called(step.func), step.args
            method = self._definition(step.func)
            if not operands and getattr(method, "op", "") == "getattr":  # such as `cells.sum()`
                action, operands = method.attr, [method.value]
        else:
            return step
        if check := {1: ON_ONE_OPERAND, 2: ON_TWO_OPERANDS}.get(len(operands), {}).get(action):
            self._check(check, *operands)
        if action in {operator.is_, operator.is_not} and not any(map(self._is_none, operands)):
            same = self._call(_is, *operands)
            if action is operator.is_:
                return same
            return ir.Expr.unary(operator.not_, self._assign(same), self._loc)
        is_power = action in {operator.pow, pow} and len(operands) == 2
        if is_power:
            base, exponent = operands[0], self._assign(self._call(_exponent, *operands))
            if step.op == "inplace_binop":
                step = ir.Expr.inplace_binop(step.fn, operator.pow, base, exponent, self._loc)
            else:
                step = ir.Expr.binop(operator.pow, base, exponent, self._loc)
        if is_power or (getattr(action, "__module__", "") == "math" and operands):
            answer = self._assign(step)
            self._check(answering, answer, *operands)
            return answer
        return step

    def _definition(self, variable: Any) -> Any:
        """None for a variable that is set in several places."""
        with suppress(KeyError):
            return self._function.get_definition(variable)
        return None

    def _called(self, variable: Any) -> Any:
        """The function or module that a variable holds, if that is plain to see."""
        found = self._definition(variable)
        if isinstance(found, ir.Expr) and found.op == "getattr":
            return getattr(self._called(found.value), found.attr, None)
        value = found.value if isinstance(found, ir.Global | ir.FreeVar) else None
        return value if callable(value) or isinstance(value, type(math)) else None

    def _is_none(self, variable: Any) -> bool:
        found = self._definition(variable)
        return isinstance(found, ir.Const) and found.value is None

    def _check(self, check: Check, *operands: Any) -> None:
        _sites.append((check, self._function.func_id.func_name, self._loc.filename, self._loc.line))
        site = self._assign(ir.Const(len(_sites) - 1, self._loc))
        together = self._assign(ir.Expr.build_tuple(list(operands), self._loc))
        self._assign(self._call(_guard, site, together))

    def _call(self, function: Any, *operands: Any) -> Any:
        called = self._assign(ir.Global(function.__name__, function, self._loc))
        return ir.Expr.call(called, list(operands), (), self._loc)

    def _assign(self, value: Any, target: Any = None) -> Any:
        target = target or self._scope.redefine("$guard", self._loc)
        self._body.append(ir.Assign(value, target, self._loc))
        return target


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _AddGuards(compiler_machinery.FunctionPass):
    def __init__(self) -> None:
        compiler_machinery.FunctionPass.__init__(self)

    @classmethod
    def name(cls) -> str:
        return "labgames_guards"

    def run_pass(self, state: Any) -> bool:
        _Rewriter(state.func_ir).rewrite()
        return True


class _Compiler(compiler.CompilerBase):
    """Numba's usual passes, and ours once inner functions have been inlined."""

    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_AddGuards, untyped_passes.LiteralUnroll)
        passes.finalize()
        return [passes]


def guarded_rule(function: Any) -> Any:
    return nb.njit(no_cfunc_wrapper=True, pipeline_class=_Compiler, **OPTIONS)(function)
