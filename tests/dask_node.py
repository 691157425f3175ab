"""A Dask worker on loopback, beside a new scheduler if it is given none. It prints both addresses once it is up."""

import asyncio
import sys

from distributed import Scheduler, Worker

LOOPBACK = {"host": "127.0.0.1", "protocol": "tls", "dashboard": False, "dashboard_address": "127.0.0.1:0"}


async def main(folder, address=None):
    address = address or (await Scheduler(port=0, **LOOPBACK)).address
    worker = await Worker(address, nthreads=1, local_directory=folder, **LOOPBACK)
    print(address, worker.address, flush=True)
    await worker.finished()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
