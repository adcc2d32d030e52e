"""The long form of the site's simulation: many seeds, busier days, and everything checked more often."""

import secrets
import tempfile
from collections import Counter
from pathlib import Path

from bench.server.harness import parser, scratch_database
from tests.simulation.month import simulate


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--seed", type=int, help="replay this one (default: fresh ones)")
    options.add_argument("--months", type=int, default=10, help="how many fresh seeds")
    options.add_argument("--days", type=int, default=31)
    options.add_argument("--steps", type=int, default=20, help="actions in a day, on average")
    options.add_argument("--look-back", type=int, default=50, help="steps between checks of the whole past")
    given = options.parse_args()
    taken: Counter[str] = Counter()
    for seed in [secrets.randbits(32) for _ in range(given.months)] if given.seed is None else [given.seed]:
        with tempfile.TemporaryDirectory() as folder, scratch_database(given.postgres) as url:
            month = simulate(
                seed, Path(folder), url, days=given.days, steps_a_day=given.steps, look_back_every=given.look_back
            )
        print(f"Seed {seed}: the site agreed with the model after each of {month.total()} steps.", flush=True)
        taken += month
    print(", ".join(f"{name.replace('_', ' ')} {count}" for name, count in taken.most_common()))


if __name__ == "__main__":
    main()
