"""One layer's product is cut three ways, and each cut is dealt to the SMs."""

from gpuscenes.kinds.threads.matmul_split.data import SplitData
from gpuscenes.kinds.threads.matmul_split.layer import Chip, Cut, Layer, Prompt
from gpuscenes.kit import Appear, Become, Draw, Recolor, Send, Stage, Swap, Vanish, view


class Drawing(Stage[SplitData]):
    @view
    def layer(self) -> Layer:
        return Layer(self)

    @view
    def chip(self) -> Chip:
        return Chip(self)

    @view
    def prompt(self) -> Prompt:
        return Prompt(self, self.data.parameters.tokens)

    @view
    def reply(self) -> Prompt:
        return Prompt(self, 1)

    @view
    def tiles(self) -> Cut:
        return Cut(self, self.data.prompt, self.prompt, self.chip.die)

    @view
    def few(self) -> Cut:
        return Cut(self, self.data.single, self.reply, self.chip.die)

    @view
    def thin(self) -> Cut:
        return Cut(self, self.data.thin, self.reply, self.chip.die)

    def product(self) -> None:
        layer, prompt = self.layer, self.prompt
        self.cut_to(layer, prompt)
        self.play(Appear(layer.weights, layer.name), self.note("note"), fills=True)
        self.play(Appear(prompt.tokens, prompt.name, layer.signs[0], offset=(30, 0)), fills=True)
        self.play(Draw(prompt.blank), Appear(layer.signs), seconds=1.5, fills=True)

    def one_block(self) -> None:
        cut, sm = self.tiles, self.chip.die.sms[0]
        inputs, tile = self.passing((cut.first_inputs(), cut.first_tile()))
        self.play(Appear(cut.answer, cut.edges, self.layer.elsewhere))
        self.play(Draw(tile), Draw(inputs), seconds=2, fills=True)
        self.play(
            self.spotlight(inputs, tile, self.layer.name, self.layer.signs, self.prompt.name), fills=True
        )
        self.play(self.pull_back(), Appear(self.chip), self.chip.rest(), seconds=1.5)
        self.play(*(Send(strip, sm, absorb=True) for strip in inputs), seconds=2, fills=True)
        self.play(
            Recolor(sm, self.theme.lanes),
            self.term("block", sm, self.theme.lanes, "above", stays=False),
            seconds=0.5,
        )
        self.play(Send(sm, tile, absorb=True))

    def deal(self) -> None:
        self.play(Appear(self.tiles.sums), seconds=0.5)
        self._deal(self.tiles)

    def one_token(self) -> None:
        self.play(Vanish(self.tiles), self.chip.rest(), seconds=0.6)
        self.play(Become(self.prompt, self.reply), seconds=1.5, fills=True)
        self.play(Appear(self.few), seconds=0.6)
        self._deal(self.few)

    def thinner(self) -> None:
        self.play(self.pull_back(), Swap(self.few, self.thin), self.chip.rest(), seconds=1.5)
        self._deal(self.thin)

    def _deal(self, cut: Cut) -> None:
        counting = self.hero.follow(lambda: cut.busy, self.word("busy"), self.theme.lanes)
        self.play(cut.deal(), counting, seconds=4, fills=True)
