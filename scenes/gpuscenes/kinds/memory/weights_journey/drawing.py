"""One journey under one camera: the server, the GPU, an SM, a thread."""

from gpuscenes.kinds.memory.weights_journey.data import JourneyData
from gpuscenes.kinds.memory.weights_journey.server import Card, Host, Inside, inflow
from gpuscenes.kinds.memory.weights_journey.views import AllHops, EveryToken, Sheet, Thread
from gpuscenes.kit import Appear, Become, Motion, Schedule, Stage, Vanish, view

_CLOSE = 1000


class Drawing(Stage[JourneyData]):
    @view
    def sheet(self) -> Sheet:
        return Sheet(self)

    @view
    def host(self) -> Host:
        return Host(self)

    @view
    def card(self) -> Card:
        return Card(self)

    @view
    def sm(self) -> Inside:
        return Inside(self, self.card.die)

    @view
    def thread(self) -> Thread:
        return Thread(self)

    @view
    def race(self) -> AllHops:
        return AllHops(self)

    @view
    def laps(self) -> EveryToken:
        return EveryToken(self)

    def numbers(self) -> None:
        sheet, working = self.sheet, f"{self.word('count')} {self.word('count_words')} {self.word('each')}"
        self.cut_to(sheet.few)
        self.play(sheet.write(), self.note("values"), seconds=2.5, fills=True)
        self.play(
            self.look_at(sheet.all),
            Schedule((0, 0.3, Appear(sheet.all)), (0.4, 0.7, Vanish(sheet.few))),
            seconds=3,
            fills=True,
        )
        self.play(self.hero.show(self.data.size, color=self.theme.off_chip, working=working))

    def file(self) -> None:
        host = self.host
        self.play(
            Become(self.sheet.all, host.on_drive),
            self.pull_back(),
            Schedule((0.6, 1, Appear(host.drive))),
            self.note("rates"),
            seconds=2,
        )
        self.play(Appear(host.rest), fills=True)
        self.play(Appear(self.card), fills=True)

    def to_ram(self) -> None:
        host = self.host
        self.play(Appear(host.backing, host.in_ram), self.spotlight(host))
        self.play(host.read(), self._time("to_ram"), seconds=4, fills=True)

    def to_memory(self) -> None:
        self.play(self.pull_back(), seconds=0.7)
        arriving = Schedule((0.6, 0.8, Appear(self.passing(self.card.spilt))))
        self.play(
            self.host.send(), self.card.fill(), arriving, self._time("to_memory"), seconds=4, fills=True
        )

    def to_l2(self) -> None:
        card = self.card
        self.play(
            self.look_at(card.die, fill=0.97),
            Vanish(self.host, card.name, card.others),
            Appear(card.l2_name),
            seconds=2,
        )
        self.play(inflow(card.die, self.theme.link, to_sms=False), self._time("to_l2"), seconds=4, fills=True)

    def to_shared(self) -> None:
        flow = inflow(self.card.die, self.theme.link, to_sms=True)
        naming = Schedule((0.3, 0.4, Appear(self.passing(self.card.sm_name()))))
        self.play(flow, self.card.light_sms(), naming, self._time("to_shared"), seconds=5, fills=True)

    def to_registers(self) -> None:
        sm = self.sm
        self.play(self.focus(sm, fill=0.98, most=_CLOSE), Schedule((0.1, 0.4, sm.open())), seconds=3)
        self.play(sm.rise(), self._time("to_registers"), seconds=3.5, fills=True)

    def one_thread(self) -> None:
        self.switch_to(self.thread)
        self.play(Appear(self.thread), self.note("values"), seconds=0.7)
        self.play(self.thread.accumulate(), seconds=6, fills=True)

    def all_hops(self) -> None:
        race = self.race
        self.switch_to(race)
        self.play(Appear(race.heading), self.note("rates"), seconds=0.4)
        self.play(race.bars.race(), seconds=4, fills=True)
        self.play(Appear(race.once))

    def every_token(self) -> None:
        laps, theme = self.laps, self.theme
        self.switch_to(laps)
        self.play(Appear(laps.die), self.note("rates"), seconds=0.6)
        slowest = self.hero.show(self.data.pass_time, self.word("every_token"), theme.link)
        self.play(inflow(laps.die, theme.link, to_sms=True), laps.bars.race(), seconds=4, fills=True)
        self.play(inflow(laps.die, theme.link, to_sms=True), slowest, seconds=2, fills=True)

    def _time(self, key: str) -> Motion:
        hop = getattr(self.data, key)
        working = self.word("hop", rate=hop.bandwidth)
        return self.hero.count(0, hop.time, self.word(key), self.theme.link, working=working)
