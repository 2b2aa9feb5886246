"""CFR+ for two players who each hold one secret, and the best responses that prove how near it has come.

A game is told as public nodes, children first. Each player's possible *secrets* are numbered weakest first, and a walk
carries one number for each secret. Payoffs are shares: the two players' add up to 1. Nodes with the same future may be
shared, since every path to a node has its own regrets: nobody forgets the order of events.
"""
cimport cython
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport calloc, free
from libcpp.vector cimport vector

from calcula.ext.dingo.pulse cimport Beat, Pulse, give_up, spend


cdef enum:
    MAX_SECRETS = 128
    OFF_PATH = -1
    ANY_EDGE = -1


cdef enum Kind:
    DECISION, DRAW, SHOWDOWN


cdef struct Node:
    Kind kind
    int player  # Who decides, or draws.
    int width[2]  # Each player's secrets that are still in the game: always the first ones.
    int first, count  # Of its edges. For a showdown, `first` is its place in `cuts`.
    int64_t cells  # Table cells for all the paths from here.
    int scratch  # Vectors, of a number for each secret, that a walk from here needs.
    double number  # The chance of each card of a draw; seat 0's share of a tied showdown.
    double swing  # What the stronger secret adds to its share.


cdef struct Edge:
    int child
    int card  # The secret that a draw shows to be nobody's. The child lacks it, so its later secrets move down.
    int64_t offset  # Of the child's cells, from its parent's.


@cython.final
cdef class Tree:
    """With `exclusive`, secrets are the cards of one deck, and the players never hold the same."""

    cdef int secrets
    cdef bint exclusive
    cdef vector[Node] nodes
    cdef vector[Edge] edges
    # For each showdown, player and secret: how many opposing secrets it beats, and how many it beats or ties.
    cdef vector[uint8_t] cuts

    def __cinit__(self, int secrets, bint exclusive):
        if not 0 < secrets <= MAX_SECRETS:
            raise ValueError("secrets out of range")
        self.secrets, self.exclusive = secrets, exclusive

    cdef int add(self, Kind kind, int player, widths, double number, children, cards) except -1:
        cdef Node node
        cdef const Node* child
        cdef int i
        node.kind, node.player, node.number, node.swing = kind, player, number, 0
        node.width[0], node.width[1] = widths
        node.first, node.count, node.scratch = self.edges.size(), len(children), 0
        node.cells = 2 * node.count * node.width[player] if kind == DECISION else 0
        for i in range(node.count):
            child = &self.nodes.at(children[i])
            self.edges.push_back(Edge(children[i], cards[i] if cards else 0, node.cells))
            node.cells += child.cells
            node.scratch = max(node.scratch, child.scratch)
        node.scratch += 2 * node.count + 2
        self.nodes.push_back(node)
        return self.nodes.size() - 1

    def decision(self, int player, children):
        """A choice between nodes of equal widths."""
        cdef Node first = self.nodes.at(children[0])
        return self.add(DECISION, player, (first.width[0], first.width[1]), 0, children, None)

    def draw(self, int player, widths, double chance, cards, children):
        """A card is shown. The player loses in each secret past its child's width, and in all for a card not listed."""
        return self.add(DRAW, player, widths, chance, children, cards)

    def showdown(self, strengths, double tie, double swing):
        """The end. `strengths` has a rising list for each player; seat 0 gets `tie`, plus or minus `swing`."""
        cdef int number = self.add(SHOWDOWN, 0, map(len, strengths), tie, (), None)
        self.nodes[number].first, self.nodes[number].swing = self.cuts.size(), swing
        cdef int strength
        cdef Py_ssize_t beaten, matched
        for mine, theirs in (strengths, strengths[::-1]):
            beaten = matched = 0
            for strength in mine:
                while beaten < len(theirs) and theirs[beaten] < strength:
                    beaten += 1
                while matched < len(theirs) and theirs[matched] <= strength:
                    matched += 1
                self.cuts.push_back(beaten)
                self.cuts.push_back(matched)
        return number


cdef inline void normalise(const double* weights, int count, int width, double* mix) noexcept nogil:
    # Each secret's weights as chances; even ones where they are all 0. Both are laid out by action, then secret.
    cdef double scale[MAX_SECRETS]
    cdef double least = 1e-100
    cdef int action, secret
    for secret in range(width):
        scale[secret] = weights[secret] + count * least
    for action in range(1, count):
        for secret in range(width):
            scale[secret] += weights[action * width + secret]
    for secret in range(width):
        scale[secret] = 1 / scale[secret]
    for action in range(count):
        for secret in range(width):
            mix[action * width + secret] = (
                weights[action * width + secret] + (least if scale[secret] > 1e90 else 0)
            ) * scale[secret]


