import asyncio
from contextlib import closing

import anyio
from handrail.tools.storage.store import Store


async def test_a_lock_is_let_go_if_a_cancel_scope_ends_while_it_is_being_taken(home, each_database):
    with closing(Store(home, each_database)) as store:
        with anyio.CancelScope() as scope:
            scope.cancel()
            async with store.locks.hold("t"):
                await asyncio.sleep(60)
        await asyncio.sleep(0.1)
        async with asyncio.timeout(20), store.locks.hold("t") as held:
            assert held
