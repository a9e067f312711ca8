"""Train ALVINN on one road, then count how many of 50 unseen roads each pilot finishes."""

import argparse

from nnlib.driving import Roads, drive, straight_ahead, train_alvinn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--first-seed",
        type=int,
        default=0,
        metavar="SEED",
        help="the seed of the training; the test roads have the next 50",
    )
    seed = parser.parse_args().first_seed
    if seed < 0:
        parser.error("SEED must be a whole number from 0")
    roads = Roads(range(seed + 1, seed + 51), length=1000)
    pilots = {
        "shifted views": train_alvinn(shifted_views=True, seed=seed),
        "plain imitation": train_alvinn(shifted_views=False, seed=seed),
        "straight ahead": straight_ahead,
    }
    for name, pilot in pilots.items():
        print(f"{name}: {drive(pilot, roads)}", flush=True)


if __name__ == "__main__":
    main()
