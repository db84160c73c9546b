// Records in buffers, for src/suites/shader/memory/record_tests.c. A work group's part of a plane
// is a slot of 256 bytes, which begins with a record. With UNIFORM, slots are read from a uniform
// buffer. LAYOUT is that of the blocks.

#define WORD uint
layout(local_size_x_id = 0) in;
#include "cases.glsl"

const uint LOAD = 0u, GATHER = 1u, STORE = 2u, SCATTER = 3u, COPY = 4u, ACCESS_MASK = 7u;
const int SLOT_BYTES = 256;

// clang-format off
#ifdef UNIFORM
#define BLOCKS(Slot, name, order)                                                                  \
    layout(LAYOUT, order, binding = 3) uniform name##_source { Slot name##_in[64]; };
#else
#define BLOCKS(Slot, name, order)                                                                  \
    layout(LAYOUT, order, binding = 0) readonly buffer name##_source { Slot name##_in[]; };        \
    layout(LAYOUT, order, binding = 1) writeonly buffer name##_target { Slot name##_out[]; };
#endif
// clang-format on

uint slot_in_plane(uint plane)
{
    return plane * (push.count >> 6) + gl_WorkGroupID.x;
}

uint uniform_slot()
{
    return slot_in_plane(1u);
}

uint chosen_slot()
{
    return slot_in_plane(load_input(0u) & 1u);
}

uint own_slot()
{
    return slot_in_plane(gl_LocalInvocationIndex);
}

// The accesses under test are nearly the only ones, since each is slow to compile. An invocation
// makes the words that it stores out of one input, and reports one of those that it loads.
uint source_word = load_input(1u);
uint reported_word = 0u;

uint take_word()
{
    return source_word ^ work++ * 0x01010101u;
}

void put_word(uint word)
{
    reported_word = work++ == (gl_LocalInvocationIndex & 31u) ? word : reported_word;
}

void finish()
{
    if ((push.operation & ACCESS_MASK) <= GATHER) {
        store_output(0u, reported_word);
    }
    leave_receipt();
}
