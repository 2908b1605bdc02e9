"""Mutation testing of the rules: `python -m tests.mutation [GAME...]`.

Each mutant breaks one comparison, constant, sign or condition, or silences one breach, in memory only. It is killed
if a labelled case then fails. A case is replayed once, and only judged again for the mutants on lines that it reaches.
Code that only words a finding is not mutated, since no label describes the wording.
"""

import ast
import random
import sys
from collections import defaultdict
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, replace
from inspect import getsource, unwrap
from unittest.mock import patch

import click

from auditor import pipeline, systems
from auditor.judging.accounts import settle_accounts
from auditor.judging.adjudication import adjudicate
from tests.cases import all_cases

SILENCED = "silenced"
_OPPOSITES = [(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot), (ast.In, ast.NotIn)]
_SWAPS = {one: other for pair in [*_OPPOSITES, (ast.Add, ast.Sub)] for one, other in (pair, pair[::-1])}
_UNLABELLED = {"why", "question", "evidence", "favours", "stated", "stated_working", "right_working"}
"""Parts of a finding that no label describes, so that no case could kill a mutant in them."""


@dataclass
class Mutant:
    module: object
    statement: ast.stmt
    node: ast.AST
    replacement: ast.AST

    @property
    def silences(self):
        return isinstance(self.node, ast.Yield | ast.YieldFrom)

    def __str__(self):
        becomes = SILENCED if self.silences else ast.unparse(self.replacement)[:70]
        place = f"{self.module.__name__}:{self.node.lineno}:{self.node.col_offset + 1}"
        return f"{place}: {ast.unparse(self.node)[:70]}  ->  {becomes}"

    @contextmanager
    def applied(self):
        broken = ast.fix_missing_locations(deepcopy(self.statement, {id(self.node): self.replacement}))
        is_function = isinstance(broken, ast.FunctionDef)
        if is_function:
            broken.decorator_list = []
        names, code = {}, compile(ast.Module([broken], []), "mutant", "exec")
        exec(code, vars(self.module), names)
        if not is_function:
            with patch.dict(vars(self.module), names):
                yield
            return
        # The rulebook holds the function itself, so it is the function's code that is replaced.
        function = unwrap(getattr(self.module, broken.name))
        whole, function.__code__ = function.__code__, names[broken.name].__code__
        try:
            yield
        finally:
            function.__code__ = whole


def mutants_of(module):
    statements = [one for one in ast.parse(getsource(module)).body if isinstance(one, ast.FunctionDef | ast.Assign)]
    for statement, nodes in _labelled_code(statements).items():
        for node in nodes:
            yield from (Mutant(module, statement, node, broken) for broken in _breakages(node))


def _labelled_code(statements):
    """Each statement's nodes that can bear on a label. A private helper that only wording calls has none."""
    code = {statement: _labelled_nodes(statement) for statement in statements}
    read = _names_read(node for nodes in code.values() for node in nodes)
    return {
        statement: nodes
        for statement, nodes in code.items()
        if isinstance(statement, ast.Assign) or not statement.name.startswith("_") or statement.name in read
    }


def _labelled_nodes(statement):
    """Leave out the wording, then the variables that only the wording reads, and so on until none is left."""
    if isinstance(statement, ast.Assign):
        return list(_walk(statement.value, set()))
    wording = set()
    while True:
        nodes = [node for part in statement.body for node in _walk(part, wording)]
        assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        if not (unread := assigned - _names_read(nodes) - wording):
            return nodes
        wording |= unread


def _names_read(nodes):
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}


def _walk(node, wording):
    if not _is_wording(node, wording):
        yield node
        for child in _children(node):
            yield from _walk(child, wording)


def _children(node):
    """Without the unlabelled parts of a finding that are passed by position, or gathered in a dict."""
    match node:
        case ast.Call(function, arguments, keywords):
            return [function, *(one for one in arguments if getattr(one, "id", None) != "why"), *keywords]
        case ast.Dict(keys, values):
            return [
                one for key, one in zip(keys, values, strict=True) if getattr(key, "value", None) not in _UNLABELLED
            ]
    return ast.iter_child_nodes(node)


