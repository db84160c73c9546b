"""A setting that can strike nothing ends the process, with a message that names it."""

import unittest

from support import product, sim
from test_faults import ENV, PROBE, probe

MISTAKES = {
    "gpu cores=4; result op=IMul xor=1 core=4": "core=4",
    "result op=IMul xor=1 core=8": "core=8",
    "gpu cores=0": "cores=0",
    "gpu core-ids=intel": "core-ids=intel",
    "gpu channels=1": "channels=1",
    "gpu channels=257": "channels=257",
    "gpu channels=8 interleave=384": "interleave=384",
    "gpu interleave=256": "interleave=256",
    "gpu jitter=1": "jitter=1",
    "dead channel=0": "channel=0",
    "gpu channels=8; noise channel=8": "channel=8",
    "gpu channels=2; dead channel=0 size=256; dead channel=1 size=256": "channel=",
    "gpu; gpu; drop gpu=2": "gpu=2",
    "gpu; gpu model=absent; drop gpu=1": "gpu=1",
    "gpu heap=64M; gpu; dead offset=64M gpu=0": "offset=64M",
    "gpu heap=1M; stuck offset=0xffffc bit=32 value=1": "bit=32",
    "gpu heap=1M; coupling offset=0 bit=0 victim=1M": "victim=1M",
    "gpu heap=1M; address-line bit=20": "bit=20",
    "address-line bit=11": "bit=11",
    "address-line bit=16 below=64K": "bit=16",
    "gpu heap=1M; wrap size=1M": "size=1M",
    "alias offset=4K target=4K size=4K": "target=4K",
    "alias offset=4K target=0 size=100": "size=100",
    "dead size=0": "size=0",
    "stuck offset=0 bit=0 value=2": "value=2",
    "stuck offset=0 bit=0 bit=1 value=1": "twice",
    "lane bit=256 value=1": "bit=256",
    "lane bit=250 bits=8 value=1": "bits=8",
    "lane bit=0 value=1 chance=0": "chance=0",
    "lane bit=0 value=noise": "value=noise",
    "noise per-mib=0": "per-mib=0",
    "noise access=load": "access=load",
    "transfer on=dispatch": "shaders",
    "slow factor=1": "factor=1",
    "refuse": "above",
    "drop rate=0": "rate=0",
    "drop nth=0": "nth=0",
    "drop count=0": "count=0",
    "drop nth=3 every=2": "nth=3",
    "drop on=upload,uplaod": "on=upload,uplaod",
    "lost on=fill": "on=fill",
    "drop shader=sweep_*,nothing*": '"nothing*"',
    "drop named=no_such_name": "named=no_such_name",
    "hang call=vkQueueSumbit": "vkQueueSumbit",
    "hang call=vkQueueSubmit shader=values": "call=vkQueueSubmit",
    "fail call=vkQueueSubmit result=0": "result=0",
    "gpu graphics=0; raster break=depth": "cannot draw",
    "texel xor=0": "xor=0",
    "remove op=IMul,Nothing* shader=mirror": '"Nothing*"',
    "replace op=IMul with=IMul": "with=IMul",
    "swap op=ISub first=1": "same operand",
    "result op=IMul": "change no bit",
    "result op=IMul set=1 match=1:1": "change no bit",
    "result op=IMul clear=1 xor=1 match=3:1": "change no bit",
    "result op=IMul xor=1 match=1:2": "match=1:2",
    "result op=IMul xor=1 component=4": "component=4",
    "result op=IMul xor=1 type=u33": "type=u33",
    "result op=IMul xor=1 pixel=1:1 core=0": "pixel=1:1",
    "shared xor=1 shader=values variable=source": "variable=source",
    # These show only when the shader is seen.
    "result op=UMulExtended xor=1 member=2": "op=UMulExtended",
    "result op=UMulExtended xor=1 component=2": "op=UMulExtended",
    "result op=UDot xor=1 member=1": "op=UDot",
    "result op=UDot xor=0x100000000": "op=UDot",
    "result op=Store xor=1": "op=Store",
    "swap op=GroupNonUniformBallot": "op=GroupNonUniformBallot",
    "bypass op=UMulExtended": "op=UMulExtended",
    "plain-atomic op=IMul": "op=IMul",
    "shared xor=1 component=1": "could alter none",
}


class Mistakes(unittest.TestCase):
    def test_each_is_named(self):
        for specification, words in MISTAKES.items():
            with self.subTest(specification):
                env = {**sim.environment([specification]), **ENV}
                run = product.run("values", program=PROBE, report=False, env=env)
                self.assertEqual(run.status, sim.BAD_SPECIFICATION)
                self.assertIn(words, run.stderr)

    def test_gpuvet_ends_so_too(self):
        env = sim.environment(["result op=Store xor=1"])
        run = product.run("--size", "1M", "--test", "memory.address", env=env)
        self.assertEqual(run.status, sim.BAD_SPECIFICATION)

    def test_it_is_enough_to_strike_one_gpu(self):
        run = probe("values", "gpu cores=2; gpu cores=9; result op=UDot xor=1 core=8")
        self.assertEqual(run.status, 0)

    def test_instructions_that_a_rewrite_leaves_are_logged(self):
        run = probe("values", "result op=UMulExtended,UDot xor=1 component=1")
        for event in ("rewrite", "unaltered"):
            self.assertEqual([e["sites"] for e in run.events(event)], [1])


if __name__ == "__main__":
    unittest.main()
