"""A method's control-flow graph, and the questions about variables that it answers."""

NEVER_FINISHES = -1


class Graph:
    """Steps in the order of execution: only a loop's edges point backwards. Each reads, then writes.

    `open` holds the steps that lead to the next one added. It is empty where no path leads.
    """

    def __init__(self) -> None:
        self.reads = [0]
        self.writes = [0]
        self.sources: list[list[int]] = [[]]
        self.open = [0]

    def step(self, reads: int = 0, writes: int = 0) -> int:
        index = len(self.reads)
        self.reads.append(reads)
        self.writes.append(writes)
        self.sources.append(self.open)
        if self.open:
            self.open = [index]
        return index

    def loop_back(self, head: int) -> None:
        self.sources[head] = self.sources[head] + self.open
        self.open = []

    def effect(self, first: int, last: int) -> tuple[int, list[int]]:
        """From just after step `first`: what may be read before it is written, and what each step is sure
        to have written. Going round a loop again changes neither, so one pass is enough."""
        reads, writes, sources = self.reads, self.writes, self.sources
        exposed = 0
        assigned = [0]
        for step in range(first + 1, last + 1):
            before = NEVER_FINISHES
            for source in sources[step]:
                if source < step:
                    before &= assigned[source - first]
            exposed |= reads[step] & ~before
            assigned.append(before | writes[step])
        return exposed, assigned

    def reached_without(self, last: int, barrier: int) -> list[bool]:
        """For each step, whether a path leads there if none goes on from `last` or writes `barrier`."""
        reached = [True]
        for step, sources in enumerate(self.sources[1:], 1):
            is_entered = any(source < step and source != last and reached[source] for source in sources)
            reached.append(is_entered and not self.writes[step] & barrier)
        return reached

    def liveness(self) -> list[int]:
        """For each step, the variables whose values may be read once it is over."""
        reads, writes, sources = self.reads, self.writes, self.sources
        live = [0] * len(reads)
        settled = False
        while not settled:
            settled = True
            for step in reversed(range(len(live))):
                needed = reads[step] | live[step] & ~writes[step]
                for source in sources[step]:
                    if source >= step and needed & ~live[source]:
                        settled = False
                    live[source] |= needed
        return live

    def mentions(self) -> list[int]:
        """For each step, the variables that later steps name, whether or not a path leads there."""
        later = [0] * len(self.reads)
        for step in range(len(later) - 1, 0, -1):
            later[step - 1] = later[step] | self.reads[step] | self.writes[step]
        return later