@cython.final
cdef class RegretSolver:
    """Solves the game under `root`, in which both players' secrets start with the weights `priors`.

    Seat 1's start with `second_priors` instead, if there are any.

    Along `path`, the edges taken in a real game, each decision is made with a chance of at least `tremble`. The end
    of the path is then always reached, and gets a sound strategy even after a player's mistake. At a draw, an edge
    of -1 stands for every card.
    """

    cdef Pulse pulse
    cdef Beat* beat
    cdef Tree tree
    cdef const Node* nodes
    cdef const Edge* edges
    cdef const uint8_t* cuts
    cdef int root, secrets
    cdef bint exclusive
    cdef vector[double] priors, scratch  # Seat 0's priors, then seat 1's.
    cdef vector[int] path
    cdef double tremble
    cdef double* table  # For each decision: the regrets, then the totals of the strategies played.
    cdef readonly int iterations
    # During a walk:
    cdef int player  # Whose values are computed.
    cdef bint learning  # Otherwise the player responds best to the other's average strategy.
    cdef double weight  # Of this iteration in the average.

    def __cinit__(
        self, Pulse pulse not None, Tree tree not None, int root, priors, path, double tremble, second_priors = None
    ):
        self.pulse, self.beat, self.tree = pulse, &pulse.beat, tree
        self.root, self.secrets, self.exclusive = root, tree.secrets, tree.exclusive
        self.tremble = tremble
        for seat, weights in enumerate((priors, second_priors or priors)):
            for prior in weights:  # Assigning a whole vector could throw where Cython does not catch.
                self.priors.push_back(prior)
            self.priors.resize((seat + 1) * self.secrets)
        for edge in path:
            self.path.push_back(edge)
        self.scratch.resize((tree.nodes.at(root).scratch + 1) * self.secrets)
        self.table = <double*>calloc(tree.nodes[root].cells + 1, sizeof(double))
        if not self.table:
            give_up()

    def __dealloc__(self):
        free(self.table)

    cdef inline int step_after(self, int step, int edge) noexcept nogil:
        return step + 1 if 0 <= step < <int>self.path.size() and self.path[step] in (edge, ANY_EDGE) else OFF_PATH

    cdef inline int walk(
        self, int number, double* cells, int step, const double* reach, double* values, double* scratch
    ) except -1 nogil:
        # Writes the player's value in each secret, weighted by the opponent's chances `reach` of coming here.
        cdef const Node* node = self.nodes + number
        if node.kind == SHOWDOWN:
            self.show(node, reach, values)
            return 0
        if node.kind == DRAW:
            return self.draw(node, cells, step, reach, values, scratch)
        spend(self.beat, 4 + self.secrets // 4)
        if node.player == self.player:
            return self.choose(node, cells, step, reach, values, scratch)
        return self.wait(node, cells, step, reach, values, scratch)

    cdef void show(self, const Node* node, const double* reach, double* values) noexcept nogil:
        cdef double under[MAX_SECRETS + 1]
        cdef const uint8_t* cuts = self.cuts + node.first + 2 * node.width[0] * self.player
        cdef int secret, width = node.width[self.player], others = node.width[1 - self.player]
        cdef double total = 0, loss = (1 - node.number if self.player else node.number) - node.swing
        for secret in range(others):
            under[secret] = total
            total += reach[secret]
        under[others] = total
        for secret in range(width):
            values[secret] = loss * total + node.swing * (under[cuts[2 * secret]] + under[cuts[2 * secret + 1]])
        if self.exclusive:
            for secret in range(min(width, others)):
                values[secret] -= reach[secret] * (
                    loss + node.swing * ((secret < cuts[2 * secret]) + (secret < cuts[2 * secret + 1]))
                )

    cdef int draw(
        self, const Node* node, double* cells, int step, const double* reach, double* values, double* scratch
    ) except -1 nogil:
        # One's own bust is worth 0, and needs no work. When the opponent draws, each secret starts as if it won for
        # sure, and gives that back for the cases in which the game goes on.
        cdef double* onward = scratch
        cdef double* gains = scratch + self.secrets
        cdef const Edge* edge
        cdef int i, secret, width = node.width[self.player], others = node.width[1 - self.player]
        cdef bint theirs = node.player != self.player
        cdef double total = 0
        for secret in range(others if theirs else 0):
            total += reach[secret]
        for secret in range(width):
            values[secret] = total - (reach[secret] if theirs and secret < others else 0)
        for i in range(node.count):
            edge = self.edges + node.first + i
            width, others = self.nodes[edge.child].width[self.player], self.nodes[edge.child].width[1 - self.player]
            total = 0
            for secret in range(others):
                onward[secret] = reach[secret + (secret >= edge.card)]
                total += onward[secret]
            if total == 0:
                continue
            self.walk(edge.child, cells + edge.offset, self.step_after(step, i), onward, gains, gains + self.secrets)
            for secret in range(width):
                if theirs:
                    gains[secret] -= total - (onward[secret] if secret < others else 0)
                values[secret + (secret >= edge.card)] += node.number * gains[secret]
        return 0

    cdef int choose(
        self, const Node* node, double* cells, int step, const double* reach, double* values, double* scratch
    ) except -1 nogil:
        cdef int action, secret, at, count = node.count, width = node.width[self.player]
        cdef double* gains = scratch
        cdef double* mix = scratch + count * width
        cdef const Edge* edges = self.edges + node.first
        for action in range(count):
            self.walk(
                edges[action].child, cells + edges[action].offset, self.step_after(step, action), reach,
                gains + action * width, mix,
            )
        if not self.learning:
            for secret in range(width):
                values[secret] = gains[secret]
                for action in range(1, count):
                    values[secret] = max(values[secret], gains[action * width + secret])
            return 0
        normalise(cells, count, width, mix)
        for secret in range(width):
            values[secret] = mix[secret] * gains[secret]
        for action in range(1, count):
            for secret in range(width):
                values[secret] += mix[action * width + secret] * gains[action * width + secret]
        for action in range(count):
            for secret in range(width):
                at = action * width + secret
                cells[at] = max(cells[at] + gains[at] - values[secret], 0.0)
        if 0 <= step < <int>self.path.size():
            for secret in range(width):
                values[secret] += self.tremble * (gains[self.path[step] * width + secret] - values[secret])
        return 0

    cdef int wait(
        self, const Node* node, double* cells, int step, const double* reach, double* values, double* scratch
    ) except -1 nogil:
        # A branch that the opponent never takes changes no regret of the player's and no total of the opponent's,
        # so skipping it loses nothing.
        cdef int action, secret, count = node.count, width = node.width[self.player], others = node.width[node.player]
        cdef double* totals = cells + count * others
        cdef double* gains = scratch + count * others
        cdef double* onward
        cdef const Edge* edges = self.edges + node.first
        cdef bint reached
        normalise(cells if self.learning else totals, count, others, scratch)
        for secret in range(width):
            values[secret] = 0
        for action in range(count):
            onward, reached = scratch + action * others, False
            if self.learning and 0 <= step < <int>self.path.size():
                for secret in range(others):
                    onward[secret] += self.tremble * ((action == self.path[step]) - onward[secret])
            for secret in range(others):
                onward[secret] *= reach[secret]
                totals[action * others + secret] += self.weight * onward[secret]
                reached |= onward[secret] > 0
            if reached:
                self.walk(
                    edges[action].child, cells + edges[action].offset, self.step_after(step, action), onward, gains,
                    gains + self.secrets,
                )
                for secret in range(width):
                    values[secret] += gains[secret]
        return 0

    cdef double value(self, int player, bint learning, double weight) except? -1:
        cdef double total = 0
        cdef double* values = self.scratch.data()
        cdef const double* reach = self.priors.data() + (1 - player) * self.secrets
        cdef int secret
        self.nodes, self.edges, self.cuts = self.tree.nodes.data(), self.tree.edges.data(), self.tree.cuts.data()
        self.player, self.learning, self.weight = player, learning, weight
        with nogil:
            self.walk(self.root, self.table, 0, reach, values, values + self.secrets)
        for secret in range(self.nodes[self.root].width[player]):
            total += self.priors[player * self.secrets + secret] * values[secret]
        return total

    def learn(self, int iterations, int delay):
        """Iterate. The average ignores the first `delay` iterations, and weighs the others by their square."""
        cdef double age
        for _ in range(iterations):
            self.iterations += 1
            age = max(self.iterations - delay, 0)
            self.value(0, True, age * age)
            self.value(1, True, age * age)

    def best_response(self, int player):
        """The most that a player can get against the other's average strategy, summed over the priors."""
        return self.value(player, False, 0)

    def mix(self, path, int secret):
        """A secret's average strategy, at the decision that these edges lead to."""
        cdef const Node* node = &self.tree.nodes[self.root]
        cdef double* cells = self.table
        cdef int edge, action
        for edge in path:
            if not 0 <= edge < node.count:
                raise ValueError("no such path")
            cells += self.tree.edges[node.first + edge].offset
            node = &self.tree.nodes[self.tree.edges[node.first + edge].child]
        cdef int width = node.width[node.player]
        if node.kind != DECISION or not 0 <= secret < width:
            raise ValueError("no such decision")
        normalise(cells + node.count * width, node.count, width, self.scratch.data())
        return [self.scratch[action * width + secret] for action in range(node.count)]