def _is_wording(node, wording):
    match node:
        case ast.JoinedStr():
            return True
        case ast.keyword(name):
            return name in _UNLABELLED
        case ast.Assign([ast.Name(name)]):
            return name in wording
        case ast.Assign([ast.Tuple(targets)]):
            return all(getattr(target, "id", None) in wording for target in targets)
        case ast.If(test, body, otherwise):
            binds = any(isinstance(one, ast.NamedExpr) for one in ast.walk(test))
            return not binds and all(_is_wording(one, wording) for one in body + otherwise)
    return False


def _breakages(node):
    match node:
        case ast.Compare(left, operators, rights):
            for at, operator in enumerate(operators):
                yield ast.Compare(left, [*operators[:at], _SWAPS[type(operator)](), *operators[at + 1 :]], rights)
        case ast.BoolOp(operator, values):
            for at in range(len(values)):
                rest = values[:at] + values[at + 1 :]
                yield ast.BoolOp(operator, rest) if rest[1:] else rest[0]
        case ast.BinOp(left, ast.Add() | ast.Sub() as operator, right):
            yield ast.BinOp(left, _SWAPS[type(operator)](), right)
        case ast.UnaryOp(ast.Not(), operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield ast.Constant(value + 1)
        case ast.Yield() | ast.YieldFrom():
            yield ast.YieldFrom(ast.Tuple([], ast.Load()))


class Replayed:
    """A case, ready to be judged again."""

    def __init__(self, case):
        with patch.object(pipeline, "adjudicate", wraps=adjudicate) as spy:
            self.case, self.audit = case, case.audit()
        self.arguments = spy.call_args.args if spy.called else None
        # A rule that marks what it has reported says nothing a second time, so its cases are replayed afresh.
        if not self.passes():
            self.arguments = None

    def passes(self):
        try:
            return not self.case.differences(self._judged() if self.arguments else self.case.audit())
        except Exception:
            return False

    def _judged(self):
        findings = adjudicate(*self.arguments)
        accounts = settle_accounts(self.audit.replay.ledger.combatants, findings)
        return replace(self.audit, findings=findings, accounts=accounts)

    def lines_reached(self, files):
        reached = set()

        def trace(frame, _event, _argument):
            if frame.f_code.co_filename not in files:
                return None
            reached.add((frame.f_code.co_filename, frame.f_lineno))
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            self.passes()
        finally:
            sys.settrace(before)
        return reached


def rule_modules(game):
    if game == "common":
        return [sys.modules["auditor.judging.common"]]
    systems.system_named(game)
    return [module for name, module in sorted(sys.modules.items()) if name.startswith(f"auditor.systems.{game}.rules.")]


def survivors(mutants, cases):
    files, reaching = {mutant.module.__file__ for mutant in mutants}, defaultdict(set)
    for number, case in enumerate(cases):
        for place in case.lines_reached(files):
            reaching[place].add(number)
    for mutant in mutants:
        lines = range(mutant.node.lineno - 1, mutant.node.end_lineno + 1)
        numbers = set().union(*(reaching[mutant.module.__file__, line] for line in lines))
        relevant = [cases[number] for number in numbers] if isinstance(mutant.statement, ast.FunctionDef) else cases
        with mutant.applied():
            survived = all(case.passes() for case in relevant)
        if survived:
            yield mutant


@click.command()
@click.argument("games", nargs=-1, type=click.Choice([*systems.NAMES, "common"]))
@click.option("--sample", type=int, help="Try only so many mutants of each game.")
@click.option("--seed", default=0)
@click.option("--silenced", is_flag=True, help="Try only the mutants that silence a breach.")
def main(games, sample, seed, silenced):
    """Print the mutants that no case kills, and each game's score."""
    for game in games or (*systems.NAMES, "common"):
        cases = [Replayed(case) for case in all_cases("*.md" if game == "common" else f"{game}*.md")]
        passing = [case for case in cases if case.passes()]
        mutants = [one for module in rule_modules(game) for one in mutants_of(module) if one.silences or not silenced]
        if sample and sample < len(mutants):
            mutants = random.Random(seed).sample(mutants, sample)
        alive = list(survivors(mutants, passing))
        click.echo("".join(f"{mutant}\n" for mutant in alive), nl=False)
        silent, quiet = (sum(mutant.silences for mutant in group) for group in (mutants, alive))
        click.echo(
            f"{game}: killed {len(mutants) - len(alive)}/{len(mutants)}, and of the {SILENCED} breaches "
            f"{silent - quiet}/{silent}; {len(passing)} cases, {len(cases) - len(passing)} left out as failing"
        )


if __name__ == "__main__":
    main()
