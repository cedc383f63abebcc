"""Visits statements, following the language's rules for reachability and definite assignment.

Where those rules depend on a constant, the walk assumes every path possible, save out of `while (true)`.
"""

from tree_sitter import Node

from emr_lint.java.declarations import TYPE_KINDS
from emr_lint.java.syntax import (
    child_of_kind,
    code_in,
    dimensions_of,
    part,
    spelling,
    without_parentheses,
)
from emr_lint.semantics.bindings import MAYBE_UNREACHABLE
from emr_lint.semantics.flow.expressions import Branching, ExpressionWalk
from emr_lint.semantics.flow.graph import NEVER_FINISHES
from emr_lint.semantics.flow.model import RETURN, Handler, Jump
from emr_lint.semantics.flow.walk import Visit


class StatementWalk(ExpressionWalk):
    def statement(self, node: Node, leads_to: int) -> Visit | None:
        match kind := node.type:
            case "expression_statement":
                return self._expression_statement(node, leads_to)
            case "local_variable_declaration":
                return self.local_variables(node)
            case "if_statement":
                return self._if(node, leads_to)
            case "return_statement" | "throw_statement" | "yield_statement":
                return self._exit(node)
            case "break_statement" | "continue_statement":
                self._jump(node)
                return None
            case "for_statement" | "while_statement":
                return self._loop(node, leads_to)
            case "enhanced_for_statement":
                return self._for_each(node, leads_to)
            case "try_statement" | "try_with_resources_statement":
                return self._try(node, leads_to)
            case "switch_expression":
                return self.switch(node, leads_to)
            case "do_statement":
                return self._do(node, leads_to)
            case "block":
                return self.body(node, "block", leads_to)
            case "synchronized_statement":
                return self._synchronized(node, leads_to)
            case "labeled_statement":
                return self._labelled(node, leads_to)
            case "assert_statement":
                return self._assert(node)
            case "explicit_constructor_invocation" | ";":
                return self.expression(node)
        if kind in TYPE_KINDS:
            self.declare(self.variable("type", node, part(node, "name")))
            return self.inner_type(node)
        self.misread = True
        return None

    def _expression_statement(self, node: Node, leads_to: int) -> Visit | None:
        expression = node.named_children[0]
        # A switch statement parses as an expression when a stray `;` follows it.
        is_switch = expression.type == "switch_expression"
        return self.switch(expression, leads_to) if is_switch else self.expression(expression)

    def _exit(self, node: Node) -> Visit:
        for value in code_in(node):
            yield self.expression(value)
        if node.type == "yield_statement":
            self._jump(node)
        elif node.type == "return_statement":
            self.current.jumps |= RETURN
            self.jumps.append(Jump(node, RETURN, self.graph.step(), self.function))
        self.graph.open = []

    def _jump(self, node: Node) -> None:
        destination = self.destination(node)
        self.misread |= not destination
        self.jumps.append(Jump(node, destination, self.graph.step(), self.function))
        self.current.jumps |= destination
        self.leave_for(destination)

    def _if(self, node: Node, leads_to: int) -> Visit:
        self.current.branches += 1
        when_true, when_false = yield self.condition(part(node, "condition"))
        first_step = len(self.graph.writes)
        entered = self.follow(when_true)
        yield self.body(part(node, "consequence"), "if", leads_to)
        self.scope.leave(entered)
        after_then = self.graph.open
        self.follow(when_false)
        if alternative := node.child_by_field_name("alternative"):
            is_chain = alternative.type == "if_statement"
            yield self.rung(alternative, leads_to) if is_chain else self.body(alternative, "else", leads_to)
        self.scope.leave(entered)
        after_else = self.graph.open
        if (when_true.bindings or when_false.bindings) and after_then and after_else:
            # A loop on a constant may keep a branch from finishing, and so leave the variables in scope.
            self.misread |= MAYBE_UNREACHABLE in self.graph.writes[first_step:]
        # When only one branch finishes, its pattern variables stay in scope.
        bindings = () if after_then and after_else else (when_true if after_then else when_false).bindings
        self.follow(Branching(after_then + after_else, bindings))

    def _loop(self, node: Node, leads_to: int) -> Visit:
        entered = self.scope.enter()
        for start in node.children_by_field_name("init"):
            is_declaration = start.type == "local_variable_declaration"
            yield self.local_variables(start) if is_declaration else self.expression(start)
        head = self.graph.step()
        when_true, when_false = yield self._loop_condition(node.child_by_field_name("condition"))
        self.follow(when_true)
        yield self._loop_body(node, leads_to)
        for update in node.children_by_field_name("update"):
            yield self.expression(update)
        self.graph.loop_back(head)
        self.scope.leave(entered)
        self._after_loop(when_false)

    def _do(self, node: Node, leads_to: int) -> Visit:
        head = self.graph.step()
        yield self._loop_body(node, leads_to)
        when_true, when_false = yield self._loop_condition(part(node, "condition"))
        self.graph.open = when_true.steps
        self.graph.loop_back(head)
        self._after_loop(when_false)

    def _for_each(self, node: Node, leads_to: int) -> Visit:
        written, value = part(node, "type"), part(node, "value")
        self.read_node(written)
        yield self.expression(value)
        head = self.graph.step()
        exhausted = Branching(self.graph.open)
        entered = self.scope.enter()
        self.declare(self.variable("local", node, part(node, "name"), written, dimensions_of(node)))
        yield self._loop_body(node, leads_to)
        self.graph.loop_back(head)
        self.scope.leave(entered)
        self._after_loop(exhausted)

    def _loop_condition(self, condition: Node | None) -> Visit:
        if condition is None or without_parentheses(condition).type == "true":
            return Branching(self.graph.open), Branching([])
        when_true, when_false = yield self.condition(condition)
        if without_parentheses(condition).type != "false" and self.is_constant(condition) is not False:
            when_false = Branching(self._maybe_unreachable(when_false.steps))
        return when_true, when_false

    def _maybe_unreachable(self, steps: list[int]) -> list[int]:
        self.graph.open = steps
        self.graph.step(writes=MAYBE_UNREACHABLE)
        return self.graph.open

    def _loop_body(self, loop: Node, leads_to: int) -> Visit:
        self.current.branches += 1
        self.current.loops += 1
        again = self.open_target("loop", leads_to).next_round
        yield self.body(part(loop, "body"), "loop", again)
        self.arrive(again)

    def _after_loop(self, when_false: Branching) -> None:
        self.graph.open = when_false.steps
        if not self.close_target():
            self.follow(when_false)

    def _labelled(self, node: Node, leads_to: int) -> Visit:
        self.open_target("label", leads_to, spelling(self.data, node.children[0]))
        yield self.statement(node.children[-1], self.targets[-1].leads_to)
        self.close_target()

    def _synchronized(self, node: Node, leads_to: int) -> Visit:
        yield self.expression(code_in(node)[0])
        yield self.body(part(node, "body"), "synchronized", leads_to)

    def _assert(self, node: Node) -> Visit:
        disabled = self.graph.open
        condition, *detail = code_in(node)
        when_true, when_false = yield self.condition(condition)
        self.graph.open = when_false.steps
        for message in detail:
            yield self.expression(message)
        self.graph.open = disabled + when_true.steps

    def switch(self, node: Node, leads_to: int, *, is_value: bool = False) -> Visit:
        yield self.expression(part(node, "condition"))
        selected, self.graph.open = self.graph.open, []
        target = self.open_target("value" if is_value else "switch", leads_to)
        at_end = 0 if is_value else target.leads_to
        entered = self.scope.enter()
        arms = code_in(part(node, "body"))
        labels = []
        for arm in arms:
            in_arm = self.scope.enter()
            children = arm.named_children
            body = [child for child in children if child.type != "switch_label"]
            self.graph.open = self.graph.open + selected
            for label in children:
                if label.type == "switch_label":
                    labels.append(label)
                    yield self._label(label)
            if arm.type == "switch_rule":
                yield self._rule(code_in(arm)[-1], at_end)
                self.leave_for(target.exit)
            else:
                yield self.statements(body, "case", at_end if arm is arms[-1] else 0, braced=True)
            # Of all that a group declares, only its variables stay in scope for the next.
            for bit in self.scope.leave(in_arm):
                if self.scope.variable(bit).kind == "local":
                    self.scope.reveal(bit)
        self.scope.leave(entered)
        self.close_target()
        if not is_value:
            self._without_match(labels, selected)

    def _label(self, label: Node) -> Visit:
        self.current.branches += 1
        for child in code_in(label):
            if child.type == "pattern":
                for binding in self.pattern(child):
                    self.scope.reveal(binding)
            elif child.type == "guard":
                when_true, _ = yield self.condition(code_in(child)[0])
                self.follow(when_true)
            # A bare name is an enum constant, even if a variable has it too, unless that one is a constant.
            elif child.type != "identifier" or not self.scope.find(child) & ~self.constants:
                self.read_node(child)

    def _rule(self, body: Node, leads_to: int) -> Visit | None:
        if body.type == "block":
            return self.body(body, "case", leads_to)
        return self._exit(body) if body.type == "throw_statement" else self.expression(code_in(body)[0])

    def _without_match(self, labels: list[Node], selected: list[int]) -> None:
        """Adds the path past a switch statement that need not cover every value."""
        kinds = {child.type for label in labels for child in code_in(label) or label.children}
        if kinds & {"default", "pattern", "null_literal"}:
            return
        matched = self.graph.open
        # Qualified enum constants can exhaust a sealed type.
        self.graph.open = matched + (
            self._maybe_unreachable(selected) if kinds == {"field_access"} else selected
        )

    def _try(self, node: Node, leads_to: int) -> Visit:
        graph, outer = self.graph, self.handlers
        clauses = code_in(node)
        catches = tuple(Handler(child, node.start_byte) for child in clauses if child.type == "catch_clause")
        cleanup = (Handler(clauses[-1], node.start_byte),) if clauses[-1].type == "finally_clause" else ()
        before = graph.open
        first_pending = len(self.pending)
        self.handlers = catches + cleanup + outer
        entered = self.scope.enter()
        if resources := node.child_by_field_name("resources"):
            for resource in code_in(resources):
                declares = resource.child_by_field_name("type") is not None
                yield self.local_variables(resource) if declares else self.expression(resource)
        yield self.body(part(node, "body"), "try", leads_to)
        self.scope.leave(entered)
        ends = graph.open
        self.handlers = cleanup + outer
        for catch in catches:
            # A handler can count on nothing that the body did, so the path to it starts before the body.
            graph.open = before
            yield self._catch(catch, leads_to)
            ends = ends + graph.open
        graph.open = ends
        self.handlers = outer
        if cleanup:
            yield self._finally(cleanup[0], before, first_pending)

    def _catch(self, catch: Handler, leads_to: int) -> Visit:
        self.current.branches += 1
        catch.entry = self.graph.step()
        declaration = code_in(catch.node)[0]
        written = child_of_kind(declaration, "catch_type")
        assert written is not None
        self.read_node(written)
        entered = self.scope.enter()
        only = written if len(code_in(written)) == 1 else None
        self.declare(self.variable("caught", declaration, part(declaration, "name"), only))
        yield self.body(part(catch.node, "body"), "catch", leads_to)
        self.scope.leave(entered)

    def _finally(self, cleanup: Handler, before: list[int], first_pending: int) -> Visit:
        """The clause is visited once, as after an exception. On each other way out, one step sums it up."""
        graph, outer = self.graph, self.resumes
        ways_out = [sources for _, sources in self.pending[first_pending:]] + [graph.open]
        summaries = []
        for sources in ways_out:
            graph.open = sources
            summaries.append(graph.step())
        self.resumes = (*outer, *summaries)
        graph.open = before
        cleanup.entry = graph.step()
        yield self.body(code_in(cleanup.node)[0], "finally", 0)
        self.resumes = outer
        exposed, assigned = graph.effect(cleanup.entry, graph.step())
        finishes = assigned[-1] != NEVER_FINISHES
        self.finally_clauses.append(cleanup.node)
        for index, (summary, sources) in enumerate(zip(summaries, ways_out, strict=True), first_pending):
            graph.reads[summary] = exposed
            graph.writes[summary] = assigned[-1] if finishes else 0
            graph.open = [summary] if sources and finishes else []
            if summary != summaries[-1]:
                self.pending[index] = self.pending[index][0], graph.open
