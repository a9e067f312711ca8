"""A class on one small server: eight Jupyter kernels train at once on two cores.

    python benchmarks/classroom.py

Each kernel imports what a lesson does and trains on the digits, again and again. Its time is
compared with that of one kernel alone; 4× is a perfectly fair share of the two cores.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from statistics import mean, median
from time import perf_counter

import psutil
from jupyter_client import BlockingKernelClient
from jupyter_client.manager import start_new_kernel

KERNELS, CORES = 8, 2
RUNS = {(4000, 25): 20, (4000, 200): 5, (500, 25): 60}  # (digits, hidden units): how many runs
SET_UP = """
import ipywidgets, matplotlib.figure, nnlib
X, y, X_val, y_val = nnlib.split(*nnlib.load_digits())
nnlib.train(X, y)
"""


@contextmanager
def kernel() -> Iterator[BlockingKernelClient]:
    manager, client = start_new_kernel()
    try:
        seconds_to_run(client, SET_UP)
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def seconds_to_run(client: BlockingKernelClient, code: str) -> float:
    start = perf_counter()
    reply = client.execute(code, reply=True, timeout=600)["content"]
    if reply["status"] != "ok":
        raise RuntimeError(f"The kernel failed with {reply['ename']}: {reply['evalue']}")
    return perf_counter() - start


def run_together(clients: list[BlockingKernelClient], code: str) -> tuple[list[float], int]:
    """Each kernel's seconds, and the most bytes of memory that any was seen to hold."""
    processes, peak = psutil.Process().children(recursive=True), 0
    with ThreadPoolExecutor(len(clients)) as pool:
        running = [pool.submit(seconds_to_run, client, code) for client in clients]
        while wait(running, timeout=0.05).not_done:
            peak = max(peak, *(process.memory_info().rss for process in processes))
    return [future.result() for future in running], peak


def main() -> None:
    this = psutil.Process()
    if hasattr(this, "cpu_affinity"):  # macOS cannot pin a process; the kernels inherit this
        this.cpu_affinity(this.cpu_affinity()[:CORES])
        print(f"{KERNELS} kernels on {len(this.cpu_affinity())} cores\n")
    print("| Digits | Hidden units | Alone | Slower together, mean | Slowest | Memory each |")
    print("|---|---|---|---|---|---|")
    with ExitStack() as stack:
        clients = [stack.enter_context(kernel()) for _ in range(KERNELS)]
        for (m, hidden), runs in RUNS.items():
            code = f"for seed in range({runs}): nnlib.train(X[:{m}], y[:{m}], {hidden}, seed=seed)"
            alone = median(seconds_to_run(client, code) for client in clients[:3])
            together, peak = run_together(clients, code)
            print(
                f"| {m} | {hidden} | {1000 * alone / runs:.0f} ms | {mean(together) / alone:.1f}× "
                f"| {max(together) / alone:.1f}× | {peak / 1e6:.0f} MB |"
            )
    print("| Target | | | | 5× at most | under 250 MB |")


if __name__ == "__main__":
    main()
