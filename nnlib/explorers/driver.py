"""ALVINN at the wheel: train it, watch it drive, and shove the car."""

from collections.abc import Callable

from nnlib.driving import Alvinn, Cars, Roads, decode_steering, steering_target
from nnlib.driving.car import SPEED
from nnlib.driving.road import check_seed
from nnlib.driving.training import FRAMES, Target, learning
from nnlib.driving.trips import FASTEST, SHOVE_DEGREES, SHOVE_METERS, SLOWEST
from nnlib.explorers import controls
from nnlib.explorers.explorer import Explorer
from nnlib.figures.driving import Dashboard
from nnlib.network import Array

SHOWN_SECONDS = {1, 10, 25, 50, 75, 100, 150, 200, 250}  # of training, which changes most at first
FRAME_SECONDS = 1 / 20  # for one tick of the car's clock: a little faster than life, and smooth
HEAD_START = 60  # meters, so that a new network's first picture has a trail


class Driver(Explorer):
    """Trains on the road of `seed`, then drives `road`. `switches=False` hides how it trains."""

    picture: Dashboard

    def __init__(
        self,
        steering_target: Target = steering_target,
        decode_steering: Callable[[Array], float] = decode_steering,
        shifted_views: bool = True,
        buffer: bool = True,
        speed: float = SPEED,
        road: int = 3,
        seed: int = 0,
        switches: bool = True,
    ) -> None:
        self.target, self.decode, self.seed = steering_target, decode_steering, seed
        check_seed(seed)
        self.trail = [Cars.at_start(Roads([road]))]
        self.trained: dict[tuple[bool, bool], Alvinn] = {}
        self.alvinn: Alvinn | None = None  # the one that drove the trail

        self.play = controls.play_button()
        self.speed = controls.slider("speed, m/s", speed, SLOWEST, FASTEST, 0.5, width=300)
        self.shifted_views = controls.switch("shifted views", shifted_views)
        self.buffer = controls.switch("buffer", buffer)
        buttons = [
            self.play,
            self.button("Shove left", lambda: self.shove(-1), "arrow-left"),
            self.button("Shove right", lambda: self.shove(1), "arrow-right"),
            self.button("Restart", self.restart, "undo"),
            self.button("New road", self.new_road, "road"),
        ]
        settings = [self.speed, self.shifted_views, self.buffer] if switches else [self.speed]
        super().__init__(Dashboard(), buttons, settings)

    @property
    def cars(self) -> Cars:
        return self.trail[-1]

    def shove(self, side: int) -> None:
        if self.cars.under_way:
            self._go_to(self.cars.shoved(side * SHOVE_METERS, side * SHOVE_DEGREES))

    def restart(self) -> None:
        del self.trail[1:]

    def new_road(self) -> None:
        road = self.cars.roads.seeds[0] + 1
        self.trail = [Cars.at_start(Roads([road + (road == self.seed)]))]  # never the one it knows

    def update(self) -> None:
        alvinn = self._network(self.shifted_views.value, self.buffer.value)
        if alvinn is not self.alvinn:
            self.alvinn = alvinn
            self.restart()
            while self.cars.along < HEAD_START and self.cars.under_way:
                self._tick(alvinn)
        elif self.play.value and not self.cars.under_way:
            self.restart()
        self._present(alvinn)
        while self.play.value:
            self.loop.pace(FRAME_SECONDS)
            self._tick(alvinn)
            self._present(alvinn)

    def _network(self, shifted_views: bool, buffer: bool) -> Alvinn:
        if (shifted_views, buffer) not in self.trained:
            lesson = learning(shifted_views, buffer, self.seed, self.target)
            for second, (cars, thetas) in enumerate(lesson, start=1):
                alvinn = Alvinn(thetas, self.decode)
                if second in SHOWN_SECONDS:
                    self.picture.draw(alvinn, [cars])
                    self.show(f"Training: the teacher has driven for {second} of {FRAMES} seconds.")
            self.trained[shifted_views, buffer] = alvinn
        return self.trained[shifted_views, buffer]

    def _tick(self, alvinn: Alvinn) -> None:
        self._go_to(self.cars.driven(alvinn(self.cars), self.speed.value))

    def _go_to(self, cars: Cars) -> None:
        self.trail.append(cars)
        if not cars.under_way:
            self.play.value = False

    def _present(self, alvinn: Alvinn) -> None:
        self.picture.draw(alvinn, self.trail)
        cars = self.cars
        along, offset = cars.along[0], cars.offset[0]
        side = "right" if offset > 0 else "left"
        if cars.under_way:
            news = f"{along:.0f} m along, {abs(offset):.1f} m from the center of the road."
        elif cars.on_road:
            news = f"the car finished all {cars.roads.length:g} m."
        else:
            news = f"the car left the road on the {side} after {along:.0f} m."
        advice = "" if cars.under_way else " Press Play to start again."
        self.show(f"Road {cars.roads.seeds[0]}: {news}{advice}")
