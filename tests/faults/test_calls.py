"""The Nth call of each Vulkan function fails: a message, no crash, and no leak."""

import collections
import unittest

from matrix import ADDRESS, DEVICE_ERROR, FAIL, NOT_TESTED, PASS, SMALL
from matrix import ABANDONS, STEADY, Case, in_parallel, spread
from support import sim
from support.sim import MIB, fault

OUT_OF_HOST_MEMORY = -1
OUT_OF_DEVICE_MEMORY = -2
UNKNOWN = -13

FALLIBLE = {
    "vkAllocateCommandBuffers",
    "vkAllocateDescriptorSets",
    "vkAllocateMemory",
    "vkBeginCommandBuffer",
    "vkBindBufferMemory",
    "vkCreateBuffer",
    "vkCreateCommandPool",
    "vkCreateComputePipelines",
    "vkCreateDescriptorPool",
    "vkCreateDescriptorSetLayout",
    "vkCreateDevice",
    "vkCreateFence",
    "vkCreateInstance",
    "vkCreatePipelineLayout",
    "vkCreateQueryPool",
    "vkCreateShaderModule",
    "vkEndCommandBuffer",
    "vkEnumerateDeviceExtensionProperties",
    "vkEnumeratePhysicalDevices",
    "vkGetQueryPoolResults",
    "vkMapMemory",
    "vkQueueSubmit",
    "vkResetCommandPool",
    "vkResetDescriptorPool",
    "vkResetFences",
    "vkWaitForFences",
}
RETURN_NOTHING = ("vkCmd", "vkDestroy", "vkFree", "vkGetPhysicalDevice")

# The calls of which each suite makes its own, and must undo when a later one fails.
SET_UP = ("vkAllocateMemory", "vkCreateComputePipelines", "vkCreateFence")
OTHER_SUITES = (
    "chip.cache",
    "chip.shared-memory",
    "link.transfer",
    "logic.signature",
    "shader.int.u32.add.w1",
    "shader.workgroup.offset.atomics",
    "stress.compute",
)


def count_calls(items, arguments):
    run = sim.run([STEADY, *items, fault("trace", calls=1)], *arguments)
    calls = collections.Counter(event["call"] for event in run.events("call"))
    # How many slices a wait takes depends on the clock, but there is one at least.
    calls["vkWaitForFences"] = calls["vkQueueSubmit"]
    return calls


class FailedCalls(Case):
    def assert_explained(self, run, cause):
        self.assertTrue(run.faults("fail"))
        self.assert_released(run)
        self.assertTrue(run.report["complete"])
        self.assertEqual(run.report["verdict"] == "pass", run.status == PASS)
        if run.status != PASS:
            self.assertIn(run.status, (NOT_TESTED, DEVICE_ERROR), run.output)
            self.assertIn(cause, " ".join(run.output.split()))

    def test_the_list_of_calls_is_complete(self):
        calls = count_calls([], ADDRESS)
        made = {call for call in calls if not call.startswith(RETURN_NOTHING)}
        self.assertEqual(made, FALLIBLE)

    def test_each_call_of_a_memory_test(self):
        calls = count_calls([], ADDRESS)
        cases = [(c, nth) for c in sorted(FALLIBLE) for nth in spread(calls[c], 4)]

        def attempt(case):
            call, nth = case
            # From a compiler, a lack of host memory that the host denies is a refusal.
            is_compiler = call == "vkCreateComputePipelines"
            result = OUT_OF_DEVICE_MEMORY if is_compiler else OUT_OF_HOST_MEMORY
            failure = fault("fail", call=call, nth=nth, result=result)
            return sim.run([STEADY, failure], *ADDRESS)

        for (call, nth), run in in_parallel(attempt, cases):
            with self.subTest(call=call, nth=nth):
                self.assert_explained(run, "out of memory")
                self.assertNotEqual(run.status, DEVICE_ERROR, run.output)
                if run.status == PASS:
                    # Only the region can make do with smaller allocations.
                    self.assertRegex(call, "Memory$|vkCreateBuffer")
                    self.assertEqual(run.device["memory"]["tested_bytes"], MIB)

    def test_a_wait_that_never_has_memory_is_no_hang(self):
        for result, limit in (
            (OUT_OF_HOST_MEMORY, "--hang-timeout=2"),
            (OUT_OF_DEVICE_MEMORY, "--hang-timeout=2"),
            (OUT_OF_HOST_MEMORY, "--deadline=5"),
        ):
            with self.subTest(result=result, limit=limit):
                failure = fault("fail", call="vkWaitForFences", result=result, from_=2)
                run = sim.run([failure], *SMALL, "--profile=quick", limit, env=ABANDONS)
                self.assertEqual(run.status, NOT_TESTED, run.output)
                if "hang" in limit:
                    self.assertEqual(run.report["cause"], "out-of-memory")
                    # The submission may still be using them.
                    self.assertEqual(run.events("close"), [])

    def test_a_failure_that_is_not_a_lack_of_memory_names_the_call(self):
        calls = ["vkCreateDevice", "vkCreateComputePipelines", "vkQueueSubmit"]
        for call in calls:
            with self.subTest(call):
                run = sim.run([fault("fail", call=call, result=UNKNOWN)], *ADDRESS)
                self.assertNotEqual(run.status, PASS)
                self.assert_explained(run, f"{call} failed")

    def test_the_set_up_of_the_other_suites(self):
        def arguments(test):
            return (*SMALL, "--test", test, "--retention", "0.01s")

        cases = [
            (test, call, nth)
            for test, calls in in_parallel(
                lambda test: count_calls([], arguments(test)), OTHER_SUITES
            )
            for call in SET_UP
            for nth in spread(calls[call], 3)
        ]

        def attempt(case):
            test, call, nth = case
            failure = fault("fail", call=call, result=OUT_OF_DEVICE_MEMORY, from_=nth)
            return sim.run([STEADY, failure], *arguments(test))

        for (test, call, nth), run in in_parallel(attempt, cases):
            with self.subTest(test=test, call=call, nth=nth):
                # These suites size buffers by the clock, and can do with smaller ones.
                if run.status == PASS and call == "vkAllocateMemory" and nth > 1:
                    self.assertEqual(run.with_status("pass"), [test])
                    self.assert_released(run)
                else:
                    self.assertEqual(run.status, NOT_TESTED, run.output)
                    self.assert_explained(run, "memory")

    def test_wrong_data_is_still_reported_when_a_later_call_fails(self):
        items = [fault("stuck", offset=64, bit=3, value=1)]
        submits = count_calls(items, ADDRESS)["vkQueueSubmit"]
        failure = fault("fail", call="vkQueueSubmit", nth=submits)
        run = sim.run([STEADY, *items, failure], *ADDRESS)
        self.assertTrue(run.faults("fail"))
        self.assert_outcome(run, FAIL, "wrong-data")
        self.assert_released(run)


if __name__ == "__main__":
    unittest.main()
