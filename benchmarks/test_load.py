"""The load benchmark itself, at a size that takes seconds."""

import asyncio

from benchmarks.load import measure


def test_the_load_benchmark_plays_real_moves_on_both_servers(tmp_path):
    ours, bare = asyncio.run(measure(tmp_path, tables=4, seconds=0.4, turns=1))
    assert (ours.errors, bare.errors) == ([], [])
    assert len(ours.latencies) == len(bare.latencies) == 4
    assert all(party.view.seal and party.view.version > 10 for party in ours.parties)
