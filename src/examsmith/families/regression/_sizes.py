"""The counts of observations and predictors that several problems start from."""

from examsmith import authoring as a


class Sized(a.Givens):
    n: int = a.given("The number of observations", at_least=3)
    p: int = a.given("The number of predictors, not counting the intercept", at_least=1)

    def validate(self) -> None:
        a.require(self.df > 0, "n", "must be at least p + 2, to leave the residuals a degree of freedom")

    def derive(self) -> None:
        self.df = self.n - self.p - 1

    def miscounted(self, df: int) -> str:
        return f"giving the residuals {df} degrees of freedom instead of {self.df}"


def draw_sizes(draw: a.Draw, difficulty: a.Difficulty) -> tuple[int, int]:
    p = draw.integer(1, 3) if difficulty == "easy" else draw.integer(2, 6)
    p = draw.given("p", max(1, min(p, draw.given("n", p + 2) - 2)))
    # Few enough that one degree of freedom more or less shows in the answer.
    return draw.integer(p + 9, p + 31, name="n"), p
