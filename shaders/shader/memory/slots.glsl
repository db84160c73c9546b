// Records in buffers, for src/suites/shader/memory/record_tests.c. A work group's part of a plane is
// a slot of 256 bytes, which begins with a record. With UNIFORM, slots are read from a uniform
// buffer. LAYOUT is that of the blocks.

#define WORD uint
layout(local_size_x_id = 0) in;
#include "cases.glsl"

const uint LOAD = 0u, GATHER = 1u, STORE = 2u, SCATTER = 3u, COPY = 4u;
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

// These read or write the next plane, and count it as work.
uint take_word()
{
    return load_input(work++);
}

void put_word(uint word)
{
    store_result(work, word);
}
