"""A filter passed over a small image, then max pooling."""

from examsmith import authoring as a


class Image(a.Givens):
    image: a.Matrix = a.given("The pixels, a row each", size=(3, 8), columns=(3, 8))
    filter: a.Matrix = a.given("A 2 by 2 filter", size=2, columns=2)

    def corner(self, flipped: bool = False) -> list[a.Fraction]:
        """The convolved image's top left 2 by 2 block, row by row."""
        weights = [*self.filter[0], *self.filter[1]][:: -1 if flipped else 1]
        patches = (self.image[i][j : j + 2] + self.image[i + 1][j : j + 2] for i in (0, 1) for j in (0, 1))
        return [a.dot(weights, patch) for patch in patches]


def sample(draw: a.Draw, difficulty: a.Difficulty) -> Image:
    pixels, weights = tuple(draw.numbers(3, 0, 9) for _ in range(3)), draw.sample(range(-2, 4), 4)
    return Image(image=pixels, filter=draw.given("filter", [weights[:2], weights[2:]]))


FORM = a.Form(settings="studies")


@FORM.part
def convolved(g: Image) -> a.Answer:
    exchanged = a.Wrong("convolution-misread", g.corner()[2], "exchanging the row and the column")
    flipped = a.Wrong("convolution-misread", g.corner(flipped=True)[1], "flipping the filter")
    return a.number(g.corner()[1], exchanged, flipped)


@FORM.part(follows=["convolved"])
def pooled(g: Image) -> a.Answer:
    averaged = a.Wrong("convolution-misread", a.mean(g.corner()), "averaging the block")
    unfiltered = a.Wrong("convolution-misread", max(g.image[0][:2] + g.image[1][:2]), "pooling the pixels")
    return a.number(max(g.corner()), averaged, unfiltered)
