"""One case passed through a layer of ReLU units."""

from typing import Any

from examsmith import authoring as a


class Network(a.Givens):
    inputs: a.Numbers = a.given("One case's predictors", size=(1, 6))
    hidden: a.Matrix = a.given("A row for each hidden unit: its bias, then its weights", size=(1, 6))
    outputs: a.Matrix = a.given("A row for each output unit: its bias, then its weights", size=(1, 6))

    def validate(self) -> None:
        a.require(len(self.hidden[0]) == len(self.inputs) + 1, "hidden", "needs a bias and a weight an input")
        a.require(len(self.outputs[0]) == len(self.hidden) + 1, "outputs", "needs a bias and a weight a unit")

    def passed(self, relu: bool = True, bias: int = 1) -> a.Numbers:
        sums = a.times(self.hidden, (bias, *self.inputs))
        return a.times(self.outputs, (bias, *(max(z, 0) if relu else z for z in sums)))


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Network:
    inputs = draw.numbers(len(draw.given("hidden", [range(3)])[0]) - 1, 1, 5, name="inputs")
    units = len(draw.given("outputs", [range(4)])[0]) - 1
    hidden = draw.given("hidden", [draw.numbers(len(inputs) + 1, -1, 1, 0.5) for _ in range(units)])
    outputs = [draw.numbers(len(hidden) + 1, -0.6, 0.6, 0.1) for _ in range(3 if difficulty == "hard" else 2)]
    network = Network(inputs=inputs, hidden=hidden, outputs=tuple(outputs))
    draw.prefer(min(sums := a.times(hidden, (1, *inputs))) < 0 < max(sums))
    draw.prefer(max(map(abs, network.passed(relu=False) + network.passed())) < 3)
    return network


FORM = a.Form(settings="studies")


def _mistaken_outputs(g: Network) -> list[a.Wrong]:
    linear = a.Wrong("activation-misread", g.passed(relu=False), "leaving out the ReLU")
    return [linear, a.Wrong("bias-dropped", g.passed(bias=0))]


@FORM.part
def output(g: Network) -> a.Answer:
    return a.number(g.passed()[0], *a.carried(_mistaken_outputs(g), lambda outputs: outputs[0]))


def _first_share(outputs: Any) -> Any:
    is_in_range = max(outputs) - min(outputs) <= 50
    return 1 / sum(a.exp(z - outputs[0]) for z in outputs) if is_in_range else None


@FORM.part(when=lambda g: len(g.outputs) > 1, unless="it needs two or more outputs, within 50 of each other")
def softmax(g: Network) -> a.Answer:
    right = g.passed()
    sigmoid = a.Wrong("activation-misread", (right[0], 0), "taking the sigmoid of one output")
    wrongs = a.carried([*_mistaken_outputs(g), sigmoid], lambda z: _first_share(list(map(float, z))))
    return a.proportion(_first_share(right), *wrongs, follows=["output"])
