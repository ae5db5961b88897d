"""Counting a network's parameters. Its other forms are a forward pass and a convolution."""

from itertools import pairwise

from examsmith import authoring as a
from examsmith.families.flexible import _convolution, _forward


class Layers(a.Givens):
    layers: a.Wholes = a.given("Each layer's units, inputs first", at_least=1, at_most=10**5, size=(2, 8))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Layers:
    hidden = [draw.integer(3, 12) for _ in range(1 if difficulty == "easy" else draw.shape("depth", (2, 3)))]
    return Layers(layers=(draw.integer(4, 20), *hidden, draw.choice((1, 3, 4, 5))))


FAMILY = a.Family(
    title="Neural networks", chapter=10, settings="studies", forms=[_forward.FORM, _convolution.FORM]
)


@FAMILY.part
def parameters(g: Layers) -> a.Answer:
    weights, biases = sum(before * after for before, after in pairwise(g.layers)), sum(g.layers[1:])
    unbiased = a.Wrong("bias-dropped", weights, "leaving out the biases")
    one_each = a.Wrong("bias-dropped", weights + len(g.layers) - 1, "counting one bias a layer")
    inputs_too = a.Wrong("layers-miscounted", weights + sum(g.layers), "giving the inputs biases too")
    return a.count(weights + biases, unbiased, one_each, inputs_too)


@FAMILY.part(when=lambda g: len(g.layers) > 2, unless="there is no hidden layer")
def added(g: Layers) -> a.Answer:
    incoming, outgoing = g.layers[0], g.layers[2]
    unbiased = a.Wrong("bias-dropped", incoming + outgoing, "leaving out the new unit's bias")
    one_way = a.Wrong("layers-miscounted", incoming + 1, "leaving out the weights from the new unit")
    return a.count(incoming + 1 + outgoing, unbiased, one_way)
